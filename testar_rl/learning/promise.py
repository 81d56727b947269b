"""How much each control still promises. A control is learned once, in however many states it is offered."""

import re
from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from testar_rl.core.actions import Action
from testar_rl.core.widgets import Kind
from testar_rl.model.graph import StateModel
from testar_rl.model.looks import generic
from testar_rl.model.state import State, Transition

Vector = NDArray[np.float64]

# For each sort of action: the reward expected of a first try, and the chance that it changes data.
_SORTS = {
    "form": (0.8, 1.0),
    "button": (0.45, 0.7),
    "link": (0.3, 0.05),
    "input": (0.25, 0.5),
    "gesture": (0.15, 0.3),
    "form field": (0.03, 0.02),
    "command": (0.03, 0.02),
}
_DESTRUCTIVE = re.compile(r"\b(delete|remove|clear|reset|discard|erase|purge|destroy|quit|exit)\b", re.IGNORECASE)
_CONTROL = np.dtype(
    [
        (name, "f8")
        for name in ("prior", "tries", "recent", "untried", "changes", "varies", "caution", "misses", "stamp")
    ]
    + [("earlier", "f8"), ("families", "i8", 3)]
)
_FAMILY = np.dtype([("tries", "f8"), ("gain", "f8")])


class Promise:
    def __init__(self, model: StateModel) -> None:
        self._model = model
        self.index: dict[str, int] = {}
        self.states: defaultdict[int, dict[str, None]] = defaultdict(dict)
        """Where each control has been on offer, the latest last."""
        self.pairs: set[tuple[int, int]] = set()
        """The controls that have been tried one after the other."""
        self._controls = np.zeros(256, _CONTROL)
        self._family_index: dict[str, int] = {}
        self._families = np.zeros(256, _FAMILY)
        self._data_changes = 0.0
        for control, (traits, gain) in model.memory["controls"].items():
            self._add(control, *traits)["earlier"] = -1 if gain is None else gain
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
                traits = self._traits(action)
                self._add(action.control, *traits)
                self._model.remember("controls", action.control, [traits, None])
            index = self.index[action.control]
            self.states[index][state.id] = None
            indices.append(index)
            untried.append(action.untried)
        self._controls["untried"][indices] = untried
        return indices

    def bonuses(self) -> Vector:
        """What one more try of each control is expected to bring."""
        it = self.controls
        expected = it["prior"]
        for level, weight in enumerate((6, 3, 1)):  # each narrower family corrects the estimate of the wider one
            family = self._families[it["families"][:, level]]
            expected = (family["gain"] + weight * expected) / (family["tries"] + weight)
        tries = np.maximum(it["tries"], 1)
        first = np.where(it["earlier"] >= 0, 0.02 + 2 * it["earlier"], expected + 0.25 * it["prior"])
        other_input = (it["untried"] > 0) * (
            0.6 * it["recent"] + 0.2 * it["varies"] / (1 + tries / 15) + 0.1 * expected / tries
        )
        staleness = 1 - np.exp((it["stamp"] - self._data_changes) / 6)
        again = (0.002 + (0.02 + 0.05 * it["changes"]) * staleness) / np.sqrt(tries)
        bonus: Vector = np.where(it["tries"] == 0, first, other_input + again) * it["caution"] * 0.3 ** it["misses"]
        return bonus

    def learn(self, transition: Transition, reward: float, *, repeat: bool) -> None:
        """`repeat` tells that the step tried nothing new."""
        action = transition.action
        it = self._controls[self.index[action.control]]
        if not it["tries"]:
            self._families["tries"][it["families"]] += 1
            self._families["gain"][it["families"]] += reward
        traits, best = self._model.memory["controls"][action.control]
        if best is None or reward > best:
            self._model.remember("controls", action.control, [traits, reward])
        if not repeat or reward:
            it["recent"] += (reward - it["recent"]) * (0.4 if it["tries"] else 1)
        it["tries"] += 1
        it["untried"] -= not repeat
        it["misses"] = 0
        if any(request.method != "GET" and request.status < 400 for request in transition.effects.requests):
            it["changes"] = 1
        elif transition.after.observation.location != transition.before.observation.location:
            it["changes"] *= 0.7
        self._data_changes += it["changes"] ** 2
        it["stamp"] = self._data_changes
        if transition.after.observation.ended:
            it["caution"] *= 0.3 if action.parts else 0.02
        elif transition.faults and not action.parts:
            it["caution"] *= 0.5

    def _traits(self, action: Action) -> tuple[str, str, str, bool]:
        """Its sort, its place, what it says or where it leads, and whether it sounds destructive."""
        widget = action.parts[-1].widget if action.parts else action.widget
        if widget is None:
            return "command", action.kind, action.value or "", False
        word = generic(widget.name).partition(" ")[0].lower()
        saying = self._model.routes.pattern(widget.href) if widget.href and not action.parts else word
        place = f"{action.kind} {widget.role} {widget.place}"
        return _sort_of(action), place, f"{action.kind} {saying}", bool(_DESTRUCTIVE.search(widget.name))

    def _add(self, control: str, sort: str, place: str, saying: str, destructive: bool) -> np.void:
        families = [
            self._family_index.setdefault(name, len(self._family_index))
            for name in (sort, f"{sort} in {place}", f"{sort} saying {saying}")
        ]
        index = self.index[control] = len(self.index)
        self._controls = _holding(self._controls, index)
        self._families = _holding(self._families, max(families))
        it: np.void = self._controls[index]
        it["prior"], it["changes"] = _SORTS[sort]
        it["varies"] = {"form": 1, "input": 0.5, "button": 0.15, "gesture": 0.1}.get(sort, 0.03)
        it["caution"], it["earlier"], it["families"] = 0.4 if destructive else 1, -1, families
        return it


def _sort_of(action: Action) -> str:
    widget = action.widget
    if action.parts:
        return "form"
    assert widget
    if action.kind in (Kind.SCROLL, Kind.KEY) and widget.constraints is None:
        return "command"
    if widget.form and (widget.constraints or widget.role in ("checkbox", "radio")):
        return "form field"
    if action.kind in (Kind.TYPE, Kind.SELECT, Kind.UPLOAD):
        return "input"
    if action.kind != Kind.CLICK:
        return "gesture"
    return "link" if widget.role == "link" and widget.href.strip("#") else "button"


def _holding(array: NDArray[np.void], index: int) -> NDArray[np.void]:
    return array if index < len(array) else np.concatenate([array, np.zeros_like(array)])
