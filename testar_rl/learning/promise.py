"""How much each control still promises. A control is learned once, in however many states it is offered."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from testar_rl.core.actions import Action
from testar_rl.core.widgets import Kind
from testar_rl.learning.traits import SORTS, Traits, traits_of
from testar_rl.model.graph import StateModel
from testar_rl.model.state import State, Transition

Vector = NDArray[np.float64]
Indices = NDArray[np.intp]

_SHORTLIST = 300
_DESTRUCTIVE = 0.4
_TRUST = (8, 5, 3, 3, 1.5)
"""For each width of family, how many tries its wider family's estimate counts for."""
_CONTROL = np.dtype(
    [
        *((name, "f8") for name in SORTS["form"]._fields),
        ("tries", "f8"),
        ("untried", "f8"),
        ("recent", "f8"),  # the reward of its latest tries
        ("best", "f8"),  # its best reward in this run or an earlier one; -1 if it has never been tried
        ("refused", "f8"),  # 1 if it is a link that last led elsewhere than it said, as one to an empty checkout does
        ("changes", "f8"),  # the chance that it changes data
        ("shown", "i8"),  # what the screen held after its latest try
        ("echoes", "f8"),  # how often running that has been the same
        ("caution", "f8"),  # below 1 for what destroys, stops the app, or is better done as part of a form
        ("misses", "f8"),  # how often the way to it has been lost
        ("stamp", "f8"),  # how much data had changed by its latest try
        ("families", "i8", len(_TRUST)),
    ]
)
_FAMILY = np.dtype([("tries", "f8"), ("gain", "f8")])


class Promise:
    def __init__(self, model: StateModel) -> None:
        self._model = model
        self.index: dict[str, int] = {}
        self.states: defaultdict[int, dict[str, None]] = defaultdict(dict)
        """Where each control has been on offer."""
        self._controls = np.zeros(256, _CONTROL)
        self._family_index: dict[tuple[str, str], int] = {}
        self._families = np.zeros(256, _FAMILY)
        self._data_changes = 0.0
        self._shortlist: Indices = np.arange(0)
        self._shortlist_age = self._listed = 0
        for control, (traits, best) in model.memory["controls"].items():
            self._add(control, Traits(*traits), best)
        for state, records in model.actions.items():
            for record in records.values():
                if record.control in self.index:
                    self.states[self.index[record.control]][state] = None

    @property
    def controls(self) -> NDArray[np.void]:
        return self._controls[: len(self.index)]

    def study(self, state: State, actions: Iterable[Action]) -> list[int]:
        """Takes note of what is on offer, and gives each action's index."""
        indices, untried = [], []
        for action in actions:
            if action.control not in self.index:
                traits = traits_of(action, state, self._model.routes)
                self._add(action.control, traits, best=-1)
                self._model.remember("controls", action.control, [traits, -1])
            index = self.index[action.control]
            self.states[index][state.id] = None
            indices.append(index)
            untried.append(action.untried)
        self._controls["untried"][indices] = untried
        return indices

    def correct(self, state_id: str, offered: Iterable[Action]) -> None:
        """Forgets that a state offers anything but these, as after the data or the URL patterns have changed."""
        present = {action.control for action in offered}
        for record in self._model.actions[state_id].values():
            if record.control not in present and record.control in self.index:
                self.states[self.index[record.control]].pop(state_id, None)

    def shortlist(self) -> Indices:
        """The most promising controls and the newest. Drawn up the more seldom, the more controls there are."""
        count = len(self.index)
        self._shortlist_age += 1
        if count > _SHORTLIST and self._shortlist_age * _SHORTLIST > count:
            self._shortlist = np.argpartition(-self.bonuses(np.arange(count)), _SHORTLIST)[:_SHORTLIST]
            self._shortlist_age, self._listed = 0, count
        return np.concatenate([self._shortlist, np.arange(self._listed, count)])

    def bonuses(self, indices: Indices) -> Vector:
        """What one more try of each control is expected to bring."""
        it = self._controls.take(indices)
        expected, like_tries = it["prior"], 0.0
        for level, trust in enumerate(_TRUST):
            family = self._families.take(it["families"][:, level])
            expected = (family["gain"] + trust * expected) / (family["tries"] + trust)
            like_tries += family["tries"] * (level > 1)
        curiosity = 0.4 * it["prior"] / (1 + like_tries / 5)
        first = np.where(it["best"] >= 0, 0.02 + 2 * it["best"], expected + curiosity)
        tries = np.maximum(it["tries"], 1)
        other_input = (it["untried"] > 0) * (0.6 * it["recent"] + 0.2 * it["varies"] / (1 + tries / 15))
        staleness = 1 - np.exp((it["stamp"] - self._data_changes) / 6)
        again = (0.001 + staleness * (0.003 + 0.15 * self.weights(it))) / np.sqrt(tries)
        bonus: Vector = np.where(it["tries"] == 0, first, other_input + again) * it["caution"] * 0.3 ** it["misses"]
        return bonus

    @staticmethod
    def weights(controls: NDArray[np.void]) -> Vector:
        """How much each is worth trying under other circumstances: it changes data, or once showed much."""
        acts = np.maximum(controls["changes"], 0.8 * controls["acts"])
        shows = 0.6 * np.maximum(controls["best"], 0) + 2 * controls["refused"] / np.maximum(controls["tries"], 1)
        weights: Vector = 0.5 * acts + shows / (1 + controls["echoes"])
        return weights

    def learn(self, transition: Transition, reward: float, *, repeat: bool) -> None:
        """`repeat` tells that the step tried nothing new."""
        action, before, after = transition.action, transition.before.observation, transition.after.observation
        it = self._controls[self.index[action.control]]
        if not it["tries"]:
            self._families["tries"][it["families"]] += 1
            self._families["gain"][it["families"]] += reward
        if reward > it["best"]:
            it["best"] = reward
            self._model.remember(
                "controls", action.control, [self._model.memory["controls"][action.control][0], reward]
            )
        if not repeat or reward:
            it["recent"] += (reward - it["recent"]) * (0.4 if it["tries"] else 1)
        it["tries"] += 1
        it["untried"] -= not repeat
        it["misses"] = 0
        it["echoes"], it["shown"] = (it["echoes"] + 1) * (it["shown"] == after.content), after.content
        redirected = any(
            request.method == "GET" and 300 < request.status < 400 for request in transition.effects.requests
        )
        it["refused"] = redirected and action.kind == Kind.CLICK and reward < 0.4
        if any(request.method != "GET" and request.status < 400 for request in transition.effects.requests):
            it["changes"] = 0.3 if action.kind == Kind.BACK else 1
        elif after.location != before.location or after.ended or after.content == before.content:
            it["changes"] *= 0.8
        elif transition.after.id == transition.before.id and (it["acts"] > 0.2 or action.kind == Kind.CLICK):
            it["changes"] = max(it["changes"], min(2 * it["changes"], 0.8))
        self._data_changes += it["changes"] ** 2 * (0.4 if repeat else 1)
        it["stamp"] = self._data_changes
        if it["caution"] == _DESTRUCTIVE and it["tries"] > 1:
            it["caution"] = 0.8  # it has come late enough
        if after.ended:
            it["caution"] *= 0.3 if action.parts else 0.02
        elif transition.faults and not action.parts:
            it["caution"] *= 0.5

    def _add(self, control: str, traits: Traits, best: float) -> None:
        names = [(traits.sort, str(name)) for name in traits[: len(_TRUST)]]
        families = [self._family_index.setdefault(name, len(self._family_index)) for name in names]
        index = self.index[control] = len(self.index)
        self._controls = _holding(self._controls, index)
        self._families = _holding(self._families, max(families))
        it = self._controls[index]
        it["prior"], it["acts"], it["varies"] = SORTS[traits.sort]
        it["changes"] = it["acts"]
        it["caution"] = (_DESTRUCTIVE if traits.destructive else 1) * (0.3 if traits.sort == "part of a form" else 1)
        it["best"], it["families"] = best, families


def _holding(array: NDArray[np.void], index: int) -> NDArray[np.void]:
    return array if index < len(array) else np.concatenate([array, np.zeros_like(array)])
