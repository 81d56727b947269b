"""Our default Q-function: an action is worth what it promises, or what it leads to, per step spent."""

from dataclasses import dataclass
from random import Random

import numpy as np

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action
from testar_rl.core.widgets import Kind
from testar_rl.learning.base import QFunction
from testar_rl.learning.circumstances import Circumstances, Experience
from testar_rl.learning.expectations import Vector
from testar_rl.learning.navigation import Leg, Navigator
from testar_rl.learning.promise import Indices, Promise
from testar_rl.learning.traits import is_in_pop_up
from testar_rl.model.graph import StateModel
from testar_rl.model.state import State, Transition

_CANDIDATES = 8
"""How many of the most promising controls elsewhere are weighed against those at hand."""
_LONGEST_ROUTE = 25
_FLEETING = 2
"""How much more an untried control is worth while the dialog or menu that holds it happens to be open."""
_MENDING = 0.5
"""What it is worth to get a refused form through."""
_CARRYING = 0.6
"""The chance that a wizard's later step gets safe values, which carry the earlier input to the end."""
_PERSISTENCE = 2
"""A goal is given up only for something at hand that is so many times better."""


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
        self._promise = self.shared("promise", lambda: Promise(model, rng))
        self._navigator = self.shared("navigator", lambda: Navigator(model, self._promise))
        self._claims: dict[QFunction, int] = self.shared("claims", dict)
        self._goal: _Goal | None = None
        self._leg: Leg | None = None
        self._planned: Action | None = None
        self._values: dict[str, float] = {}
        self._circumstances = Circumstances(self._promise, self.shared("experience", Experience), rng)

    def begin_sequence(self, state: State) -> None:
        self._navigator.addresses.study(state, self._promise.study(state, state.actions), is_loaded=True)
        self._promise.controls["misses"] //= 2
        self._goal = None
        self._circumstances = Circumstances(self._promise, self.shared("experience", Experience), self.rng)

    def values(self, state: State) -> list[float]:
        self._claims.pop(self, None)
        indices = self._promise.study(state, state.actions)
        values = self._at_hand(state, indices)
        if self._goal and self._goal.control in indices:
            position = indices.index(self._goal.control)
            values[position] = max(values[position], self._goal.worth) * _PERSISTENCE
            state.actions[position].en_route, self._goal = False, None
        self._leg, self._planned = self._plan(state, set(indices), float(values.max())), None
        if self._leg and self._goal:
            position = self._aim(self._leg, state, indices)
            self._planned = state.actions[position]
            values[position] = max(self._goal.worth / (1 + self._leg.cost), values.max() * 1.01)
        self._claims[self] = self._goal.control if self._goal else indices[values.argmax()]
        self._values = {action.id: float(value) for action, value in zip(state.actions, values, strict=True)}
        return [self._values[action.id] for action in state.actions]

    def _at_hand(self, state: State, indices: list[int]) -> Vector:
        values = self._worths(np.array(indices)) + self._circumstances.urges(indices)
        tries = self._promise.controls["tries"]
        for position, (action, index) in enumerate(zip(state.actions, indices, strict=True)):
            if action.kind == Kind.GOTO and action.value is None:
                values[position] = 0
            elif not tries[index] and action.subject and is_in_pop_up(action.subject):
                values[position] *= _FLEETING
            elif action.mendable:
                values[position] += _MENDING
            elif action.parts and index in self._circumstances.follow_up:
                action.en_route = bool(tries[index]) and self.rng.random() < _CARRYING
        return values

    def _aim(self, leg: Leg, state: State, indices: list[int]) -> int:
        """Readies the action that takes the leg, and gives its position. The jump is the last on offer."""
        position = -1 if leg.address or leg.control is None else indices.index(leg.control)
        action = state.actions[position]
        action.en_route, action.value = True, leg.address or action.value
        action.stands_for = leg.stands_for or action.stands_for
        return position

    def _plan(self, state: State, at_hand: set[int], best_here: float) -> Leg | None:
        misses = self._promise.controls["misses"]
        usable = at_hand - self._navigator.idle_exits(state)
        if goal := self._goal:
            goal.patience -= 1
            leg = self._navigator.route(state, usable, goal.control, goal.patience)
            if leg and _PERSISTENCE * goal.worth / (1 + leg.cost) > best_here:
                return leg
            misses[goal.control] += not leg
            self._goal = None

        candidates = {*self._promise.shortlist().tolist(), *self._circumstances.stirred} - at_hand
        elsewhere = np.fromiter(candidates, np.intp)
        worths = self._worths(elsewhere)
        top = np.argsort(-worths)[:_CANDIDATES]
        best, best_rate = None, best_here
        for control, worth in zip(elsewhere[top].tolist(), worths[top].tolist(), strict=True):
            limit = min(worth / max(best_rate, 1e-9) - 1, _LONGEST_ROUTE)
            if limit <= 0:
                break
            if leg := self._navigator.route(state, usable, control, limit):
                best, best_rate = leg, worth / (1 + leg.cost)
                self._goal = _Goal(control, worth, patience=1.5 * leg.cost + 3)
            elif limit > 6:
                misses[control] += 0.5
        return best

    def update(self, transition: Transition, reward: float, next_action: Action | None) -> None:
        before, action, after = transition.before, transition.action, transition.after
        self.model.set_q(*action.stands_for or (before.id, action.id), self._values.get(action.id, 0.0))
        promise, navigator = self._promise, self._navigator
        leg = self._leg if self._planned and self._planned.id == action.id else None
        index = promise.study(before, [action])[0]
        is_new = action.untried > 0 and not (action.en_route and action.parts)
        if leg and leg.address and leg.control is not None:
            index, is_new = self._followed_link(leg.control, transition, index)
        promise.learn(index, transition, reward, is_new=is_new)

        offered = promise.study(after, after.actions)
        offers = {promise.index[it.control] for it in before.actions if it.control in promise.index}, set(offered)
        is_loaded = action.kind == Kind.GOTO or after.observation.location != before.observation.location
        navigator.addresses.study(after, offered, is_loaded=is_loaded and not transition.faults)
        navigator.addresses.learn(index, transition)
        if action.kind != Kind.BACK and (action.kind != Kind.GOTO or promise.names[index] != action.control):
            navigator.learn(index, *offers)
        navigator.note_step(index, transition)
        if leg and leg.brings is not None and leg.brings not in offers[1]:
            navigator.fail(leg, offers[1])
        if not leg or leg.brings is None:
            self._goal = None
        self._circumstances.learn(index, transition, offers, is_new=is_new)

    def _followed_link(self, link: int, jump: Transition, jump_index: int) -> tuple[int, bool]:
        """A jump to where a link leads counts as a try of that link, unless the app turned it away."""
        was_refused = any(request.status in (400, 403, 404, 405) for request in jump.effects.requests)
        if was_refused:
            self._navigator.addresses.distrust_link(link)
            self._promise.controls["misses"][link] += 1
            return jump_index, False
        return link, self._promise.controls["untried"][link] > 0

    def _worths(self, indices: Indices) -> Vector:
        worths = self._promise.bonuses(indices, self._circumstances.stirs(indices))
        first_marks = self._promise.controls["marks"][:, 0]
        for claimed in self._claims.values():  # by other workers, who will find out about its likes too
            worths[first_marks[indices] == first_marks[claimed]] *= 0.05
        return worths
