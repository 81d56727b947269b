"""Our default reward: how much of what a step showed is new to this run."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from math import log1p

from testar_rl.core.actions import Action
from testar_rl.learning.base import RewardFunction
from testar_rl.model.looks import generic
from testar_rl.model.state import Transition

_MESSAGES = ("alert", "status")


class NoveltyRewardFunction(RewardFunction):
    """Between 0 and 1. It counts states, controls, requests, messages, code and faults."""

    @cached_property
    def _seen(self) -> set[Hashable]:
        return self.shared("seen", set)

    def reward(self, transition: Transition) -> float:
        before, after, effects = transition.before, transition.after, transition.effects
        self._count_new(action.control for action in before.actions)
        self._count_new([before.id])
        pattern = self.model.routes.pattern
        requests = {(it.method, pattern(it.location), it.status) for it in effects.requests}
        alerts = () if after.observation.ended else (generic(it.name) for it in after.widgets if it.role in _MESSAGES)
        score = (
            0.05 * self._count_new([after.id])
            + 0.25 * log1p(self._count_new(action.control for action in after.actions if not _is_link(action)))
            + 0.05 * log1p(self._count_new(action.control for action in after.actions))
            + 0.3 * log1p(self._count_new(requests))
            + 0.2 * log1p(self._count_new(alerts))
            + 0.1 * log1p(effects.new_code)
            + self._count_new(fault.id for fault in transition.faults)
        )
        return min(score, 1.0)

    def _count_new(self, things: Iterable[Hashable]) -> int:
        known = len(self._seen)
        self._seen.update(things)
        return len(self._seen) - known


def _is_link(action: Action) -> bool:
    return bool(action.widget and action.widget.role == "link" and action.widget.href)
