"""Pictures of the grid world."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from testar_rl.drivers.games.grid.level import BUTTONS, DOORS, FLOOR, GOAL, PIT, WALL, Cell, Level

_FLOOR, _INK, _AGENT = "#f4f1ea", "#1d2129", "#1f5fd0"
_COLOURS = {WALL: "#3b4252", GOAL: "#4caf6e", PIT: "#d9534f"}
_BUTTON, _CLOSED_DOOR, _OPEN_DOOR = "#f2c14e", "#b07840", "#ecd9bf"
_LOWEST, _HIGHEST = np.array([255, 255, 255]), np.array([120, 200, 215])


class Painter:
    def __init__(self, level: Level, longest_side: int = 256) -> None:
        self._level = level
        self._cell = max(longest_side // max(level.size), 8)
        self._font = ImageFont.load_default(self._cell * 0.55)
        self._backdrop = lru_cache(maxsize=64)(self._draw_map)

    def bounds(self, cell: Cell) -> tuple[int, int, int, int]:
        return cell[0] * self._cell, cell[1] * self._cell, self._cell, self._cell

    def scene(self, agent: Cell, open_doors: frozenset[str]) -> Image.Image:
        image = self._backdrop(open_doors).copy()
        ImageDraw.Draw(image).circle(self._centre(agent), self._cell * 0.3, _AGENT)
        return image

    def values(self, values: Mapping[Cell, float], path: Sequence[Cell], open_doors: frozenset[str]) -> Image.Image:
        large = Painter(self._level, max(self._level.size) * 48)
        return large._draw_values(values, path, open_doors)

    def _draw_values(
        self, values: Mapping[Cell, float], path: Sequence[Cell], open_doors: frozenset[str]
    ) -> Image.Image:
        image = self._draw_map(open_doors)
        draw, font = ImageDraw.Draw(image), ImageFont.load_default(11)
        low, high = min(values.values(), default=0), max(values.values(), default=0)
        for cell, value in values.items():
            x, y, side, _ = self.bounds(cell)
            if self._level[cell] == FLOOR:
                colour = _LOWEST + (_HIGHEST - _LOWEST) * (value - low) / (high - low or 1)
                draw.rectangle((x, y, x + side - 2, y + side - 2), tuple(colour.astype(int).tolist()))
            draw.text((x + 2, y), f"{value:.3g}", _INK, font)
        draw.line([self._centre(cell) for cell in path], _AGENT, 3, "curve")
        return image

    def _draw_map(self, open_doors: frozenset[str]) -> Image.Image:
        width, height = self._level.size
        image = Image.new("RGB", (width * self._cell, height * self._cell), "#c9c5bb")
        draw = ImageDraw.Draw(image)
        for cell in np.ndindex(width, height):
            sign = self._level[cell]
            colour = _BUTTON if sign in BUTTONS else _COLOURS.get(sign, _FLOOR)
            if sign in DOORS:
                colour = _OPEN_DOOR if sign in open_doors else _CLOSED_DOOR
            x, y, side, _ = self.bounds(cell)
            draw.rectangle((x, y, x + side - 2, y + side - 2), colour)
            if sign not in (WALL, FLOOR):
                draw.text(self._centre(cell), sign, _INK, self._font, "mm")
        return image

    def _centre(self, cell: Cell) -> tuple[float, float]:
        return (cell[0] + 0.5) * self._cell, (cell[1] + 0.5) * self._cell
