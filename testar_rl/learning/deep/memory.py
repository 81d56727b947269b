"""Prioritised replay of returns over several steps."""

from collections import deque
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from testar_rl.config.schema import Settings
from testar_rl.learning.deep.views import View

_LEAST_ERROR = 1e-3
"""Keeps every step's chance above zero."""


class Experience(NamedTuple):
    """The action's target is `reward + discount * the value of after`."""

    before: View
    action: int
    reward: float
    discount: float
    after: View


class Sample(NamedTuple):
    places: NDArray[np.intp]
    experiences: list[Experience]
    weights: NDArray[np.float64]
    """They undo the bias of the priorities."""


class Returns:
    """Joins successive steps into experiences that each span `length` steps, or fewer at the end of a sequence."""

    def __init__(self, length: int) -> None:
        self._length = length
        self._steps: deque[Experience] = deque()

    def add(self, step: Experience) -> list[Experience]:
        self._steps.append(step)
        if not step.discount:
            return self.drain()
        return [self._pop()] if len(self._steps) == self._length else []

    def drain(self) -> list[Experience]:
        return [self._pop() for _ in range(len(self._steps))]

    def _pop(self) -> Experience:
        reward, discount, after = 0.0, 1.0, self._steps[-1].after
        for step in self._steps:
            reward += discount * step.reward
            discount *= step.discount
        return self._steps.popleft()._replace(reward=reward, discount=discount, after=after)


class Memory:
    def __init__(self, settings: Settings, seed: int) -> None:
        self.experiences: list[Experience] = []
        self._priorities = np.zeros(settings.replay_memory)
        self._alpha = settings.priority_alpha
        self._highest = 1.0
        self._added = 0
        self._rng = np.random.default_rng(seed)

    def add(self, experience: Experience) -> None:
        """Replaces the oldest one when full."""
        place = self._added % len(self._priorities)
        self.experiences[place : place + 1] = [experience]
        self._priorities[place] = self._highest
        self._added += 1

    def sample(self, size: int, beta: float) -> Sample:
        totals = self._priorities[: len(self.experiences)].cumsum()
        places = totals.searchsorted((np.arange(size) + self._rng.random(size)) / size * totals[-1])
        weights = self._priorities[places] ** -beta
        return Sample(places, [self.experiences[place] for place in places], weights / weights.max())

    def prioritise(self, places: NDArray[np.intp], errors: NDArray[np.float32]) -> None:
        self._priorities[places] = priorities = (np.abs(errors) + _LEAST_ERROR) ** self._alpha
        self._highest = max(self._highest, float(priorities.max()))
