"""Finds widgets in the pixels of a window that has no accessibility tree."""

from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray
from skimage.measure import label, regionprops

from testar_rl.core.widgets import Rect
from testar_rl.drivers.desktop.geometry import Mapping, centre, contains, overlap
from testar_rl.drivers.desktop.nodes import Node

_LINE = 48
"""A box up to this high is a control, and what it holds is its caption."""
_EDGE = 24
_WORD_GAP = 9
_GRID = 8
_MOST = 80


def find_nodes(frame: NDArray[np.uint8], area: Rect, scale: int = 1) -> list[Node]:
    """Controls are boxes of one colour, or marks on the background. The learner finds out which do anything."""
    colour = frame[area.y : area.y + area.height : scale, area.x : area.x + area.width : scale].astype(np.int16)
    grey = (colour[..., 0] + 2 * colour[..., 1] + colour[..., 2]) // 4
    if min(grey.shape) < 8:
        return []
    edges = np.zeros(grey.shape, bool)
    edges[:, 1:] = abs(np.diff(grey, axis=1)) > _EDGE
    edges[1:] |= abs(np.diff(grey, axis=0)) > _EDGE
    boxes = _flat_boxes(grey)
    controls = [box for box in boxes if box.height <= _LINE and _stands_alone(box, boxes, edges)]
    panes = [box for box in boxes if box.height > _LINE and not any(_holds(box, other) for other in boxes)]
    background = int(np.median(np.concatenate([grey[[0, -1]].ravel(), grey[:, [0, -1]].ravel()])))
    fields = [box for box in (*controls, *panes) if _takes_text(box, grey, edges, background)]
    surfaces = [box for box in panes if box not in fields and box.width * box.height < 0.8 * grey.size]
    kept = {*controls, *fields, *surfaces}
    for box in kept:
        edges[max(box.y - 3, 0) : box.y + box.height + 4, max(box.x - 3, 0) : box.x + box.width + 4] = False
    nodes = []
    for box in sorted([*kept, *_marks(edges)], key=lambda box: (box.y, box.x))[:_MOST]:
        role = "textbox" if box in fields else "canvas" if box in surfaces or box.height > 2 * _LINE else "button"
        place = Mapping(scale, area.x, area.y).box(box)
        nodes.append(Node(role, box=place, key=_key(box), editable=box in fields, multiline=box.height > _LINE))
    return nodes


def _flat_boxes(grey: NDArray[np.int16]) -> list[Rect]:
    """Patches of one colour whose outline is a rectangle."""
    patches = label(grey + 1, connectivity=1)
    large = np.bincount(patches.ravel()) >= 100
    boxes = []
    for patch in regionprops(patches * large[patches]):
        box, inside = _rect(patch.bbox), patch.image
        sides = (inside[0], inside[-1], inside[:, 0], inside[:, -1])
        if box.width >= 12 and box.height >= 10 and inside.mean() > 0.4 and min(side.mean() for side in sides) > 0.6:
            boxes.append(box)
    return boxes


def _stands_alone(box: Rect, boxes: list[Rect], edges: NDArray[np.bool_]) -> bool:
    """Not a selection inside a field, and not a strip with several things on it, such as a menu bar."""
    if any(other.height <= _LINE and _holds(other, box) and other.height < box.height + 8 for other in boxes):
        return False
    return not any(_holds(box, other) and box.height >= other.height + 8 for other in boxes) and (
        len(_marks(_inside(edges, box))) <= 1 and box.width < edges.shape[1] - 6
    )


def _takes_text(box: Rect, grey: NDArray[np.int16], edges: NDArray[np.bool_], background: int) -> bool:
    """A wide, white box on a darker ground, which is empty or written in from the left."""
    if box.width < 40 or grey[box.y, box.x + box.width - 2] < 250 or (background >= 250 and box.width >= grey.shape[1]):
        return False
    written = np.flatnonzero(_inside(edges, box).any(axis=0))
    return not written.size or bool(written[0] < 6)


def _marks(edges: NDArray[np.bool_]) -> list[Rect]:
    """Words and icons. Long lines, such as frames and separators, are taken out first so that they join nothing."""
    strokes = label(edges)
    for stroke in regionprops(strokes):
        box = _rect(stroke.bbox)
        if (
            max(box.width, box.height) > _LINE
            and stroke.area < 5 * (box.width + box.height)
            and _is_straight(stroke.image)
        ):
            strokes[stroke.slice][stroke.image] = 0
    joined = strokes > 0
    for shift in (1, 2, 4, _WORD_GAP - 7):
        joined[:, shift:] |= joined[:, :-shift].copy()
    joined[2:] |= joined[1:-1] | joined[:-2]
    found = (_rect(mark.bbox) for mark in regionprops(label(joined) * (strokes > 0)))
    return [box for box in found if box.width >= 4 and box.height >= 6]


def _is_straight(stroke: NDArray[np.bool_]) -> bool:
    return bool(max(stroke.mean(axis=0).max(), stroke.mean(axis=1).max()) > 0.9)


def _key(box: Rect) -> str:
    """Its centre, which a focus ring or a highlight does not move. The letters say it again, as numbers get masked."""
    x, y = (value // _GRID for value in centre(box))
    letters = "".join(ascii_lowercase[digit % 26] for digit in (*divmod(x, 26), *divmod(y, 26)))
    return f"{letters} at {x * _GRID + _GRID // 2},{y * _GRID + _GRID // 2}"


def _inside(edges: NDArray[np.bool_], box: Rect) -> NDArray[np.bool_]:
    return edges[box.y + 1 : box.y + box.height, box.x + 1 : box.x + box.width]


def _holds(outer: Rect, inner: Rect) -> bool:
    return outer != inner and overlap(outer, inner) == inner


def _rect(bbox: tuple[int, int, int, int]) -> Rect:
    top, left, bottom, right = map(int, bbox)
    return Rect(left, top, right - left, bottom - top)


def still(nodes: list[Node], earlier: list[Node]) -> list[Node]:
    """Those that have not moved."""
    return [node for node in nodes if any(it.key == node.key and contains(it.box, centre(node.box)) for it in earlier)]
