"""What makes a known control worth trying just now: faults hide in what came before."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

import numpy as np

from testar_rl.core.text import GENERATED
from testar_rl.core.widgets import Kind
from testar_rl.learning.changes import CHANGES_DATA
from testar_rl.learning.expectations import Vector
from testar_rl.learning.influences import Influences
from testar_rl.learning.promise import OPENER, Indices, Promise
from testar_rl.model.state import Transition

_STIR = 0.5
"""The share of its first promise that a control regains when a change has surely touched it."""
_FADING = 0.93
_FAINT = 0.02
_NEIGHBOURS = 3
"""The stir of one change is shared out as if among so many controls beside it."""
_ROUNDS = 10
"""After so many, a change and the page that shows it are worth half as much as a pair."""
_EVENNESS = 0.7
"""Below 1, it evens out how much chance and the orders already tried favour one neighbour over another."""
_TIRING = 0.15
"""A change stirs less by this power of its tries."""
_FOLLOW_FORM, _FOLLOW_OTHER = 0.5, 0.04
_BEGIN_BURST, _GO_ON_BURST = 0.07, 0.5
_LONGEST_BURST = 11
_BUILT_UP = 10
"""The stir of a whole burst."""


@dataclass
class Experience:
    """Of all the workers."""

    influences: Influences = field(default_factory=Influences)
    orders: Counter[tuple[int, ...]] = field(default_factory=Counter)
    """How often each control, the last in a key, has been tried after the one or two changes before it there."""
    bursts: Counter[int] = field(default_factory=Counter)


class Circumstances:
    """Of one sequence."""

    def __init__(self, promise: Promise, experience: Experience, rng: Random) -> None:
        self._promise, self._experience, self._rng = promise, experience, rng
        self._changes = (-1, -1)
        """The two latest controls that changed data."""
        self.stirred: dict[int, float] = {}
        """How much each control has lately been given to show or to work on."""
        self._burst = (-1, 0)
        """The control that keeps changing the screen without leaving it, and how often running it has."""
        self._screens: set[int] = set()
        """Those that the burst has been through. A switch comes back to one."""
        self.follow_up: set[int] = set()
        """What the latest try of something new has brought up, such as a wizard's next step."""
        self._followed: set[int] = set()

    def stirs(self, indices: Indices) -> Vector:
        return np.array([_STIR * self.stirred.get(index, 0) for index in indices.tolist()])

    def urges(self, indices: list[int]) -> Vector:
        """Reasons to try a control at hand that do not outlast the next step."""
        sorts, (repeated, length) = self._promise.sorts, self._burst
        follows = [(_FOLLOW_FORM if sorts[it] == "form" else _FOLLOW_OTHER) * (it in self.follow_up) for it in indices]
        urges: Vector = np.array(follows)
        if repeated in indices and length < _LONGEST_BURST:
            is_due = not self._experience.bursts[repeated]
            urges[indices.index(repeated)] += _GO_ON_BURST if length > 2 and is_due else _BEGIN_BURST * is_due
        return urges

    def learn(self, index: int, transition: Transition, offers: tuple[set[int], set[int]], *, is_new: bool) -> None:
        """`offers` are the controls before the step and after it."""
        before, after = offers
        stir = self.stirred.pop(index, 0)
        self.stirred = {other: left * _FADING for other, left in self.stirred.items() if left > _FAINT}
        self._experience.orders.update([(self._changes[1], index), (*self._changes, index)] if stir else [])
        changes_data = self._promise.controls["changes"][index] > CHANGES_DATA
        self._count_burst(index, transition, changes_data)
        if changes_data:
            self._experience.influences.note_change(index, transition.after)
            self._after_change(index, after, is_new)
        else:
            self._experience.influences.note_look(index, transition.after, after)
            self._after_look(index, transition, after - before, stir)
        if index not in self.follow_up:
            self._followed.clear()
        self._followed |= before
        self.follow_up = after - self._followed if changes_data and (is_new or index in self.follow_up) else set()

    def _after_change(self, change: int, offered: set[int], is_new: bool) -> None:
        self._changes = (self._changes[1], change)
        for other in self._experience.influences.chances[change]:
            self._stir(other, self._dependence(other) * (1 if is_new else 0.6))
        it = self._promise.controls[change]
        others = offered if 0 < self._burst[1] < _LONGEST_BURST else offered - {change}
        is_built_up = self._burst[1] == _LONGEST_BURST
        self._stir_beside(others, _BUILT_UP if is_built_up else it["changes"] / it["tries"] ** _TIRING)

    def _after_look(self, index: int, transition: Transition, brought_up: set[int], stir: float) -> None:
        if not stir:
            return
        if transition.action.widget and GENERATED.search(transition.action.widget.row):  # to what was just entered
            self._stir_beside(brought_up - {self._changes[1]}, stir)
        if self._promise.sorts[change := self._changes[1]] == "form":  # other values may show otherwise here
            self._stir(change, self._dependence(index))

    def _dependence(self, other: int) -> float:
        """On the latest change, as far as that is still worth looking into."""
        change = self._changes[1]
        chance = self._experience.influences.chances[change].get(other, 0)
        return 2 * chance / (1 + (self._experience.orders[change, other] / _ROUNDS) ** 2)

    def _stir_beside(self, offered: set[int], stir: float) -> None:
        """Most those that few pages offer, and that have not come after the latest changes yet."""
        controls, orders = self._promise.controls, self._experience.orders
        beside = [other for other in offered if controls["stake"][other] > OPENER]
        shares = 1 / controls["pages"][beside] ** 2
        shares *= stir * min(1, _NEIGHBOURS / max(shares.sum(), 1))
        for other, share in zip(beside, shares.tolist(), strict=True):
            known = orders[self._changes[1], other] / 2 + orders[*self._changes, other]
            self._stir(other, share * (self._rng.expovariate(1) / (1 + known)) ** _EVENNESS)

    def _stir(self, control: int, stir: float) -> None:
        if stir > _FAINT:
            self.stirred[control] = max(self.stirred.get(control, 0), stir)

    def _count_burst(self, index: int, transition: Transition, changes_data: bool) -> None:
        before, after = transition.before, transition.after
        length = self._burst[1] + 1 if self._burst[0] == index else 1
        self._screens = {before.observation.content, *(self._screens if length > 1 else ())}
        moves_on = after.id == before.id and after.observation.content not in self._screens
        widget = transition.action.widget
        is_press = transition.action.kind == Kind.CLICK and widget and widget.checked is None
        self._burst = (index, length) if moves_on and changes_data and is_press else (-1, 0)
        self._experience.bursts[index] += length == _LONGEST_BURST or (length > 1 and not moves_on)
