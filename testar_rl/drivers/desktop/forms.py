"""Which fields and buttons of a window work as one form."""

import re

from testar_rl.core.widgets import Kind, Widget
from testar_rl.drivers.desktop.nodes import Node

_ACCEPTS = re.compile(r"ok|apply|save|add|create|find|search|replace|rename|insert|open|go|next|yes|submit", re.I)
DISMISSES = re.compile(r"|cancel|close|help|minimi[sz]e|maximi[sz]e", re.I)
_MOST_BUTTONS = 4


def mark_forms(widgets: list[Widget], is_dialog: bool) -> None:
    """A dialog that is accepted with a button is one form.

    Elsewhere a form is the smallest panel that holds a text field and a few buttons.
    """
    by_node = {widget.handle: widget for widget in widgets if widget.blocked in ("", "disabled") and not widget.row}

    def controls(panel: Node) -> list[Widget]:
        return [by_node[node] for node in panel.walk() if node in by_node and by_node[node].abilities]

    def search(panel: Node) -> bool:
        if any([search(child) for child in panel.children if child.children]):  # noqa: C419 (each must be searched)
            return True
        members = controls(panel)
        buttons = [it for it in members if _is_button(it)]
        if not buttons or not any(it.constraints and it.constraints.type != "textarea" for it in members if _types(it)):
            return False
        if len(buttons) <= _MOST_BUTTONS:
            _mark(members, f"panel {widgets.index(members[0])}", guess=True)
        return True

    if is_dialog:
        _mark(controls(widgets[0].handle), "dialog", guess=False)
    else:
        search(widgets[0].handle)


def _mark(members: list[Widget], form: str, guess: bool) -> None:
    buttons = [it for it in members if _is_button(it) and not DISMISSES.fullmatch(it.name)]
    default = [it for it in buttons if it.handle.default]
    submits = default or [it for it in buttons if _ACCEPTS.fullmatch(it.name)] or (buttons if guess else [])
    for widget in members if submits else ():
        if widget.role != "tab" and not widget.role.startswith("menu"):
            widget.form, widget.submits = form, widget in submits[:2]


def _is_button(widget: Widget) -> bool:
    return widget.role == "button" and widget.checked is None


def _types(widget: Widget) -> bool:
    return Kind.TYPE in widget.abilities and not widget.blocked
