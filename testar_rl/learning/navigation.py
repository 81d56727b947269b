"""The cheapest way through the model to a set of states, on foot or by URL."""

from collections import Counter
from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

from testar_rl.core.actions import Action
from testar_rl.core.widgets import Kind
from testar_rl.model.graph import StateModel
from testar_rl.model.state import State, Transition

_JUMP_COST = 1.2
"""A little more than a click, because loading a page may lose what the app holds in memory."""
_RELOAD_COST = 2.2
_MOST_EDGES = 600
"""Bounds one search, so that its time does not grow with the model."""


class Leg(NamedTuple):
    """The first step of a route."""

    cost: float
    """Of the whole route, in steps."""
    action: Action
    stop: str
    """The state that the step should lead to."""


class Navigator:
    def __init__(self, model: StateModel) -> None:
        self._model = model
        self._addresses: dict[str, str] = model.memory["addresses"]
        self._failures: Counter[tuple[str, str]] = Counter()
        self._stray_jumps = 0.0
        """How many have failed lately. All do while, say, a dialog stays open from page to page."""
        self._leads_to: dict[str, tuple[str, int]] = {}
        """Where each control last led, and how often running."""

    def learn_address(self, state: State) -> None:
        """For a state that is what its location shows when loaded."""
        if state.observation.addressable and self._addresses.get(state.id) != state.observation.location:
            self._model.remember("addresses", state.id, state.observation.location)

    def learn(self, transition: Transition, planned: Leg | None) -> None:
        before, action, after = transition.before, transition.action, transition.after
        loaded = action.kind == Kind.GOTO or after.observation.location != before.observation.location
        if loaded and not transition.faults:
            self.learn_address(after)
        last, run = self._leads_to.get(action.control, ("", 0))
        self._leads_to[action.control] = (after.id, run + 1 if last == after.id else int(not last))
        strayed = bool(planned and planned.stop != after.id)
        self._stray_jumps = (self._stray_jumps + 1) * strayed if action.kind == Kind.GOTO else self._stray_jumps * 0.7
        if planned and strayed:
            self._failures[action.id, planned.stop] += 1
        elif planned:
            self._failures.pop((action.id, planned.stop), None)

    def exits(self, state: State) -> dict[str, Leg]:
        """The states that are one step away, going by what each control did anywhere."""
        legs: dict[str, Leg] = {}
        offered = {action.id: action for action in state.actions if action.kind not in (Kind.GOTO, Kind.BACK)}
        records = self._model.actions[state.id]

        def consider(action: Action, stop: str, cost: float) -> None:
            cost *= 1 + self._failures[action.id, stop] ** 2
            if stop != state.id and (stop not in legs or cost < legs[stop].cost):
                legs[stop] = Leg(cost, action, stop)

        for _, stop, action_id, edge in self._model.graph.out_edges(state.id, keys=True, data=True):
            if action_id in offered:
                consider(offered[action_id], stop, self._cost(state.id, action_id, edge["count"]))
        for action in offered.values():
            stop, run = self._leads_to.get(action.control, ("", 0))
            if run and not records[action.id].count:
                consider(action, stop, 1 + 1 / (run + 1))
        return legs

    def route(
        self, start: State, exits: dict[str, Leg], jump: Action | None, goals: Iterable[str], limit: float
    ) -> Leg | None:
        """Backs costs up from the goals, cheapest first, until a state is met that one step leads to."""
        queue = [(0.0, goal) for goal in sorted(goals)]
        costs = {goal: 0.0 for _, goal in queue}
        best, edges = None, 0
        while queue:
            cost, state = heappop(queue)
            if cost + 1 >= limit:
                break
            if cost > costs[state]:
                continue
            legs = [exits[state]] if state in exits else []
            if jump and (address := self._addresses.get(state)):
                price = _RELOAD_COST if address == start.observation.location else _JUMP_COST
                legs.append(Leg(price * (1 + self._failures[jump.id, state] ** 2 + self._stray_jumps**2), jump, state))
            for leg in legs:
                if cost + leg.cost < limit:
                    limit = cost + leg.cost
                    best = leg._replace(cost=limit)
            if cost + 2 >= limit or edges > _MOST_EDGES:
                continue
            for source, _, action_id, edge in islice(self._model.graph.in_edges(state, keys=True, data=True), 100):
                edges += 1
                if self._model.actions[source][action_id].kind in (Kind.GOTO, Kind.BACK):
                    continue
                total = cost + self._cost(source, action_id, edge["count"]) * (
                    1 + self._failures[action_id, state] ** 2
                )
                if total < costs.get(source, limit):
                    costs[source] = total
                    heappush(queue, (total, source))
        return best

    def address(self, state_id: str) -> str | None:
        return self._addresses.get(state_id)

    def _cost(self, source: str, action_id: str, count: int) -> float:
        """The tries expected until the action leads where it has led `count` times."""
        record = self._model.actions[source][action_id]
        return 1.2 if record.kind == Kind.FORM else (record.count / count) ** 0.5  # a form can be given good values
