"""What the explorer would see and choose from on the app's first screen."""

import time
from dataclasses import dataclass

from testar_rl.core.actions import Action
from testar_rl.core.faults import Fault
from testar_rl.core.widgets import Kind, Widget
from testar_rl.engine.derivation import derive_actions, why_withheld
from testar_rl.engine.session import Session


@dataclass(frozen=True, slots=True)
class Spied:
    widget: Widget
    actions: list[Action]
    withheld: str
    """Why it gets no action; empty if it gets some."""


@dataclass(frozen=True, slots=True)
class View:
    title: str
    location: str
    screenshot: bytes
    widgets: list[Spied]
    others: list[Action]
    """Forms, and the actions that belong to no widget."""
    faults: list[Fault]
    notes: list[str]


def spy_on(session: Session, wait: float = 0, everything: bool = False) -> View:
    faults = session.begin().faults
    deadline = time.monotonic() + wait
    while time.monotonic() < deadline and not session.observation.ended:
        faults += session.look_again().faults
    seen, offered = session.observation, session.offer()
    by_default = {action.widget for action in derive_actions(seen, session.settings)}

    def spied(widget: Widget) -> Spied:
        if actions := [action for action in offered if action.widget is widget]:
            return Spied(widget, actions, "")
        if widget in by_default:
            return Spied(widget, [], "left out by the protocol")
        idle = "not a control" if not widget.abilities else "has no options"
        idle = "only a place to drop things" if widget.abilities == (Kind.DROP,) else idle
        return Spied(widget, [], why_withheld(widget, session.settings) or idle)

    widgets = [it for it in map(spied, seen.widgets) if everything or it.actions or it.widget.abilities]
    others = [action for action in offered if action.widget is None]
    screenshot = seen.screenshot
    faults += session.end(linger=False)
    unique = list({fault.id: fault for fault in faults}.values())
    return View(seen.title, seen.location, screenshot, widgets, others, unique, session.notes())
