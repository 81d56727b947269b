"""A run's folder, read for the written reports."""

from dataclasses import dataclass
from pathlib import Path

from testar_rl.core.errors import SetupError
from testar_rl.core.events import Finding
from testar_rl.engine.recorder import fault_folder
from testar_rl.engine.recording import Recording
from testar_rl.reports.summary import FaultSummary, Summary
from testar_rl.reports.wording import replay_command

_MODEL = "model.db"
_RECORDING = "replay.jsonl"


@dataclass(frozen=True)
class FaultFolder:
    fault: FaultSummary
    path: Path

    @property
    def recording_path(self) -> Path:
        return self.path / _RECORDING

    @property
    def test_path(self) -> Path:
        return self.path / f"test_{self.fault.id}.py"

    @property
    def replay_command(self) -> str:
        return replay_command(self.recording_path)

    def recording(self) -> Recording | None:
        return _readable(self.recording_path)

    def picture(self, name: str) -> bytes:
        path = self.path / name
        return path.read_bytes() if path.is_file() else b""


@dataclass(frozen=True)
class Results:
    folder: Path
    summary: Summary

    @classmethod
    def read(cls, folder: Path) -> "Results":
        """A run that was killed may have recorded a fault that its summary does not have yet."""
        summary = Summary.read(folder)
        listed = {fault.id for fault in summary.faults}
        for path in [] if summary.finished else sorted(folder.glob(f"{fault_folder('*')}/{_RECORDING}")):
            recording = None if path.parent.name in listed else _readable(path)
            if recording and recording.header.fault:
                finding = Finding(recording.header.fault, recording.steps, found_after=summary.seconds)
                summary.faults.append(FaultSummary.of(finding))
        return cls(folder, summary)

    @property
    def faults(self) -> list[FaultFolder]:
        """New ones first, and of those the simplest."""
        ordered = sorted(self.summary.faults, key=lambda fault: (fault.known, fault.steps))
        return [FaultFolder(fault, self.folder / fault_folder(fault.id)) for fault in ordered]

    @property
    def trouble(self) -> str:
        """Why the run cannot count as a pass, whatever it found. Empty if it used up its budget."""
        if self.summary.error:
            return f"The run stopped early: {self.summary.error}"
        if not self.summary.finished:
            return "The run did not finish: it was killed, or is still going."
        if self.summary.interrupted:
            return "The run was interrupted."
        return "" if self.summary.actions or self.summary.faults else "Nothing was tested: no action was taken."


def model_path(run_or_model: Path) -> Path:
    """A run with a ModelFile copies it into its folder only as it ends."""
    if not run_or_model.is_dir():
        return run_or_model
    own = run_or_model / _MODEL
    return own if own.exists() else Path(Summary.read(run_or_model).model or own)


def _readable(path: Path) -> Recording | None:
    """A missing or damaged recording must not cost the user the rest of a report."""
    try:
        return Recording.read(path)
    except SetupError:
        return None
