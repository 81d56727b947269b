"""States and transitions with the attributes that every export has."""

from collections.abc import Iterator
from functools import lru_cache
from math import isfinite
from typing import Any
from xml.sax.saxutils import escape

from testar_rl.model.graph import ActionRecord, StateModel
from testar_rl.reports.names import state_names
from testar_rl.reports.wording import printable

Attributes = dict[str, Any]

STATE_TYPES = {
    "label": "string",
    "location": "string",
    "title": "string",
    "initial": "boolean",
    "visits": "long",
    "untried": "long",
}
TRANSITION_TYPES = {"label": "string", "action": "string", "kind": "string", "count": "long", "q": "double"}


def q_value(action: ActionRecord) -> float | None:
    return action.q if action.q is not None and isfinite(action.q) else None


def states(model: StateModel) -> Iterator[tuple[str, Attributes]]:
    names = state_names(model, model.graph)
    for state, node in model.graph.nodes(data=True):
        copied = {name: node[name] for name in ("location", "title", "initial", "visits")}
        untried = sum(not action.count for action in model.actions[state].values())
        yield state, {"label": names[state], **copied, "untried": untried}


def transitions(model: StateModel) -> Iterator[tuple[str, str, Attributes]]:
    """`q` is left out where the learner has given none."""
    for source, target, key, edge in model.graph.edges(keys=True, data=True):
        action = model.actions[source][key]
        attributes = {"label": action.label, "action": key, "kind": action.kind, "count": edge["count"]}
        q = q_value(action)
        yield source, target, attributes if q is None else attributes | {"q": q}


def xml(value: object) -> str:
    """Fit for an element's text and for a double-quoted attribute."""
    return _xml_text(value) if isinstance(value, str) else str(value).lower()


@lru_cache(maxsize=65536)
def _xml_text(text: str) -> str:
    return escape(printable(text), {'"': "&quot;", "\n": "&#10;", "\t": "&#9;"})
