"""TESTAR's five policies."""

from functools import cached_property
from math import exp

from testar_rl.core.actions import Action
from testar_rl.learning.base import Policy
from testar_rl.model.state import State

LOWEST_TEMPERATURE = 1e-3


class GreedyPolicy(Policy):
    def select(self, state: State, values: list[float]) -> Action:
        best = max(values)
        return self.rng.choice([action for action, value in zip(state.actions, values, strict=True) if value == best])


class _EpsilonPolicy(GreedyPolicy):
    _sequences = 0

    def begin_sequence(self) -> None:
        self._sequences += 1

    @property
    def epsilon(self) -> float:
        first, last, decay = self.settings.epsilon, self.settings.final_epsilon, self.settings.epsilon_decay
        return last + (first - last) * exp(-max(self._sequences - 1, 0) / decay) if decay else first


class EpsilonGreedyPolicy(_EpsilonPolicy):
    def select(self, state: State, values: list[float]) -> Action:
        if self.rng.random() < self.epsilon:
            return self.rng.choice(state.actions)
        return super().select(state, values)


class OptimisticQValuesInitializationPolicy(GreedyPolicy):
    def select(self, state: State, values: list[float]) -> Action:
        records = self.model.actions[state.id]
        hopes = [
            value if records[action.id].count else self.settings.max_q_value
            for action, value in zip(state.actions, values, strict=True)
        ]
        return super().select(state, hopes)


class BoltzmannDistributedExplorationPolicy(GreedyPolicy):
    @cached_property
    def temperature(self) -> float:
        return self.settings.temperature

    def select(self, state: State, values: list[float]) -> Action:
        action = (
            self.rng.choices(state.actions, self.weights(values))[0]
            if self._explores()
            else super().select(state, values)
        )
        self.temperature = max(self.temperature * (1 - self.settings.decay_rate), LOWEST_TEMPERATURE)
        return action

    def weights(self, values: list[float]) -> list[float]:
        best = max(values)  # subtracted so that exp cannot overflow
        return [exp((value - best) / self.temperature) for value in values]

    def _explores(self) -> bool:
        return True


class EpsilonGreedyAndBoltzmannDistributedExplorationPolicy(BoltzmannDistributedExplorationPolicy, _EpsilonPolicy):
    def _explores(self) -> bool:
        return self.rng.random() < self.epsilon
