"""Which changes of data show where, found out from what looks different when it is seen again."""

from collections import defaultdict
from itertools import islice, takewhile

from testar_rl.model.state import State

_MOST_SUSPECTS = 20
_SUSPICION = 0.05
"""What a change is blamed for beyond what is known of it."""
_ACQUITTAL = 0.6


class Influences:
    def __init__(self) -> None:
        self.chances: defaultdict[int, dict[int, float]] = defaultdict(dict)
        """For a control that changes data, the chance that each other control then shows something else."""
        self._clock = 0
        self._changed_at: dict[int, int] = {}
        """The oldest first."""
        self._ends_in: dict[int, str] = {}
        """The state that each change leaves on show, which there is no need to go and look at."""
        self._looked: dict[int, tuple[int, str, int]] = {}

    def note_change(self, control: int, after: State) -> None:
        self._ends_in[control] = after.id
        self._clock += 1
        self._changed_at.pop(control, None)
        self._changed_at[control] = self._clock

    def note_look(self, control: int, after: State, offered: set[int]) -> None:
        """If it shows something else than last time, the changes since then share the blame."""
        seen = after.observation
        then, location, content = self._looked.get(control, (0, None, 0))
        self._looked[control] = (self._clock, seen.location, seen.content)
        since = takewhile(lambda change: self._changed_at[change] > then, reversed(self._changed_at))
        changes = list(islice(since, _MOST_SUSPECTS + 1))
        if location != seen.location or len(changes) > _MOST_SUSPECTS:
            return
        if content != seen.content and any(self._ends_in[it] == after.id or it in offered for it in changes):
            return  # it is the page of that change itself
        suspects = [self.chances[change] for change in changes]
        total = sum(chances.get(control, 0) + _SUSPICION for chances in suspects)
        for chances in suspects:
            chance = chances.get(control, 0)
            if content != seen.content:
                chances[control] = max(chance, (chance + _SUSPICION) / total)
            elif chance:
                chances[control] = chance * _ACQUITTAL
