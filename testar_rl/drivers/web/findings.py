"""What the web driver's listeners have noticed."""

from collections import deque
from urllib.parse import unquote_plus

from testar_rl.core.faults import Fault
from testar_rl.core.text import mask

_MOST_NOTES = 40


class Findings:
    def __init__(self, notes: dict[str, None]) -> None:
        self._notes = notes
        self._faults: dict[str, Fault] = {}
        self.ended = False
        self.typed: deque[str] = deque(maxlen=200)

    def fault(self, fault: Fault, *, fatal: bool = False) -> None:
        if not self.ended:
            self._faults.setdefault(fault.id, fault)
        self.ended |= fatal

    def note(self, text: str, *, vital: bool = False) -> None:
        if vital or len(self._notes) < _MOST_NOTES:
            self._notes[text] = None

    def take(self) -> list[Fault]:
        faults, self._faults = self._faults, {}
        return list(faults.values())

    def general_path(self, path: str) -> str:
        """Without record ids and typed text."""
        segments = (unquote_plus(segment) for segment in path.split("/"))
        return "/".join("#" if each and each in self.typed else mask(each) for each in segments)

    def general_text(self, text: str) -> str:
        for typed in sorted(self.typed, key=len, reverse=True):
            if len(typed) > 2:
                text = text.replace(typed, "#")
        return mask(text)
