"""Points the camera at the cart. The learner gets these pixels and the game's reward, and nothing else."""

import numpy as np
from PIL import Image

from testar_rl import Observation, Protocol

CART_ROW = 308
"""A row of the 600 x 400 frame in which only the cart is dark."""
POLE_ROWS = slice(170, 282)
REACH = 32
"""How far the close-up reaches on either side of the cart."""
TRACK_HEIGHT = 16


class CartPoleProtocol(Protocol):
    def get_state(self, state: Observation) -> Observation:
        state.pixels = crop(state.pixels)
        return state


def crop(frame: np.ndarray) -> np.ndarray:
    """A close-up of the pole, above the whole track squeezed to the same width."""
    track = frame[CART_ROW, :, 2]
    dark = np.flatnonzero(track < 128)
    cart = round(dark.mean()) if len(dark) else len(track) // 2
    columns = np.arange(cart - REACH, cart + REACH).clip(0, len(track) - 1)
    squeezed = np.asarray(Image.fromarray(track[None].copy()).resize((2 * REACH, TRACK_HEIGHT), Image.Resampling.BOX))
    return np.concatenate([frame[POLE_ROWS, columns, 2], squeezed])
