"""A state as the network sees it: the latest frames, and the sort and place of each action."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action
from testar_rl.core.widgets import NOWHERE
from testar_rl.model.state import State

Frame = NDArray[np.uint8]
NO_PLACE = -1.0


class View(NamedTuple):
    frames: tuple[Frame, ...]
    """The newest first. Successive views share them, so that each is held once."""
    actions: NDArray[np.float32]
    """A row for each: the number of its sort, and its x and y as fractions of the screen or else NO_PLACE."""


class Viewer:
    def __init__(self, settings: Settings, sorts: list[str], most_sorts: int) -> None:
        self._size = (settings.frame_width, settings.frame_height)
        self._depth = settings.frame_stack
        self._most_sorts = most_sorts
        self.sorts = {sort: number for number, sort in enumerate(sorts)}
        """Numbered as they are met. Any beyond `most_sorts` share the last number."""

    def view(self, state: State, previous: View | None) -> View:
        frame = self._frame(state)
        earlier = previous.frames[:-1] if previous else (frame,) * (self._depth - 1)
        return View((frame, *earlier), self.describe(state, state.actions))

    def describe(self, state: State, actions: list[Action]) -> NDArray[np.float32]:
        rows = [(self._number(action), *_place(state, action)) for action in actions]
        return np.array(rows, np.float32).reshape(-1, 3)

    def _frame(self, state: State) -> Frame:
        pixels = None if state.observation.ended else state.observation.pixels
        if pixels is None:
            return np.zeros(self._size[::-1], np.uint8)
        return np.asarray(Image.fromarray(pixels).convert("L").resize(self._size, Image.Resampling.BOX))

    def _number(self, action: Action) -> int:
        if action.widget and action.kind not in ("move", "key", "scroll"):
            sort = f"{action.kind} {action.widget.role}"
        else:
            sort = f"{action.kind} {action.value}" if action.value and action.kind != "goto" else action.kind
        if sort not in self.sorts and len(self.sorts) < self._most_sorts:
            self.sorts[sort] = len(self.sorts)
        return self.sorts.get(sort, self._most_sorts - 1)


def _place(state: State, action: Action) -> tuple[float, float]:
    """A widget outside the screenshot counts as being at the nearest edge."""
    widget = action.subject
    if widget is None or widget.bounds == NOWHERE or (pixels := state.observation.pixels) is None:
        return NO_PLACE, NO_PLACE
    x, y, width, height = widget.bounds
    return min(max((x + width / 2) / pixels.shape[1], 0), 1), min(max((y + height / 2) / pixels.shape[0], 0), 1)
