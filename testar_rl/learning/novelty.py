"""Our default reward: how much of what a step showed is new to this run."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from math import log1p

from testar_rl.core.actions import Action
from testar_rl.learning.base import RewardFunction
from testar_rl.model.looks import generic
from testar_rl.model.state import State, Transition

_MESSAGES = ("alert", "status")


class NoveltyRewardFunction(RewardFunction):
    """Between 0 and 1. It counts states, controls, requests, messages, code and faults."""

    @cached_property
    def _seen(self) -> set[Hashable]:
        return self.shared("seen", set)

    def reward(self, transition: Transition) -> float:
        if not self._seen:
            self._score(transition.before)
        effects, pattern = transition.effects, self.model.routes.pattern
        score = (
            self._score(transition.after)
            + 0.3 * log1p(self._count_new((it.method, pattern(it.location), it.status) for it in effects.requests))
            + 0.1 * log1p(effects.new_code)
            + self._count_new(fault.id for fault in transition.faults)
        )
        return min(score, 1.0)

    def _score(self, state: State) -> float:
        """Links count by where they lead, so that a thousand to like pages count as one."""
        if state.observation.identity is not None:
            return self._count_new([state.id])
        links = [action for action in state.actions if _is_link(action)]
        others = [action for action in state.actions if not _is_link(action)]
        targets = (self.model.routes.pattern(link.widget.href) for link in links if link.widget)
        messages = (generic(widget.name) for widget in state.widgets if widget.role in _MESSAGES)
        return (
            0.01 * self._count_new([state.id])
            + 0.25 * log1p(self._count_new(action.control for action in others))
            + 0.1 * log1p(self._count_new(targets))
            + 0.02 * log1p(self._count_new(link.control for link in links))
            + 0.15 * log1p(self._count_new(messages))
        )

    def _count_new(self, things: Iterable[Hashable]) -> int:
        known = len(self._seen)
        self._seen.update(things)
        return len(self._seen) - known


def _is_link(action: Action) -> bool:
    return bool(action.widget and action.widget.role == "link" and action.widget.href)
