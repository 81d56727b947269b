"""The state graph as the page's script takes it. States and texts are referred to by index."""

from collections.abc import Sequence
from itertools import chain, islice
from typing import Any

from testar_rl.core.text import shorten
from testar_rl.core.widgets import Kind
from testar_rl.model.graph import StateModel
from testar_rl.model.store import ModelReader
from testar_rl.reports.export.rows import q_value
from testar_rl.reports.html.layout import positions, shortest_ways
from testar_rl.reports.html.pictures import Album
from testar_rl.reports.names import state_names
from testar_rl.reports.summary import FaultSummary
from testar_rl.reports.terminal import one_line
from testar_rl.reports.wording import printable

MOST_STATES = 2500
_MOST_ACTIONS = 150_000
_PICTURE_BYTES = 14_000_000


def graph_data(reader: ModelReader, model: StateModel, faults: Sequence[FaultSummary] = ()) -> dict[str, Any]:
    """Of a larger model it holds the states on the way to a fault and those nearest to the start."""
    ways = shortest_ways(model)
    to_faults = (state for fault in faults for state in fault.states if state in model)
    chosen = set(islice(dict.fromkeys(chain(to_faults, ways)), MOST_STATES))
    index = {state: number for number, state in enumerate(state for state in ways if state in chosen)}
    pictures = Album(_PICTURE_BYTES, len(index)).add_all(map(reader.screenshot, index))
    names = state_names(model, index)
    labels: dict[str, int] = {}
    states = []
    for state, (x, y) in sorted(positions(index, ways).items(), key=lambda item: index[item[0]]):
        node, way, picture = model.graph.nodes[state], ways[state], pictures[index[state]]
        came_by = model.actions[way.source][way.action].label if way.source else ""
        states.append(
            {
                "id": state,
                "label": printable(names[state]),
                "location": printable(shorten(node["location"], 200)),
                "initial": node["initial"],
                "visits": node["visits"],
                "position": {"x": x, "y": y},
                "picture": picture and picture.url,
                "parent": index.get(way.source or ""),
                "cameBy": labels.setdefault(came_by, len(labels)),
                "offered": len(model.actions[state]),
                "actions": _actions(model, state, index, labels),
            }
        )
    paths = [
        {"id": it.id, "message": one_line(it.message), "path": [index[state] for state in it.states if state in index]}
        for it in faults
    ]
    return {"states": states, "labels": list(map(printable, labels)), "faults": paths, "total": len(model)}


def _actions(model: StateModel, state: str, index: dict[str, int], labels: dict[str, int]) -> list[list[Any]]:
    """Rows of label, count, Q-value, whether it jumps by URL, and the states that it led to. Tried ones are first."""
    outcomes: dict[str, list[int]] = {}
    for _, target, key in model.graph.out_edges(state, keys=True):
        if target in index:
            outcomes.setdefault(key, []).append(index[target])
    rows = []
    ordered = sorted(model.actions[state].items(), key=lambda item: -item[1].count)
    for key, action in ordered[: _MOST_ACTIONS // len(index)]:
        q = q_value(action)
        label = labels.setdefault(action.label, len(labels))
        rows.append(
            [label, action.count, q and float(f"{q:.3g}"), int(action.kind == Kind.GOTO), outcomes.get(key, [])]
        )
    return rows
