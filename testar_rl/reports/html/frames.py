"""A fault as a strip of frames: each step on the screen that it was taken on, and then the result."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from testar_rl.core.actions import Point
from testar_rl.core.steps import Step
from testar_rl.core.widgets import Rect
from testar_rl.reports.html.pictures import Album, Picture
from testar_rl.reports.results import FaultFolder

_PICTURE_BYTES = 7_000_000
_SPOT = 24
_SLIVER = 8


@dataclass(frozen=True, slots=True)
class Mark:
    """A box on a picture, in percent."""

    left: float
    top: float
    width: float
    height: float
    outside: bool
    """The target had to be scrolled to, so the box is at the edge that it lies beyond."""


@dataclass(frozen=True, slots=True)
class Frame:
    caption: str
    picture: Picture | None
    marks: list[Mark] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Strip:
    folder: FaultFolder
    steps: list[Frame]
    result: Picture | None


def strips(folders: Sequence[FaultFolder]) -> list[Strip]:
    album = Album(_PICTURE_BYTES, sum(len(list(folder.path.glob("*.jpg"))) for folder in folders))
    return [Strip(it, list(_frames(it, album)), album.add(it.picture("screenshot.jpg"))) for it in folders]


def _frames(folder: FaultFolder, album: Album) -> Iterator[Frame]:
    recording = folder.recording()
    if recording is None:
        yield from (Frame(caption, None) for caption in folder.fault.description)
        return
    pictures = album.add_all(folder.picture(f"step-{number + 1}.jpg") for number in range(len(recording.steps)))
    for step, picture in zip(recording.steps, pictures, strict=True):
        yield Frame(str(step), picture, [_mark(box, picture) for box in _boxes(step)] if picture else [])


def _boxes(step: Step) -> Iterator[Rect]:
    ends = [(step.target, step.point)]
    if step.onto or step.onto_point:
        ends.append((step.onto or step.target, step.onto_point))
    for target, point in ends:
        if target and target.bounds.width:
            yield _around(target.bounds, point) if point else target.bounds
    for part in step.parts:
        yield from _boxes(part)


def _around(box: Rect, point: Point) -> Rect:
    x, y = box.x + point[0] * box.width, box.y + point[1] * box.height
    return Rect(round(x - _SPOT / 2), round(y - _SPOT / 2), _SPOT, _SPOT)


def _mark(box: Rect, picture: Picture) -> Mark:
    left, width = _span(box.x, box.width, picture.width)
    top, height = _span(box.y, box.height, picture.height)
    inside = -box.width < box.x < picture.width and -box.height < box.y < picture.height
    return Mark(left, top, width, height, not inside)


def _span(start: int, length: int, whole: int) -> tuple[float, float]:
    first = min(max(start, 0), whole - _SLIVER)
    last = max(min(start + length, whole), first + _SLIVER)
    return round(100 * first / whole, 2), round(100 * (last - first) / whole, 2)
