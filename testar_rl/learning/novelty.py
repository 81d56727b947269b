"""Our default reward: how much of what a step showed is new to this run."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from math import log1p

from testar_rl.core.actions import Effects
from testar_rl.learning.base import RewardFunction
from testar_rl.model.looks import generic
from testar_rl.model.state import State, Transition

_MESSAGES = ("alert", "status")


class NoveltyRewardFunction(RewardFunction):
    """Between 0 and 1. It counts states, controls, requests, messages and faults."""

    @cached_property
    def _seen(self) -> set[Hashable]:
        return self.shared("seen", set)

    def reward(self, transition: Transition) -> float:
        if not self._seen:
            self._score_screen(transition.before)
        faults = self._count_new(fault.id for fault in transition.faults)
        return min(self._score_screen(transition.after) + self._score_requests(transition.effects) + faults, 1.0)

    def _score_requests(self, effects: Effects) -> float:
        requests = [(it.method, self.model.routes.path(it.location), it.status) for it in effects.requests]
        writes = self._count_new(request for request in requests if request[0] != "GET")
        return 0.6 * log1p(writes) + 0.1 * log1p(self._count_new(requests))

    def _score_screen(self, state: State) -> float:
        """Links count by where they lead and rows by their kind, so that a thousand like ones count as one."""
        if state.observation.identity is not None:
            return self._count_new([state.id])
        path = self.model.routes.path
        usable = [widget for widget in state.widgets if widget.abilities and not widget.blocked]
        controls = (
            (it.role, it.place if it.row else generic(it.name or it.key)) for it in usable if not it.destination
        )
        messages = (generic(widget.name) for widget in state.widgets if widget.role in _MESSAGES)
        return (
            0.01 * self._count_new([state.id])
            + 0.08 * self._count_new([("page", path(state.observation.location))])
            + 0.22 * log1p(self._count_new(controls))
            + 0.08 * log1p(self._count_new(path(it.destination) for it in usable if it.destination))
            + 0.15 * log1p(self._count_new(messages))
        )

    def _count_new(self, things: Iterable[Hashable]) -> int:
        known = len(self._seen)
        self._seen.update(things)
        return len(self._seen) - known
