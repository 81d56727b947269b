"""The reward that a game gives."""

from testar_rl.learning.base import RewardFunction
from testar_rl.model.state import Transition


class EnvironmentRewardFunction(RewardFunction):
    """DefaultReward stands in where the app gives none, as when the game raised an exception."""

    def reward(self, transition: Transition) -> float:
        reward = transition.effects.reward
        return self.settings.default_reward if reward is None else reward
