"""How much each control still promises. A control is learned once, in however many states it is offered."""

from collections.abc import Iterable
from random import Random

import numpy as np
from numpy.typing import NDArray

from testar_rl.core.actions import Action
from testar_rl.learning.changes import ChangeJudge, only_opens
from testar_rl.learning.expectations import LIKENESS, Expectations, Table, Vector, doubled
from testar_rl.learning.traits import DESTRUCTIVE, DISMISSING, SORTS, Traits, link_marks, traits_of
from testar_rl.model.graph import StateModel
from testar_rl.model.state import State, Transition

Indices = NDArray[np.intp]

_SHORTLIST = 120
_LUCK = 0.2
"""The spread of the factor by which chance favours a control until its next try."""
_VARIED_TRIES = 4
"""After so many tries, one more input or target is worth half as much."""
_AGAIN = 0.13
"""The share of its first promise that a control regains when much data has changed."""
_MUCH_DATA = 2
_MANY_PAGES = 6
_PROMISING, _WIDE_FRONTIER = 0.15, 20
"""While so many untried controls other than links promise that much, trying one again is worth half as much."""
_LATER = 0.7
"""The caution that is left once a destructive control has been tried."""
OPENER = 0.1
"""The stake of what opens a menu or a dialog: the controls in there stand for it."""
_GIVEN = [
    ("varies", "f8"),
    ("changes", "f8"),  # the chance that it changes data
    ("best", "f8"),  # its best reward in this run or an earlier one; -1 if it has never been tried
    ("caution", "f8"),  # below 1 for what destroys or stops the app
    ("luck", "f8"),
]
_FROM_ZERO = [
    ("tries", "f8"),
    ("untried", "f8"),
    ("stake", "f8"),  # how new it was at its first try
    ("recent", "f8"),  # the reward of its latest tries
    ("shown", "i8"),  # what the screen held after its latest try
    ("echoes", "f8"),  # how often running that has been the same
    ("pages", "f8"),  # how many kinds of page have offered it, up to a few
    ("misses", "f8"),  # how often the way to it has been lost
    ("stamp", "f8"),  # how much data had changed by its latest try
]


class Promise:
    def __init__(self, model: StateModel, rng: Random) -> None:
        self._model, self._rng = model, rng
        self.index: dict[str, int] = {}
        self.names: list[str] = []
        self.sorts: list[str] = []
        self._pages: list[set[str]] = []
        self._controls = np.zeros(256, [*LIKENESS, *_GIVEN, *_FROM_ZERO])
        self._expectations = Expectations()
        self._data_changes = 0.0
        self._judge = ChangeJudge()
        self._shortlist: Indices = np.arange(0)
        self._shortlist_age = self._listed = 0
        self._leisure = 1.0
        for control, (traits, best) in model.memory["controls"].items():
            self._add(control, Traits(*traits), best)

    @property
    def controls(self) -> Table:
        return self._controls[: len(self.index)]

    def study(self, state: State, actions: Iterable[Action]) -> list[int]:
        """Takes note of what is on offer, and gives each action's index."""
        indices, untried = [], []
        page = self._model.routes.path(state.observation.location)
        for action in actions:
            if action.control not in self.index:
                traits = traits_of(action, state, self._model.routes)
                self._add(action.control, traits, best=-1)
                self._model.remember("controls", action.control, [traits, -1])
            index = self.index[action.control]
            if len(pages := self._pages[index]) < _MANY_PAGES and page not in pages:
                pages.add(page)
                self._controls["pages"][index] = len(pages)
            indices.append(index)
            untried.append(action.untried)
        self._controls["untried"][indices] = untried
        return indices

    def shortlist(self) -> Indices:
        """The most promising controls and the newest. All are weighed the more seldom, the more there are."""
        count = len(self.index)
        self._shortlist_age += 1
        if self._shortlist_age * _SHORTLIST > count:
            self._shortlist, self._shortlist_age = np.arange(count), 0
        else:
            self._shortlist = np.concatenate([self._shortlist, np.arange(self._listed, count)])
        self._listed = count
        if len(self._shortlist) > 2 * _SHORTLIST:
            best = np.argpartition(-self.bonuses(self._shortlist), _SHORTLIST)[:_SHORTLIST]
            self._shortlist = self._shortlist[best]
        untried = self._shortlist[self._controls["tries"][self._shortlist] == 0]
        frontier = sum(self.sorts[it] != "link" for it in untried[self.bonuses(untried) > _PROMISING].tolist())
        self._leisure = 1 / (1 + (frontier / _WIDE_FRONTIER) ** 2)
        return self._shortlist

    def bonuses(self, indices: Indices, stirred: Vector | float = 0.0) -> Vector:
        """What one more try of each control is expected to bring. `stirred` is a further reason to try it again."""
        it = self._controls.take(indices)
        tries, expected = np.maximum(it["tries"], 1), self._expectations.of(it)
        first = expected + np.maximum(it["best"], 0)
        variety = it["stake"] * it["varies"] / (1 + self._expectations.like_tries(it) / _VARIED_TRIES)
        varied = (it["untried"] > 0) * (0.4 * it["recent"] + variety * self._leisure)
        staleness = np.log1p((self._data_changes - it["stamp"]) / _MUCH_DATA)
        weights = np.maximum(0.7 * it["changes"], np.minimum(it["stake"], 0.4) / (1 + it["echoes"] / 5))
        again = 0.001 / tries + weights * (_AGAIN * staleness / tries**0.4 + stirred)
        bonus: Vector = np.where(it["tries"] == 0, first + 0.3 * stirred, varied + again * self._leisure)
        bonus *= it["caution"] * it["luck"] * 0.3 ** it["misses"]
        return bonus

    def learn(self, index: int, transition: Transition, reward: float, *, is_new: bool) -> None:
        """`is_new` tells that the step tried a new target or input."""
        it, name = self._controls[index], self.names[index]
        if not it["tries"]:
            self._learn_first(index, transition, reward)
        elif is_new or reward:
            it["recent"] += (reward - it["recent"]) / 2
        if reward > it["best"]:
            it["best"] = reward
            self._model.remember("controls", name, [self._model.memory["controls"][name][0], reward])
        self._expectations.count_try(it)
        self._expectations.tick_off(link_marks(transition.after.observation.location, self._model.routes))
        it["tries"] += 1
        it["untried"] -= is_new
        it["misses"], it["luck"] = 0, self._rng.lognormvariate(0, _LUCK)
        self._learn_effect(it, transition)

    def _learn_first(self, index: int, transition: Transition, reward: float) -> None:
        it, expectations = self._controls[index], self._expectations
        expected = min(expectations.novelty(it).sum(), 1.5 * expectations.of(self._controls[[index]])[0])
        stake = max(expected, reward * it["priors"].sum())
        it["stake"] = min(stake, OPENER) if only_opens(transition) else stake
        expectations.learn(it, reward)

    def _learn_effect(self, it: np.void, transition: Transition) -> None:
        after = transition.after.observation
        it["echoes"], it["shown"] = (it["echoes"] + 1) * (it["shown"] == after.content), after.content
        it["changes"] = self._judge.revise(it["changes"], transition, is_echo=it["echoes"] > 0)
        self._data_changes += it["changes"] ** 2 * (0.25 + 1.5 / (1 + it["tries"]))
        it["stamp"] = self._data_changes
        if it["caution"] == DESTRUCTIVE or (it["caution"] == DISMISSING and it["changes"] == 1):
            it["caution"] = _LATER  # it has come late enough
        if after.ended:
            it["caution"] *= 0.3 if transition.action.parts else 0.02
        elif transition.faults and not transition.action.parts:
            it["caution"] *= 0.6

    def _add(self, control: str, traits: Traits, best: float) -> None:
        index = self.index[control] = len(self.index)
        self.names.append(control)
        self.sorts.append(traits.sort)
        self._pages.append(set())
        if index == len(self._controls):
            self._controls = doubled(self._controls)
        sort = SORTS[traits.sort]
        given = (sort.varies, sort.acts, best, traits.caution, self._rng.lognormvariate(0, _LUCK))
        self._controls[index] = (*self._expectations.likeness(traits), *given, *[0] * len(_FROM_ZERO))
