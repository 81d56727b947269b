"""What the engine tells whoever listens."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from testar_rl.core.faults import Fault
from testar_rl.core.steps import Step


@dataclass
class Finding:
    """All that is known of one fault."""

    fault: Fault
    steps: list[Step]
    """The shortest known way to it from a fresh start."""
    states: list[str] = field(default_factory=list)
    """The state before each of those steps."""
    seed: int = 0
    """That of the sequence that they are from."""
    found_after: float = 0.0
    """Seconds into the run."""
    known: bool = False
    seen: int = 1
    replays: int = 0
    reproductions: int = 0
    shrink_seconds: float = 0.0
    remark: str = ""

    @property
    def reproduced(self) -> bool | None:
        return self.reproductions > 0 if self.replays else None


@dataclass(frozen=True, slots=True)
class RunStarted:
    app: str
    folder: Path
    seed: int
    workers: int
    selector: str
    max_time: float | None


@dataclass(frozen=True, slots=True)
class SequenceStarted:
    number: int
    seed: int


@dataclass(slots=True)  # a frozen one takes several times as long to make
class StepTaken:
    sequence: int
    step: Step
    delivered: bool
    reward: float
    seconds: float
    states: int
    transitions: int


@dataclass(frozen=True, slots=True)
class FaultFound:
    """A fault was seen for the first time, or sooner in a sequence than before."""

    finding: Finding
    screenshot: bytes


@dataclass(frozen=True, slots=True)
class SequenceFinished:
    number: int
    faulty: bool


@dataclass(frozen=True, slots=True)
class ShrinkingStarted:
    finding: Finding


@dataclass(frozen=True, slots=True)
class FaultShrunk:
    finding: Finding
    screenshots: list[bytes]
    """One from before each step and one of the end, or none."""


@dataclass(frozen=True, slots=True)
class RunFinished:
    seconds: float
    states: int
    transitions: int
    findings: list[Finding]
    notes: list[str]
    withheld: dict[str, str] = field(default_factory=dict)
    """The controls that were never on offer, each with the reason."""
    interrupted: bool = False
    error: str = ""
    """Why the run ended before its budget did."""


Event = (
    RunStarted
    | SequenceStarted
    | StepTaken
    | FaultFound
    | SequenceFinished
    | ShrinkingStarted
    | FaultShrunk
    | RunFinished
)
Listener = Callable[[Event], None]
