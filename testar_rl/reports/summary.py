"""summary.json: its format, and the listener that keeps it current. Every other report is made from it."""

import time
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from testar_rl.core import events
from testar_rl.core.errors import SetupError
from testar_rl.engine.recorder import fault_folder, sequence_path
from testar_rl.engine.recording import write_whole

FORMAT = 1
FILE_NAME = "summary.json"
_WRITING_SHARE = 0.02
"""Of the time, at most, however long the list of sequences has grown."""
_MOST_POINTS = 600


@dataclass(kw_only=True)
class SequenceSummary:
    actions: int = 0
    reward: float = 0.0
    recording: str | None


class FaultSummary(BaseModel):
    id: str = Field(pattern="^[0-9a-f]+$")
    kind: str
    message: str
    steps: int
    reproduced: bool | None
    replay: str
    source: str
    exception: str = ""
    details: str
    known: bool
    seen: int
    replays: int
    reproductions: int
    remark: str
    found_after: float
    shrink_seconds: float
    description: list[str]
    """The steps in words."""
    states: list[str]

    @classmethod
    def of(cls, finding: events.Finding) -> "FaultSummary":
        own = {
            "id": finding.fault.id,
            "steps": len(finding.steps),
            "replay": f"{fault_folder(finding.fault.id)}/replay.jsonl",
            "description": [str(step) for step in finding.steps],
        }
        copied = {name: getattr(finding, name, getattr(finding.fault, name, None)) for name in cls.model_fields}
        return cls.model_validate(copied | own)


class Point(BaseModel):
    """The totals at one moment of the run."""

    seconds: float
    actions: int
    states: int
    faults: int
    reward: float


class Summary(BaseModel):
    format: int = FORMAT
    app: str = ""
    started: str = ""
    selector: str = ""
    seed: int = 0
    workers: int = 1
    model: str = ""
    """The ModelFile, if one was given. The run's folder gets its copy only at the end."""
    finished: bool = False
    """False while the run is going, and after it was killed."""
    interrupted: bool = False
    error: str = ""
    actions: int = 0
    states: int = 0
    transitions: int = 0
    seconds: float = 0.0
    faults: list[FaultSummary] = []
    notes: list[str] = []
    withheld: dict[str, str] = {}
    sequences: list[SequenceSummary] = []
    progress: list[Point] = []

    @classmethod
    def read(cls, folder: Path) -> "Summary":
        try:
            summary = cls.model_validate_json((folder / FILE_NAME).read_bytes())
        except (OSError, ValidationError):
            raise SetupError(f"{folder} is not a run's folder: it has no readable {FILE_NAME}.") from None
        if summary.format > FORMAT:
            raise SetupError(f"{folder} has summary format {summary.format}; this release reads up to {FORMAT}.")
        return summary


class SummaryWriter:
    def __init__(self, model_file: Path | None = None) -> None:
        self.summary = Summary(model=str(model_file or ""))
        self.folder: Path | None = None
        self._sequences: dict[int, SequenceSummary] = {}
        self._findings: dict[str, events.Finding] = {}
        self._reward = 0.0
        self._actions = 0
        self._totals = (0.0, 0, 0)
        """Seconds, states and transitions. They go into the summary only when needed, as that is slow."""
        self._stride = 1
        self._next_write = 0.0

    def __call__(self, event: events.Event) -> None:
        summary = self.summary
        match event:
            case events.StepTaken():
                self._count(event)
            case events.RunStarted():
                summary.app, summary.seed, summary.selector = event.app, event.seed, event.selector
                summary.workers, summary.started = event.workers, time.strftime("%Y-%m-%dT%H:%M:%S%z")
                self._write(event.folder)
            case events.SequenceFinished():
                sequence = self._sequence(event.number)
                if self.folder and not (self.folder / sequence_path(event.number)).exists():
                    sequence.recording = None
            case events.FaultFound() | events.FaultShrunk():
                self._findings[event.finding.fault.id] = event.finding
                self._write(self.folder)
            case events.RunFinished():
                self._totals = event.seconds, event.states, event.transitions
                for name in ("notes", "withheld", "interrupted", "error"):
                    setattr(summary, name, getattr(event, name))
                summary.finished = True
                self._add_point()
                self._write(self.folder)

    def flush(self) -> None:
        if time.monotonic() > self._next_write:
            self._write(self.folder)

    def _sequence(self, number: int) -> SequenceSummary:
        if number not in self._sequences:
            self._sequences[number] = SequenceSummary(recording=sequence_path(number))
        return self._sequences[number]

    def _count(self, step: events.StepTaken) -> None:
        summary, sequence = self.summary, self._sequence(step.sequence)
        sequence.actions += 1
        sequence.reward += step.reward
        self._reward += step.reward
        self._actions += 1
        self._totals = step.seconds, step.states, step.transitions
        if self._actions % self._stride == 0:
            self._add_point()
            if len(summary.progress) == _MOST_POINTS:
                summary.progress, self._stride = summary.progress[1::2], 2 * self._stride

    def _catch_up(self) -> None:
        it = self.summary
        it.actions, it.seconds, it.states, it.transitions = self._actions, *self._totals

    def _add_point(self) -> None:
        self._catch_up()
        it = self.summary
        totals = {"actions": it.actions, "states": it.states, "faults": len(self._findings)}
        it.progress.append(Point(seconds=round(it.seconds, 2), reward=round(self._reward, 3), **totals))

    def _write(self, folder: Path | None) -> None:
        assert folder, "the run has not started"
        started = time.thread_time()
        self._catch_up()
        self.summary.sequences = [self._sequences[number] for number in sorted(self._sequences)]
        self.summary.faults = [FaultSummary.of(finding) for finding in self._findings.values()]
        write_whole(folder / FILE_NAME, self.summary.model_dump_json(indent=1))
        self.folder = folder
        self._next_write = time.monotonic() + (time.thread_time() - started) / _WRITING_SHARE
