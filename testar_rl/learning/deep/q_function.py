"""Q-values from a network that looks at the screen."""

from importlib.util import find_spec
from io import BytesIO
from random import Random
from zipfile import BadZipFile

import numpy as np

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action
from testar_rl.core.errors import SetupError
from testar_rl.learning.base import QFunction
from testar_rl.learning.deep.curves import Curves
from testar_rl.learning.deep.memory import Experience, Returns
from testar_rl.learning.deep.views import View, Viewer
from testar_rl.model.graph import StateModel
from testar_rl.model.state import State, Transition

WEIGHTS = "weights.npz"
_SPARE_SORTS = 96
"""Room for the sorts of action that the first state does not offer."""


class DeepQFunction(QFunction):
    def __init__(self, settings: Settings, model: StateModel, rng: Random) -> None:
        super().__init__(settings, model, rng)
        self._started = False
        self._curves = Curves(model)
        self._returns = Returns(settings.return_steps)
        self._unsent: list[Experience] = []
        self._steps = 0
        self._rewards: list[float] = []
        self._values: dict[str, float] = {}

    def begin_sequence(self, state: State) -> None:
        if not self._started:
            self._start(state)
        self._end_sequence()
        self._view = self._viewer.view(state, None)

    def values(self, state: State) -> list[float]:
        """Only for the latest state, whose frames it holds."""
        values = self._trainer.values(self._view)
        self._values = {action.id: value for action, value in zip(state.actions, values, strict=True)}
        return values

    def update(self, transition: Transition, reward: float, next_action: Action | None) -> None:
        before, action = transition.before, transition.action
        if action.id in self._values:
            self.model.set_q(before.id, action.id, self._values[action.id])
        self._values = {}
        view, self._view = self._view, self._viewer.view(transition.after, self._view)
        if not self.settings.train_network:
            return
        index = next((index for index, it in enumerate(before.actions) if it.id == action.id), len(before.actions))
        if index == len(before.actions):  # the protocol made it up
            view = View(view.frames, np.concatenate([view.actions, self._viewer.describe(before, [action])]))
        discount = 0.0 if transition.terminal else self.settings.gamma
        self._unsent += self._returns.add(Experience(view, index, reward, discount, self._view))
        self._rewards.append(reward)
        self._steps += 1
        if self._steps % self.settings.train_every == 0:
            self._trainer.exchange(self._unsent, self._steps)
            self._unsent = []

    def save(self) -> None:
        if self._started and self._trainer.trained:
            file = BytesIO()
            np.savez(file, sorts=list(self._viewer.sorts), allow_pickle=False, **self._trainer.weights())
            self.model.attach(WEIGHTS, file.getvalue())
            self._curves.save()

    def finish(self) -> None:
        if self._started:
            self._trainer.close()
            self._end_sequence()
        self.save()

    def _end_sequence(self) -> None:
        self._unsent += self._returns.drain()
        if self._rewards:
            self._curves.add(sum(self._rewards), self._trainer.losses)
            self._rewards.clear()
            self._trainer.losses.clear()

    def _start(self, state: State) -> None:
        if not find_spec("torch"):
            raise SetupError("DeepQFunction needs PyTorch: pip install 'testar-rl[deep]'")
        from testar_rl.learning.deep.trainer import Trainer

        stored = self.model.attachments.get(WEIGHTS)
        if not stored and not self.settings.train_network:
            raise SetupError("TrainNetwork is false, but there are no weights to play. Give a trained --model.")
        try:
            weights = dict(np.load(BytesIO(stored), allow_pickle=False)) if stored else {}
            sorts = weights.pop("sorts").tolist() if stored else []
            room = len(weights["advantages.weight"]) if stored else len(state.actions) + _SPARE_SORTS
        except (ValueError, KeyError, OSError, EOFError, BadZipFile) as error:
            raise SetupError(f"The weights in the model are damaged: {error}.") from None
        self._viewer = Viewer(self.settings, sorts, room)
        self._trainer = Trainer(self.settings, room, self.rng.getrandbits(63))
        if stored:
            try:
                self._trainer.load(weights)
            except RuntimeError:
                raise SetupError(
                    "The model's weights are for a network of another shape. Give the frame, convolution and "
                    "HiddenUnits settings that it was trained with, or another model file."
                ) from None
        self._started = True
