"""The one network of a run, which all of its workers feed, and its place in the model."""

from importlib.util import find_spec
from io import BytesIO
from zipfile import BadZipFile

import numpy as np

from testar_rl.config.schema import Settings
from testar_rl.core.errors import SetupError
from testar_rl.learning.deep.curves import Curves
from testar_rl.learning.deep.memory import Experience
from testar_rl.learning.deep.views import Viewer
from testar_rl.model.graph import StateModel

WEIGHTS = "weights.npz"
_SPARE_SORTS = 96
"""Room for the sorts of action that the first state does not offer."""


class Brain:
    def __init__(self, settings: Settings, model: StateModel, first_actions: int, seed: int) -> None:
        if not find_spec("torch"):
            raise SetupError("DeepQFunction needs PyTorch: pip install 'testar-rl[deep]'")
        from testar_rl.learning.deep.trainer import Trainer

        stored = model.attachments.get(WEIGHTS)
        if not stored and not settings.train_network:
            raise SetupError("TrainNetwork is false, but there are no weights to play. Give a trained --model.")
        try:
            weights = dict(np.load(BytesIO(stored), allow_pickle=False)) if stored else {}
            sorts = weights.pop("sorts").tolist() if stored else []
            room = len(weights["advantages.weight"]) if stored else first_actions + _SPARE_SORTS
        except (ValueError, KeyError, OSError, EOFError, BadZipFile) as error:
            raise SetupError(f"The weights in the model are damaged: {error}.") from None
        self.viewer = Viewer(settings, sorts, room)
        self.trainer = Trainer(settings, room, seed)
        if stored:
            self.trainer.load(weights)
        self.unsent: list[Experience] = []
        """For the trainer's memory, which may be touched only between updates."""
        self._model = model
        self._curves = Curves(model)
        self._train_every = settings.train_every
        self._steps = 0

    def count_step(self) -> None:
        self._steps += 1
        if self._steps % self._train_every == 0:
            self.trainer.exchange(self.unsent, self._steps)
            self.unsent = []

    def count_episode(self, reward: float) -> None:
        self._curves.add(reward, self.trainer.losses)
        self.trainer.losses.clear()

    def save(self) -> None:
        if self.trainer.trained:
            file = BytesIO()
            np.savez(file, sorts=list(self.viewer.sorts), **self.trainer.weights())  # type: ignore[arg-type]
            self._model.attach(WEIGHTS, file.getvalue())
            self._curves.save()
