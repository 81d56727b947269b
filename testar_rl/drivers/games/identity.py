"""An observation as text that names its state: one word for each fact in it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from gymnasium import spaces

from testar_rl.core.text import digest

_MOST_FACTS = 256
"""An array with more, such as a picture, is one fact."""
_UNBOUNDED = 1e30


def identify(observation: Any, space: spaces.Space[Any], bins: int) -> str:
    return " ".join(_facts(observation, space, bins, ""))


def is_within(value: Any, space: spaces.Space[Any]) -> bool:
    """`Box.contains` also refuses a wider type, such as NumPy's default float64, which harms no learner."""
    if isinstance(space, spaces.Dict) and isinstance(value, dict) and value.keys() == space.keys():
        return all(is_within(value[key], part) for key, part in space.items())
    if isinstance(space, spaces.Tuple) and isinstance(value, tuple) and len(value) == len(space):
        return all(map(is_within, value, space))
    if isinstance(space, spaces.Box) and isinstance(value, np.ndarray) and value.dtype != space.dtype:
        with np.errstate(all="ignore"):
            narrow = value.astype(space.dtype)
        return space.contains(narrow) and bool(np.allclose(narrow, value, rtol=1e-3))
    return space.contains(value)


def _facts(value: Any, space: spaces.Space[Any], bins: int, name: str) -> Iterator[str]:
    if isinstance(space, spaces.Dict | spaces.Tuple):
        parts = space.spaces.items() if isinstance(space, spaces.Dict) else enumerate(space.spaces)
        for key, part in parts:
            yield from _facts(value[key], part, bins, f"{name}.{key}" if name else str(key))
    elif isinstance(space, spaces.Box | spaces.MultiDiscrete | spaces.MultiBinary):
        array = np.asarray(value)
        if isinstance(space, spaces.Box) and space.dtype is not None and space.dtype.kind == "f":
            array = _binned(array, space, bins)
        cells = array.reshape(-1, array.shape[-1] if array.ndim > 2 else 1)  # a grid's last axis describes one cell
        if len(cells) > _MOST_FACTS:
            yield f"{name or 'picture'}={digest(array.tobytes().decode('latin-1'), size=8)}"
        else:
            yield from (f"{name}[{at}]={','.join(map(str, cell))}" for at, cell in enumerate(cells.tolist()))
    else:
        yield f"{name or 'state'}={'_'.join(str(value).split())}"


def _binned(array: Any, space: spaces.Box, bins: int) -> Any:
    """Equal ranges between the bounds. A number without bounds is squashed between -1 and 1 first."""
    bounded = (space.low > -_UNBOUNDED) & (space.high < _UNBOUNDED)
    low, high = np.where(bounded, space.low, -1), np.where(bounded, space.high, 1)
    share = (np.where(bounded, array, np.tanh(array)) - low) / np.maximum(high - low, 1e-30)
    return np.minimum(share * bins, bins - 1).astype(int)
