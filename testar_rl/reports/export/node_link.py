"""JSON in networkx's node-link form. It alone also has each state's features and its untried actions."""

import json
from collections.abc import Iterable, Iterator

from testar_rl.model.graph import StateModel
from testar_rl.model.store import ModelReader
from testar_rl.reports.export.rows import Attributes, q_value, states, transitions


def node_link(reader: ModelReader) -> Iterator[str]:
    model = reader.load()
    graph = json.dumps({"abstraction": reader.abstraction})
    yield f'{{"directed": true, "multigraph": true, "graph": {graph},\n"nodes": ['
    yield from _lines({"id": state, **attributes, **_details(model, state)} for state, attributes in states(model))
    yield '\n],\n"edges": ['
    yield from _lines(
        {"source": source, "target": target, "key": attributes["action"], **attributes}
        for source, target, attributes in transitions(model)
    )
    yield "\n]}\n"


def _details(model: StateModel, state: str) -> Attributes:
    actions = [
        {"id": key, "kind": action.kind, "label": action.label, "count": action.count, "q": q_value(action)}
        for key, action in model.actions[state].items()
    ]
    return {"features": model.graph.nodes[state]["features"], "actions": actions}


def _lines(items: Iterable[Attributes]) -> Iterator[str]:
    for index, item in enumerate(items):
        yield (",\n" if index else "\n") + json.dumps(item)
