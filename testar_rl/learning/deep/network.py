"""Convolutions and a dueling head that scores any number of actions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from testar_rl.config.schema import Settings
from testar_rl.learning.deep.views import NO_PLACE, View

_LOCAL_LAYER = 1
"""The convolution whose output describes a widget: fine enough to tell it from its neighbours."""
_LEAST_SPREAD = 1.0
"""In grey levels."""


class Batch(NamedTuple):
    frames: Tensor
    actions: Tensor
    """Padded to the most actions of any view."""
    offered: Tensor
    """False for the padding."""

    @classmethod
    def of(cls, views: Sequence[View], device: torch.device) -> "Batch":
        counts = np.array([len(view.actions) for view in views])
        offered = np.arange(max(counts.max(), 1)) < counts[:, None]
        actions = np.full((*offered.shape, 3), (0, NO_PLACE, NO_PLACE), np.float32)
        actions[offered] = np.concatenate([view.actions for view in views])
        frames = np.array([view.frames for view in views], np.float32)
        return cls(*(torch.from_numpy(array).to(device) for array in (frames, actions, offered)))


class Network(nn.Module):
    centre: Tensor
    spread: Tensor

    def __init__(self, settings: Settings, sorts: int) -> None:
        super().__init__()
        self._differences = settings.frame_differences
        shape = (settings.frame_stack, settings.frame_height, settings.frame_width)
        self.register_buffer("centre", torch.zeros(shape))
        self.register_buffer("spread", torch.full((settings.frame_stack, 1, 1), 255.0))
        channels, kernel = settings.convolution_channels, settings.kernel_size
        self.convolutions = nn.ModuleList(
            nn.Sequential(
                nn.Conv2d(inputs, outputs, kernel, settings.convolution_stride, padding=kernel // 2),
                nn.GroupNorm(1, outputs) if settings.group_norm else nn.Identity(),
                nn.ReLU(),
            )
            for inputs, outputs in zip((settings.frame_stack, *channels), channels, strict=False)
        )
        self._local_layer = min(_LOCAL_LAYER, len(channels) - 1)
        self.whole = nn.Linear(self._feature_maps(torch.zeros(1, *shape))[-1].numel(), settings.hidden_units)
        self.local = nn.Linear(channels[self._local_layer], settings.hidden_units, bias=False)
        self.value = nn.Linear(settings.hidden_units, 1)
        self.advantages = nn.Embedding(sorts, settings.hidden_units)
        for head in (self.value, self.advantages):  # so that every action starts at DefaultValue
            for parameter in head.parameters():
                nn.init.zeros_(parameter)

    def calibrate(self, frames: Tensor) -> None:
        """Centres and scales the input by a sample of it, so that a small moving thing stands out from the rest."""
        inputs = self._inputs(frames)
        self.centre.copy_(inputs.mean(0))
        self.spread.copy_((inputs - self.centre).square().mean((0, 2, 3)).sqrt().clamp(_LEAST_SPREAD)[:, None, None])

    def forward(self, batch: Batch) -> Tensor:
        """The value of each action in each view; minus infinity for the padding."""
        maps = self._feature_maps((self._inputs(batch.frames) - self.centre) / self.spread)
        whole = self.whole(maps[-1].flatten(1))[:, None]
        sorts, places = batch.actions[..., 0].long(), batch.actions[..., 1:]
        hidden = features = whole.relu()
        if (placed := places[..., :1] != NO_PLACE).any():
            features = (whole + self.local(_features_at(maps[self._local_layer], places)) * placed).relu()
        advantages = (features * self.advantages(sorts)).sum(2) * batch.offered
        mean = advantages.sum(1, keepdim=True) / batch.offered.sum(1, keepdim=True).clamp(1)
        values: Tensor = self.value(hidden)[..., 0] + advantages - mean
        return values.masked_fill(~batch.offered, -torch.inf)

    def _inputs(self, frames: Tensor) -> Tensor:
        return torch.cat([frames[:, :1], frames.diff(dim=1)], 1) if self._differences else frames

    def _feature_maps(self, inputs: Tensor) -> list[Tensor]:
        maps = [inputs]
        for convolution in self.convolutions:
            maps.append(convolution(maps[-1]))
        return maps[1:]


def _features_at(feature_map: Tensor, places: Tensor) -> Tensor:
    views, _, height, width = feature_map.shape
    columns = (places[..., 0] * width).long().clamp(0, width - 1)
    rows = (places[..., 1] * height).long().clamp(0, height - 1)
    return feature_map[torch.arange(views, device=places.device)[:, None], :, rows, columns]
