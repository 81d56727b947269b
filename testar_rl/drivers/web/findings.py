"""What the web driver's listeners have noticed."""

import re
from collections import deque
from urllib.parse import unquote_plus

from testar_rl.core.faults import Fault
from testar_rl.core.text import GENERATED, mask

_MOST_NOTES = 40


class Findings:
    def __init__(self, notes: dict[str, None]) -> None:
        self._notes = notes
        self._faults: dict[str, Fault] = {}
        self.ended = False
        self.typed: deque[str] = deque(maxlen=200)
        """The texts typed in this sequence."""
        self._path_words: set[str] = set()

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
        return "/".join("#" if self._was_typed(each) else mask(each) for each in _segments(path))

    def learn_path(self, path: str) -> None:
        """A word that the app used in a path before it was typed is the app's own, whatever is typed later."""
        self._path_words.update(each for each in _segments(path) if each not in self.typed)

    def _was_typed(self, segment: str) -> bool:
        was_just_typed = bool(segment) and segment in self.typed and segment not in self._path_words
        return was_just_typed or bool(GENERATED.search(segment))  # perhaps in an earlier sequence or run

    def general_text(self, text: str) -> str:
        for typed in sorted(self.typed, key=len, reverse=True):
            if len(typed) > 2:
                text = re.sub(rf"(?<!\w){re.escape(typed)}(?!\w)", "#", text) if typed in text else text
        return mask(text)


def _segments(path: str) -> list[str]:
    return [unquote_plus(segment) for segment in path.split("/")]
