"""What can be said of an action before it has been tried."""

import re
from typing import NamedTuple

from testar_rl.core.actions import Action
from testar_rl.core.widgets import Kind, Widget
from testar_rl.model.looks import generic
from testar_rl.model.routes import Routes
from testar_rl.model.state import State

_DESTRUCTIVE = re.compile(r"\b(delete|remove|clear|reset|discard|erase|purge|destroy|quit|exit)\b", re.IGNORECASE)


class Sort(NamedTuple):
    prior: float
    """The reward expected of a first try."""
    acts: float
    """The chance that it works on the app's data."""
    varies: float
    """How much its other inputs and targets tend to matter."""


SORTS = {
    "form": Sort(0.8, 1.0, 1.0),
    "button": Sort(0.45, 0.6, 0.25),
    "link": Sort(0.3, 0.05, 0.12),
    "input": Sort(0.25, 0.5, 0.5),
    "gesture": Sort(0.2, 0.3, 0.3),
    "hover": Sort(0.25, 0.02, 0.1),
    "part of a form": Sort(0.03, 0.02, 0.0),
    "command": Sort(0.03, 0.02, 0.0),
}


class Traits(NamedTuple):
    """The first five name ever narrower families of controls, which tend to be alike in what they bring."""

    sort: str
    place: str
    siblings: str
    word: str
    destination: str
    destructive: bool


def traits_of(action: Action, state: State, routes: Routes) -> Traits:
    """`state` is where it was first seen."""
    widget = action.parts[-1].widget if action.parts else action.widget
    if widget is None:
        sort = "button" if action.kind == Kind.MOVE else "command"
        return Traits(sort, action.kind, action.kind, action.value or "", action.value or "", False)
    place = f"{action.kind} {widget.role} {widget.place}"
    word = f"{action.kind} {generic(widget.name or widget.key).partition(' ')[0].lower()}"
    destination = routes.pattern(widget.href) if widget.href and not action.parts else action.control
    destructive = bool(_DESTRUCTIVE.search(widget.name))
    return Traits(_sort(action, widget, state), place, f"{place} {state.id}", word, destination, destructive)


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
    leads_away = widget.href not in ("", "#", state.observation.location, f"{state.observation.location}#")
    return "link" if widget.role == "link" and leads_away else "button"


def _is_filled_and_submitted(widget: Widget, state: State) -> bool:
    forms = (it.parts for it in state.actions if it.parts and it.parts[-1].kind == Kind.CLICK)
    return any(part.widget is widget for parts in forms for part in parts)
