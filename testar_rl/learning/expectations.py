"""What a control's first try will bring, going by which of its marks are new and how such marks have paid."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from testar_rl.learning.traits import MARKS, SORTS, Mark, Traits

Vector = NDArray[np.float64]
Table = NDArray[np.void]

LIKENESS = [
    *(("marks", "i8", MARKS), ("families", "i8", MARKS), ("priors", "f8", MARKS)),
    *(("style", "i8"), ("styling", "i8"), ("many", "f8"), ("least", "f8")),
]
"""The columns that a table of controls needs for this."""
_FAMILY_TRUST, _STYLE_TRUST = 0.8, 3.0
"""How much reward a family's prior counts for."""


class Expectations:
    def __init__(self) -> None:
        self._index = {"": 0}
        self._table = np.zeros(1024, [("tries", "f8"), ("expected", "f8"), ("gained", "f8")])

    def likeness(self, traits: Traits) -> tuple[object, ...]:
        """A control's values for the columns in LIKENESS."""
        sort, number, padding = SORTS[traits.sort], self._number, [0] * (MARKS - len(traits.marks))
        return (
            [number(mark) for mark, _ in traits.marks] + padding,
            [number(f"family {family}") for _, family in traits.marks] + padding,
            [prior * bool(mark) for prior, (mark, _) in zip(sort.priors, traits.marks, strict=True)] + padding,
            number(f"style {traits.sort} {traits.style}"),
            number(traits.styling and f"styling {traits.style} {traits.styling}"),
            sort.many,
            sort.least,
        )

    def novelty(self, controls: Table | np.void) -> Vector:
        """The prior of each mark, or 0 if a control that has it has been tried."""
        priors: Vector = controls["priors"] * (self._table["tries"][controls["marks"]] == 0)
        return priors

    def of(self, controls: Table) -> Vector:
        by_family = self.novelty(controls) * self._payoff(controls["families"], _FAMILY_TRUST)
        by_style = by_family.sum(axis=1) * np.sqrt(self._payoff(controls["style"], _STYLE_TRUST))
        alike = self._table["tries"][controls["styling"]] * (controls["styling"] > 0)
        expected: Vector = (by_style + controls["least"]) / (1 + alike / controls["many"])
        return expected

    def learn(self, control: np.void, reward: float) -> None:
        """From its first try."""
        novelty = self.novelty(control)
        families = control["families"][novelty > 0]
        families = [*(families[:-1] if len(families) > 1 else families), control["style"]]  # the last is its own
        self._table["expected"][families] += novelty.sum()
        self._table["gained"][families] += reward
        self._table["tries"][control["styling"]] += 1 - reward / 2

    def count_try(self, control: np.void) -> None:
        self._table["tries"][control["marks"]] += 1

    def like_tries(self, controls: Table) -> Vector:
        """The tries of all that share each one's first mark, such as the buttons of one form."""
        tries: Vector = self._table["tries"][controls["marks"][:, 0]]
        return tries

    def tick_off(self, marks: Iterable[Mark]) -> None:
        """For a page that was reached without its link."""
        numbers = [self._number(mark) for mark, _ in marks]
        self._table["tries"][numbers] = np.maximum(self._table["tries"][numbers], 1)

    def _payoff(self, families: NDArray[np.intp], trust: float) -> Vector:
        payoff: Vector = (self._table["gained"][families] + trust) / (self._table["expected"][families] + trust)
        return payoff

    def _number(self, name: str) -> int:
        number = self._index.setdefault(name, len(self._index))
        if number == len(self._table):
            self._table = doubled(self._table)
        return number


def doubled(table: Table) -> Table:
    return np.concatenate([table, np.zeros_like(table)])
