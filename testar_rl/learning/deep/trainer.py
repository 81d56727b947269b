"""Double DQN on a thread of its own.

The acting thread has its own copy of the network, and meets the learning thread only in `exchange`. It does so after
fixed numbers of steps, so a seed repeats a run whichever thread is the faster.
"""

from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from copy import deepcopy

import numpy as np
import torch
from numpy.typing import NDArray

from testar_rl.config.schema import Settings
from testar_rl.core.errors import SetupError
from testar_rl.learning.deep.memory import Experience, Memory
from testar_rl.learning.deep.network import Batch, Network
from testar_rl.learning.deep.views import View

_CALIBRATION_SIZE = 256


class Trainer:
    def __init__(self, settings: Settings, sorts: int, seed: int) -> None:
        self.losses: list[float] = []
        """Of the updates that have finished, until the caller clears it."""
        self.trained = False
        """Whether this run has changed the weights that it acts on."""
        self._settings = settings
        self._device = _device(settings)
        torch.set_num_threads(settings.torch_threads)
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            self._online = Network(settings, sorts).to(self._device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self._acting, self._target = deepcopy(self._online), deepcopy(self._online)
        self._tensors = {it: list(it.state_dict().values()) for it in (self._online, self._acting, self._target)}
        self._optimiser = torch.optim.Adam(self._online.parameters(), settings.learning_rate, fused=True)
        self._memory = Memory(settings, seed)
        self._calibrated = False
        self._target_step = 0
        self._thread = ThreadPoolExecutor(1, "learner", torch.set_num_threads, (settings.torch_threads,))
        self._update: Future[float] | None = None

    def values(self, view: View) -> list[float]:
        with torch.inference_mode():
            outputs = self._acting(Batch.of([view], self._device))[0].tolist()
        if not np.isfinite(outputs).all():
            raise SetupError("The network's values have overflowed. Lower LearningRate, or raise ValueScale.")
        return [self._settings.default_value + self._settings.value_scale * output for output in outputs]

    def exchange(self, experiences: list[Experience], step: int) -> None:
        """Takes the result of the last update, and starts the next."""
        self.wait()
        for experience in experiences:
            self._memory.add(experience)
        if step >= self._settings.warm_up_steps and self._memory.experiences:
            self._update = self._thread.submit(self._learn, step)

    def weights(self) -> dict[str, NDArray[np.float32]]:
        """Those that it acts on, which the learning thread does not touch."""
        return {name: tensor.cpu().numpy() for name, tensor in self._acting.state_dict().items()}

    def load(self, weights: Mapping[str, NDArray[np.float32]]) -> None:
        try:
            for network in self._tensors:
                network.load_state_dict({name: torch.from_numpy(array) for name, array in weights.items()})
        except RuntimeError:
            raise SetupError(
                "The model's weights are for a network of another shape. Give the frame, convolution and "
                "HiddenUnits settings that it was trained with, or another model file."
            ) from None
        self._calibrated = True

    def wait(self) -> None:
        """For the update in progress."""
        if update := self._update:
            self._update = None
            self.losses.append(update.result())
            self._copy_to(self._acting)
            self.trained = True

    def _copy_to(self, network: Network) -> None:
        for copy, original in zip(self._tensors[network], self._tensors[self._online], strict=True):
            copy.copy_(original)

    def _learn(self, step: int) -> float:
        settings = self._settings
        if not self._calibrated:
            views = [experience.before for experience in self._memory.experiences[-_CALIBRATION_SIZE:]]
            self._online.calibrate(Batch.of(views, self._device).frames)
        if not self._calibrated or step >= self._target_step + settings.target_update_steps:
            self._copy_to(self._target)
            self._target_step, self._calibrated = step, True
        beta = settings.priority_beta + (1 - settings.priority_beta) * min(step / settings.priority_beta_steps, 1)
        sample = self._memory.sample(settings.batch_size, beta)
        errors = self.errors(sample.experiences)
        loss = (errors.new_tensor(sample.weights) * errors.square()).mean()
        self._optimiser.zero_grad()
        torch.autograd.backward(loss)
        self._optimiser.step()
        self._memory.prioritise(sample.places, errors.detach().cpu().numpy())
        return loss.item()

    def errors(self, experiences: list[Experience]) -> torch.Tensor:
        """In the network's own units. The online network picks the next action, and the target network values it."""
        befores, actions, rewards, discounts, afters = zip(*experiences, strict=True)
        after = Batch.of(afters, self._device)
        reward, discount = after.frames.new_tensor([rewards, discounts])
        with torch.no_grad():
            following = self._target(after).gather(1, self._online(after).argmax(1, keepdim=True))[:, 0]
            earned = (reward - (1 - discount) * self._settings.default_value) / self._settings.value_scale
            targets = earned + discount * following.masked_fill(discount == 0, 0)
        values: torch.Tensor = self._online(Batch.of(befores, self._device))[range(len(actions)), actions]
        return values.sub(targets)


def _device(settings: Settings) -> torch.device:
    if settings.device == "cpu" or (settings.device == "auto" and not torch.cuda.is_available()):
        return torch.device("cpu")
    if not torch.cuda.is_available():
        raise SetupError("Device is cuda, but PyTorch finds no CUDA device here.")
    torch.backends.cudnn.deterministic = True
    return torch.device("cuda")
