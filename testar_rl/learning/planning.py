"""Our default Q-function: an action is worth what it promises, or what it leads to, per step spent."""

from dataclasses import dataclass
from itertools import islice
from random import Random

import numpy as np

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action
from testar_rl.core.widgets import Kind
from testar_rl.learning.base import QFunction
from testar_rl.learning.circumstances import Circumstances, Tried
from testar_rl.learning.navigation import Leg, Navigator
from testar_rl.learning.promise import Indices, Promise, Vector
from testar_rl.model.graph import StateModel
from testar_rl.model.state import State, Transition

_CANDIDATES = 6
"""How many of the most promising controls elsewhere are weighed against those at hand."""
_NOISE = 0.4
_LONGEST_ROUTE = 25


@dataclass
class _Goal:
    control: int
    worth: float
    patience: float


class PlanningQFunction(QFunction):
    jumps = True
    explores = True

    def __init__(self, settings: Settings, model: StateModel, rng: Random) -> None:
        super().__init__(settings, model, rng)
        self._promise = self.shared("promise", lambda: Promise(model))
        self._navigator = self.shared("navigator", lambda: Navigator(model))
        self._claims: dict[QFunction, int] = self.shared("claims", dict)
        self._patterns_known: dict[str, int] = self.shared("patterns known", dict)
        """How many URL patterns had been learned when each state was last seen."""
        self._noise = np.random.default_rng(rng.getrandbits(64))
        self._goal: _Goal | None = None
        self._leg: Leg | None = None
        self._values: dict[str, float] = {}
        self._circumstances = Circumstances(self._promise, self.shared("tried", Tried))

    def begin_sequence(self, state: State) -> None:
        self._navigator.learn_address(state)
        self._promise.controls["misses"] //= 2
        self._goal = None
        self._circumstances = Circumstances(self._promise, self.shared("tried", Tried))

    def values(self, state: State) -> list[float]:
        self._work_on(None)
        jump = next((action for action in state.actions if action.kind == Kind.GOTO and not action.widget), None)
        indices = self._promise.study(state, state.actions)
        self._patterns_known[state.id] = len(self.model.memory["collections"])
        local = self._worths(np.array(indices), self._circumstances.bonuses(state, indices))
        if self._goal and self._goal.control in indices:
            local[indices.index(self._goal.control)] = max(self._goal.worth, local.max() * 1.01)
            self._circumstances.follow_up.clear()
            self._goal = None
        if jump:
            local[state.actions.index(jump)] = 0
            jump.value = state.observation.location
        for action, index in zip(state.actions, indices, strict=True):
            if action.parts and action.control in self._circumstances.follow_up:
                # Mostly, carry the earlier input safely to the end.
                action.en_route = bool(self._promise.controls["tries"][index]) and self.rng.random() < 0.6
        self._leg = self._plan(state, jump, indices, float(local.max()))
        if self._leg and self._goal:
            action = self._leg.action
            action.en_route = True
            if action is jump:
                action.value = self._navigator.address(self._leg.stop)
            local[state.actions.index(action)] = max(self._goal.worth / (1 + self._leg.cost), local.max() * 1.01)
        self._work_on(self._goal.control if self._goal else indices[local.argmax()])
        values = [float(value) for value in local]
        self._values = {action.id: value for action, value in zip(state.actions, values, strict=True)}
        return values

    def _plan(self, state: State, jump: Action | None, at_hand: list[int], best_here: float) -> Leg | None:
        exits = self._navigator.exits(state)

        def route(control: int, limit: float) -> Leg | None:
            places = self._promise.states[control]
            places.pop(state.id, None)
            goals = {*islice(reversed(places), 20), *(stop for stop in exits if stop in places)}
            return self._navigator.route(state, exits, jump, goals, limit)

        if self._goal:
            self._goal.patience -= 1
            if self._goal.patience >= 0 and (leg := route(self._goal.control, _LONGEST_ROUTE)):
                return leg
            self._promise.controls["misses"][self._goal.control] += 1
            self._goal = None

        elsewhere = np.setdiff1d(self._promise.shortlist(), at_hand, assume_unique=True)
        worths = self._worths(elsewhere)
        top = np.argsort(-worths)[:_CANDIDATES]
        best, best_rate = None, best_here
        for control, worth in zip(elsewhere[top].tolist(), worths[top].tolist(), strict=True):
            limit = min(worth / max(best_rate, 1e-9) - 1, _LONGEST_ROUTE)
            if limit <= 1:
                break
            if leg := route(control, limit):
                best, best_rate = leg, worth / (1 + leg.cost)
                self._goal = _Goal(control, worth, patience=2 * leg.cost + 1)
            elif limit > 6:
                self._promise.controls["misses"][control] += 1
        return best

    def update(self, transition: Transition, reward: float, next_action: Action | None) -> None:
        before, action = transition.before, transition.action
        planned = self._leg if self._leg and self._leg.action.id == action.id else None
        if not planned:
            self._goal = None
        self._navigator.learn(transition, planned)
        if planned and self._goal and planned.stop in self._promise.states[self._goal.control]:
            self._check_arrival(planned, self._goal, transition.after)
        self.model.set_q(before.id, action.id, self._values.get(action.id, 0.0))
        if action.control not in self._promise.index:
            self._promise.study(before, [action])
        tried_something_new = action.untried > 0 and not (action.en_route and action.parts)
        self._promise.learn(transition, reward, repeat=not tried_something_new)
        self._circumstances.learn(transition, is_new=tried_something_new)

    def _check_arrival(self, last_leg: Leg, goal: _Goal, reached: State) -> None:
        if any(self._promise.index.get(action.control) == goal.control for action in reached.actions):
            return
        if reached.id == last_leg.stop:
            self._promise.correct(reached.id, reached.actions)
        elif self._patterns_known.get(last_leg.stop) != len(self.model.memory["collections"]):
            self._promise.correct(last_leg.stop, [])  # it has probably been abstracted to another state since

    def _work_on(self, control: int | None) -> None:
        """Keeps other workers away from it."""
        if control is None:
            self._claims.pop(self, None)
        else:
            self._claims[self] = control

    def _worths(self, indices: Indices, extra: Vector | float = 0.0) -> Vector:
        """With such noise, the best of several is drawn with a chance that grows as a power of its bonus."""
        worths = (self._promise.bonuses(indices) + extra) * np.exp(_NOISE * self._noise.gumbel(size=len(indices)))
        for claimed in self._claims.values():
            worths[indices == claimed] *= 0.05
        return worths
