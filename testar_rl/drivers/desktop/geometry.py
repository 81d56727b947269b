"""Boxes, and the one place where a toolkit's units, screen pixels and pointer positions are converted."""

from typing import NamedTuple

from testar_rl.core.actions import Point
from testar_rl.core.widgets import NOWHERE, Rect

Pixel = tuple[int, int]


class Mapping(NamedTuple):
    """From one set of coordinates to another: scaled, then shifted."""

    scale: float = 1
    x: float = 0
    y: float = 0

    @classmethod
    def between(cls, units: int, pixels: int) -> "Mapping":
        """From one width in both. Window frames make it a little off, and screens scale in quarters."""
        ratio = pixels / units if units > 0 else 1
        return cls(round(ratio * 4) / 4 if ratio > 1.2 else 1)

    def pinned(self, source: Rect, target: Rect) -> "Mapping":
        """With the same scale, but taking the corner of `source` to that of `target`."""
        return Mapping(self.scale, target.x - source.x * self.scale, target.y - source.y * self.scale)

    def centred(self, source: Rect, target: Rect) -> "Mapping":
        (x, y), (to_x, to_y) = centre(source), centre(target)
        return Mapping(self.scale, to_x - x * self.scale, to_y - y * self.scale)

    def box(self, box: Rect) -> Rect:
        x, y = round(box.x * self.scale + self.x), round(box.y * self.scale + self.y)
        return Rect(x, y, round(box.width * self.scale), round(box.height * self.scale))

    def back(self, pixel: Pixel) -> Pixel:
        return round((pixel[0] - self.x) / self.scale), round((pixel[1] - self.y) / self.scale)


def is_empty(box: Rect) -> bool:
    return box.width <= 0 or box.height <= 0


def overlap(first: Rect, second: Rect) -> Rect:
    x, y = max(first.x, second.x), max(first.y, second.y)
    right = min(first.x + first.width, second.x + second.width)
    bottom = min(first.y + first.height, second.y + second.height)
    return Rect(x, y, right - x, bottom - y) if right > x and bottom > y else NOWHERE


def around(boxes: list[Rect]) -> Rect:
    x, y = min(box.x for box in boxes), min(box.y for box in boxes)
    return Rect(x, y, max(box.x + box.width for box in boxes) - x, max(box.y + box.height for box in boxes) - y)


def contains(box: Rect, pixel: Pixel) -> bool:
    return box.x <= pixel[0] < box.x + box.width and box.y <= pixel[1] < box.y + box.height


def centre(box: Rect) -> Pixel:
    return box.x + box.width // 2, box.y + box.height // 2


def spot(box: Rect, point: Point) -> Pixel:
    """Always inside the box."""
    x, y = (min(max(fraction, 0), 1) for fraction in point)
    return box.x + round(x * (box.width - 1)), box.y + round(y * (box.height - 1))
