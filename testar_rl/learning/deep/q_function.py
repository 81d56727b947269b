"""Q-values from a network that looks at the screen."""

from random import Random

import numpy as np

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action
from testar_rl.learning.base import QFunction
from testar_rl.learning.deep.brain import Brain
from testar_rl.learning.deep.memory import Experience, Returns
from testar_rl.learning.deep.views import View
from testar_rl.model.graph import StateModel
from testar_rl.model.state import State, Transition


class DeepQFunction(QFunction):
    def __init__(self, settings: Settings, model: StateModel, rng: Random) -> None:
        super().__init__(settings, model, rng)
        self._started = False
        self._returns = Returns(settings.return_steps)
        self._rewards: list[float] = []
        self._values: dict[str, float] = {}

    def begin_sequence(self, state: State) -> None:
        self._brain = self.shared(
            "brain", lambda: Brain(self.settings, self.model, len(state.actions), self.rng.getrandbits(63))
        )
        self._started = True
        self._end_sequence()
        self._view = self._brain.viewer.view(state, None)

    def values(self, state: State) -> list[float]:
        """Only for the latest state, whose frames it holds."""
        values = self._brain.trainer.values(self._view)
        self._values = {action.id: value for action, value in zip(state.actions, values, strict=True)}
        return values

    def update(self, transition: Transition, reward: float, next_action: Action | None) -> None:
        before, action, brain = transition.before, transition.action, self._brain
        if action.id in self._values:
            self.model.set_q(before.id, action.id, self._values[action.id])
        self._values = {}
        view, self._view = self._view, brain.viewer.view(transition.after, self._view)
        if not self.settings.train_network:
            return
        index = next((index for index, it in enumerate(before.actions) if it.id == action.id), len(before.actions))
        if index == len(before.actions):  # the protocol made it up
            view = View(view.frames, np.concatenate([view.actions, brain.viewer.describe(before, [action])]))
        discount = 0.0 if transition.terminal else self.settings.gamma
        brain.unsent += self._returns.add(Experience(view, index, reward, discount, self._view))
        self._rewards.append(reward)
        brain.count_step()

    def save(self) -> None:
        if self._started:
            self._brain.save()

    def finish(self) -> None:
        if self._started:
            self._brain.trainer.wait()
            self._end_sequence()
        self.save()

    def _end_sequence(self) -> None:
        self._brain.unsent += self._returns.drain()
        if self._rewards:
            self._brain.count_episode(sum(self._rewards))
            self._rewards.clear()
