"""TESTAR's two Q-functions."""

from testar_rl.core.actions import Action
from testar_rl.learning.base import QFunction
from testar_rl.model.state import Transition


class QlearningFunction(QFunction):
    def update(self, transition: Transition, reward: float, next_action: Action | None) -> None:
        self.move_towards(transition, reward, 0.0 if transition.terminal else max(self.values(transition.after)))


class SarsaQFunction(QFunction):
    on_policy = True

    def update(self, transition: Transition, reward: float, next_action: Action | None) -> None:
        self.move_towards(transition, reward, self.value(transition.after, next_action) if next_action else 0.0)
