"""What can be said of an action before it has been tried."""

import re
from typing import NamedTuple

from testar_rl.core.actions import Action
from testar_rl.core.text import ROUTING_FRAGMENT, digest, mask, own_part, split_location
from testar_rl.core.widgets import Kind, Widget
from testar_rl.model.looks import generic
from testar_rl.model.routes import ANY, Routes
from testar_rl.model.state import State

MARKS = 5
_POP_UP = re.compile(r"dialog|\bmenu\b")
DESTRUCTIVE, DISMISSING = 0.5, 0.2
_CAUTIONS = (
    (r"^(quit|exit|(log|sign) ?(out|off))\W*$", 0.1),
    (r"^(cancel|close|no|(min|max)imi[sz]e)\W*$", DISMISSING),
    (r"\b(delete|remove|clear|reset|discard|erase|purge|destroy|close)\b", DESTRUCTIVE),
    (r"(\.\.\.|…)$|^(preferences|settings|options|properties)$", 1.6),  # by convention, these open a dialog
)


class Sort(NamedTuple):
    priors: tuple[float, ...]
    """For each of its marks, the reward expected from the first control to be tried that has it."""
    acts: float
    """The chance that it works on the app's data."""
    varies: float
    """How much its other inputs and targets tend to matter."""
    many: float
    """When so many that are drawn alike have been tried in vain, one more is worth half as much."""
    least: float
    """What a first try is worth however little its like have brought, as it probably runs code of its own."""


SORTS = {
    "form": Sort((0.45, 0.3, 0.1, 0.08), acts=0.7, varies=0.2, many=1.5, least=0.08),
    "link": Sort((0.35, 0.12, 0.2, 0.08, 0.01), acts=0, varies=0.2, many=30, least=0.002),
    "button": Sort((0.28, 0.08, 0.12), acts=0.5, varies=0.15, many=12, least=0.07),
    "input": Sort((0.22, 0.12, 0.04), acts=0.4, varies=0.25, many=6, least=0.03),
    "gesture": Sort((0.1, 0.12, 0.04), acts=0.3, varies=0.3, many=6, least=0.03),
    "hover": Sort((0.15, 0.1, 0.01), acts=0, varies=0.1, many=6, least=0.01),
    "part of a form": Sort((0.01, 0.01, 0.002), acts=0, varies=0, many=6, least=0.002),
    "command": Sort((0.02, 0.02, 0.005), acts=0, varies=0, many=6, least=0.002),
}

Mark = tuple[str, str]
"""Something that controls can have in common, and the family of marks that tend to pay as this one does."""
_NO_MARK = ("", "")


class Traits(NamedTuple):
    sort: str
    style: str
    """The widest family: how it is operated, and where on the screen."""
    styling: str
    marks: list[Mark]
    caution: float
    """Below 1 for what sounds as if it destroyed data or ended the visit; above 1 for what sounds as if it led on."""


def traits_of(action: Action, state: State, routes: Routes) -> Traits:
    """`state` is where it was first seen."""
    widget, location = action.subject, state.observation.location
    if widget is None:
        name = f"{action.kind} {action.value}"
        marks = [(name, action.kind), (action.kind, ""), (action.control, name)]
        return Traits("button" if action.kind == Kind.MOVE else "command", action.kind, "", marks, 1)
    sort, label = _sort(action, widget, state), generic(widget.name or widget.key)
    style = f"{action.kind} {widget.role} {widget.place.rpartition('/')[2].partition(' ')[0]}"
    styling = widget.styling or ("" if widget.name else "unnamed")
    if sort == "link":
        path = _path(widget.href, routes)
        marks = [*link_marks(own_part(widget.href, location), routes), (action.control, path)]
    elif sort == "form":
        fields = digest(*sorted({generic(it.key or it.name) for part in action.parts[:-1] if (it := part.widget)}))
        sending = f"{label} to {_path(widget.href or location, routes)}"
        styling = sending if widget.href else ""
        marks = [(fields, sending), (sending, fields), (f"send {label}", "send"), (action.control, sending)]
    else:
        name = f"{action.kind} {action.value or ''} {widget.role} {label}"
        marks = [(name, f"{style} in {state.id}"), (f"{style} {widget.place}", style), (action.control, name)]
    caution = next((factor for words, factor in _CAUTIONS if re.search(words, widget.name, re.IGNORECASE)), 1)
    return Traits(sort, style, styling, marks, caution)


def link_marks(href: str, routes: Routes) -> list[Mark]:
    """Its path, that path's last word, its query's keys, and their values. Each is of one family with its siblings."""
    path, query = _path(href, routes), split_location(href)[1]
    parent, word = path.rpartition("/")[0], path.rstrip(f"/{ANY}").rpartition("/")[2]
    marks = [(f"path {path}", f"below {parent}"), (f"word {word}", f"below {parent}"), _NO_MARK, _NO_MARK]
    if query:
        section, keys = path.lstrip("/").partition("/")[0], routes.pattern(href).partition("?")[2]
        marks[2:] = (f"{section}?{keys}", f"{section}?"), (f"{section}?{mask(query)}=", f"{section}?{keys}")
    return marks


def is_in_pop_up(widget: Widget) -> bool:
    return widget.role == "option" or bool(_POP_UP.search(widget.place))


def _path(href: str, routes: Routes) -> str:
    return routes.path(href).rstrip("/")


def _sort(action: Action, widget: Widget, state: State) -> str:
    if action.parts:
        return "form"
    if action.kind == Kind.SCROLL or (action.kind == Kind.KEY and not widget.constraints):
        return "command"
    if widget.form and _is_filled_and_submitted(widget, state):
        return "part of a form"
    if action.kind in (Kind.TYPE, Kind.SELECT, Kind.UPLOAD):
        return "input"
    if action.kind not in (Kind.CLICK, Kind.MOVE):
        return "hover" if action.kind == Kind.HOVER else "gesture"
    is_anchor = action.destination.startswith(f"{state.observation.location.partition('#')[0]}#")
    return "link" if action.destination and (not is_anchor or ROUTING_FRAGMENT.search(action.destination)) else "button"


def _is_filled_and_submitted(widget: Widget, state: State) -> bool:
    forms = (it.parts for it in state.actions if it.parts and it.parts[-1].kind == Kind.CLICK)
    return any(part.widget is widget for parts in forms for part in parts)
