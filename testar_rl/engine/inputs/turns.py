"""Which of an abstract action's targets, such as the rows of a list, has its turn."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain
from random import Random

from testar_rl.core.actions import Action
from testar_rl.core.text import GENERATED
from testar_rl.core.widgets import Kind
from testar_rl.model.looks import generic

_STAYING = 0.5
"""The chance that a control is aimed at the row that another has just worked on."""


class Turns:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._tries: Counter[tuple[str, str]] = Counter()
        self._entered = ""
        self._latest: tuple[str, list[str]] = ("", [])
        """The latest control in a row, and that row's name."""

    def tries(self, action: Action) -> int:
        return self._tries[_target(action)]

    def next_of(self, group: list[Action]) -> Action:
        """With `untried` set to the number of targets that are left, if it is one of them."""
        for action in group:
            action.variant = _variant(action, str if len(group) > 1 else generic)
        group[-1].variant += " last" * (len(group) > 1)  # the end of a list is a boundary too
        tries = [self.tries(action) for action in group]
        fewest = min(tries)
        least = [action for action, count in zip(group, tries, strict=True) if count == fewest]
        action = self._pick(least, group) if len(group) > 1 else group[0]
        action.untried = 0 if fewest or action not in least else len(set(map(_target, least)))
        return action

    def count(self, action: Action) -> None:
        self._tries[_target(action)] += 1
        if row := _row_name(action):
            self._latest = action.control, row

    def note_entry(self, texts: Iterable[str]) -> None:
        self._entered = " ".join(texts)

    def _pick(self, least: list[Action], group: list[Action]) -> Action:
        """The row that shows what was just entered, at times the one that was last worked on, then an end."""
        control, row = self._latest
        stays = row and control != group[0].control and self._rng.random() < _STAYING
        ours = (it for it in least if (marks := _marks(it)) and marks[0] in self._entered)
        same = (it for it in group if stays and _row_name(it) == row)
        ends = (end for end in (group[0], group[-1]) if end in least and not self.tries(end))
        return next(chain(ours, same, ends), None) or self._rng.choice(least)


def _target(action: Action) -> tuple[str, str]:
    """A page counts as tried however it was asked for."""
    page = action.value if action.kind == Kind.GOTO else action.destination
    is_page = page and "#" not in page.replace("#/", "")
    return ("".join(_marks(action)), page) if page and is_page else (action.control, action.variant)


def _row_name(action: Action) -> list[str]:
    return action.widget.row.split()[:2] if action.widget else []


def _marks(action: Action) -> list[str]:
    """Of our own texts in its row. A row that shows new ones is a new target."""
    return GENERATED.findall(action.widget.row) if action.widget and action.widget.row else []


def _variant(action: Action, read: Callable[[str], str]) -> str:
    """Numbers tell targets on one screen apart, as on a keypad, but a lone control's number is only a counter."""
    widget = action.subject
    if widget is None:
        return ""
    if action.onto:
        return f"{action.onto.place} {generic(action.onto.name or action.onto.key)}"
    return f"{read(widget.name)} {read(widget.href)} {generic(widget.row)} {widget.checked}"
