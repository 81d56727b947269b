"""The faults of a run: each once, with the shortest history that led to it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from testar_rl.core.errors import SetupError
from testar_rl.core.events import FaultFound, Finding, Listener
from testar_rl.core.faults import Fault
from testar_rl.core.observation import Observation
from testar_rl.core.steps import Step
from testar_rl.core.text import mask


@dataclass(slots=True)
class Move:
    """A step with what shrinking needs to know of it."""

    step: Step
    state: str
    """The state that it was taken in."""
    addressable: bool = False
    """Whether its page can be asked for by URL."""
    travels: bool = False
    """Whether it did nothing but get somewhere."""


class Findings:
    def __init__(self, known_faults_file: Path | None, emit: Listener) -> None:
        self.by_id: dict[str, Finding] = {}
        self.histories: dict[str, list[Move]] = {}
        self._known = read_known_faults(known_faults_file) if known_faults_file else set()
        self._by_exception: dict[tuple[str, str], Finding] = {}
        self._emit = emit

    @property
    def new(self) -> list[Finding]:
        """Those that are not in the known-faults file."""
        return [finding for finding in self.by_id.values() if not finding.known]

    def add(self, fault: Fault, history: Sequence[Move], seed: int, screen: Observation | None, seconds: float) -> None:
        """Requests that fail with one exception at one line are one fault, under the id of the first."""
        raised = fault.source, mask(fault.exception)
        finding = self.by_id.get(fault.id) or self._by_exception.get(raised)
        if finding is None:
            finding = self.by_id[fault.id] = Finding(fault, [], found_after=seconds, known=fault.id in self._known)
            if fault.exception:
                self._by_exception[raised] = finding
        else:
            finding.seen += 1
            finding.known |= fault.id in self._known
            if len(history) >= len(finding.steps) or fault.id != finding.fault.id:
                return
        finding.fault, finding.seed = fault, seed
        finding.steps, finding.states = [move.step for move in history], [move.state for move in history]
        self.histories[fault.id] = list(history)
        self._emit(FaultFound(finding, screen.screenshot if screen else b""))


def read_known_faults(path: Path) -> set[str]:
    """One id at the start of each line; the rest of the line is free."""
    try:
        lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    except OSError as error:
        raise SetupError(f"Cannot read the known faults in {path}: {error.strerror}.") from None
    ids = set()
    for number, line in enumerate(lines, 1):
        if match := re.match(r"\s*(?:FAULT\s+)?([0-9a-f]{6})\b", line, re.IGNORECASE):
            ids.add(match[1].lower())
        elif line.strip() and not line.lstrip().startswith("#"):
            raise SetupError(f"{path}:{number} must start with a fault's id, such as 3f9a1c, or with #.")
    return ids
