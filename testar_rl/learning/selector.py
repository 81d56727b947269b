"""Ties a policy, a reward and a Q-function together."""

from dataclasses import dataclass
from random import Random

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action
from testar_rl.learning.base import Policy, QFunction, RewardFunction
from testar_rl.learning.baselines import RandomPolicy, UnvisitedPolicy
from testar_rl.learning.factories import POLICIES, Q_FUNCTIONS, REWARDS, FindClass
from testar_rl.model.graph import StateModel
from testar_rl.model.state import State, Transition


@dataclass
class Selector:
    policy: Policy
    reward_function: RewardFunction
    q_function: QFunction | None
    _pending: tuple[Transition, float] | None = None

    @classmethod
    def create(cls, settings: Settings, model: StateModel, rng: Random, find_class: FindClass) -> "Selector":
        context = (settings, model, rng)
        reward = REWARDS.resolve(settings.reward_function or "NoveltyRewardFunction", find_class)(*context)
        if not _learns(settings):
            baseline = UnvisitedPolicy if settings.action_selection_algorithm == "unvisited" else RandomPolicy
            return cls(baseline(*context), reward, None)
        q_function = Q_FUNCTIONS.resolve(settings.q_function or _default_q_function(settings), find_class)(*context)
        fallback = "GreedyPolicy" if q_function.explores else "EpsilonGreedyPolicy"
        return cls(POLICIES.resolve(settings.policy or fallback, find_class)(*context), reward, q_function)

    @property
    def jumps(self) -> bool:
        return bool(self.q_function and self.q_function.jumps)

    def begin_sequence(self, state: State) -> None:
        self.policy.begin_sequence()
        if self.q_function:
            self.q_function.begin_sequence(state)

    def select(self, state: State) -> Action:
        values = self.q_function.values(state) if self.q_function else [0.0] * len(state.actions)
        return self.policy.select(state, values)

    def commit(self, action: Action | None) -> None:
        """Tells of the action that is really taken next, whoever chose it."""
        if self._pending and self.q_function:
            self.q_function.update(*self._pending, action)
            self._pending = None

    def learn(self, transition: Transition) -> float:
        reward = float(self.reward_function.reward(transition))
        self._pending = (transition, reward) if self.q_function else None
        if self.q_function and (transition.terminal or not self.q_function.on_policy):
            self.commit(None)
        return reward

    def end_sequence(self) -> None:
        """A sequence that is cut short bootstraps from the action that would have come next."""
        if self._pending:
            self.commit(self.select(self._pending[0].after))

    def __str__(self) -> str:
        parts = (self.policy, self.reward_function, self.q_function) if self.q_function else (self.policy,)
        return ", ".join(type(part).__name__ for part in parts)


def _default_q_function(settings: Settings) -> str:
    """A game offers the same moves everywhere, so what a control promises tells nothing there."""
    if settings.sut_connector != "GYMNASIUM":
        return "PlanningQFunction"
    return "QlearningFunction" if settings.reward_function else "FrontierQFunction"


def _learns(settings: Settings) -> bool:
    if settings.state_model_reinforcement_learning_enabled is not None:
        return settings.state_model_reinforcement_learning_enabled
    return bool(
        settings.policy or settings.reward_function or settings.q_function or not settings.action_selection_algorithm
    )
