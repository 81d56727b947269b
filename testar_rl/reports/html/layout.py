"""Where states are drawn: in columns by their distance from the start. It takes linear time."""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, sqrt

from testar_rl.core.widgets import Kind
from testar_rl.model.graph import StateModel

SHORTCUTS = (Kind.GOTO, Kind.BACK)
"""Actions whose outcome says nothing about how the app's screens are linked."""
_COLUMN, _ROW, _GAP = 190, 140, 70


@dataclass(frozen=True, slots=True)
class Way:
    """The last step of a shortest way to a state."""

    depth: int
    source: str | None = None
    action: str = ""


def shortest_ways(model: StateModel) -> dict[str, Way]:
    """For all states, in breadth-first order. A shortcut is taken only to where nothing else leads."""
    ways = {state: Way(0) for state, node in model.graph.nodes(data=True) if node["initial"]}
    queue = deque(ways)
    last_resorts = deque((state, Way(0)) for state in model.graph)
    shortcuts: deque[tuple[str, Way]] = deque()
    while len(ways) < len(model):
        if queue:
            source = queue.popleft()
            for _, target, action in model.graph.out_edges(source, keys=True):
                if target not in ways:
                    way = Way(ways[source].depth + 1, source, action)
                    if model.actions[source][action].kind in SHORTCUTS:
                        shortcuts.append((target, way))
                    else:
                        ways[target] = way
                        queue.append(target)
        else:
            state, way = (shortcuts or last_resorts).popleft()
            if ways.setdefault(state, way) is way:
                queue.append(state)
    return ways


def positions(states: Iterable[str], ways: dict[str, Way]) -> dict[str, tuple[int, int]]:
    """A crowded distance takes several columns, staggered so that lines can pass between the states."""
    layers: defaultdict[int, list[str]] = defaultdict(list)
    for state in states:
        layers[ways[state].depth].append(state)
    most_rows = max(7, ceil(1.1 * sqrt(sum(map(len, layers.values())))))
    placed, left = {}, 0
    for _, layer in sorted(layers.items()):
        columns = ceil(len(layer) / most_rows)
        middle = (ceil(len(layer) / columns) - 1) / 2
        for index, state in enumerate(layer):
            row, column = divmod(index, columns)
            placed[state] = (left + column * _COLUMN, round((row - middle + column % 2 / 2) * _ROW))
        left += columns * _COLUMN + _GAP
    return placed
