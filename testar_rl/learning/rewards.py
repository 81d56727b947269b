"""TESTAR's three rewards."""

from collections import Counter
from typing import TYPE_CHECKING

from testar_rl.learning.base import RewardFunction
from testar_rl.model.state import State, Transition

if TYPE_CHECKING:
    from PIL.Image import Image

_COMPARED_SIZE = (320, 200)
"""SSIM takes thirty times as long on a full screenshot."""


class CounterBasedRewardFunction(RewardFunction):
    def reward(self, transition: Transition) -> float:
        return 1 / self.model.actions[transition.before.id][transition.action.id].count


class WidgetTreeBasedRewardFunction(RewardFunction):
    """The Jaccard distance between the actionable widgets before and after."""

    def reward(self, transition: Transition) -> float:
        if transition.after.observation.ended:
            return self.settings.default_reward
        before, after = _actionable(transition.before), _actionable(transition.after)
        return 1 - (before & after).total() / (before | after).total() if before or after else 0.0


class ImageRecognitionBasedRewardFunction(RewardFunction):
    """One minus the structural similarity of the screenshots before and after."""

    uses_screenshots = True

    def reward(self, transition: Transition) -> float:
        before, after = transition.before.observation, transition.after.observation
        if after.ended or not before.image or not after.image:
            return self.settings.default_reward
        return 0.0 if before.screenshot == after.screenshot else min(1.0, 1 - _similarity(before.image, after.image))


def _actionable(state: State) -> Counter[tuple[str, str, str]]:
    return Counter((it.role, it.name, it.place) for it in state.widgets if it.abilities and not it.blocked)


def _similarity(*images: "Image") -> float:
    import numpy as np
    from skimage.metrics import structural_similarity

    small = [np.asarray(image.convert("L").resize(_COMPARED_SIZE, reducing_gap=1)) for image in images]
    return float(structural_similarity(*small, data_range=255))  # type: ignore[no-untyped-call]
