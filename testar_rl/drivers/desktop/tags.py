"""TESTAR's properties of a desktop widget."""

from collections import Counter
from collections.abc import Sequence

from testar_rl.core.widgets import Widget
from testar_rl.drivers.desktop.windows import Window


def fill_tags(widgets: list[Widget], wanted: Sequence[str], window: Window, toolkit: str) -> None:
    """As in TESTAR, what a text field holds is left out: it is mostly what we typed."""
    paths: list[list[int]] = []
    siblings: Counter[int] = Counter()
    for widget in widgets:
        node, is_window = widget.handle, widget.parent < 0
        paths.append([] if is_window else [*paths[widget.parent], siblings[widget.parent]])
        siblings[widget.parent] += 1
        slides = widget.role in ("scrollbar", "slider")
        known = {
            "Title": window.title if is_window else widget.name,
            **dict.fromkeys(("ControlType", "Role", "AriaRole"), widget.role),
            "Path": str(paths[-1]),
            **dict.fromkeys(("IsEnabled", "Enabled"), node.enabled),
            **dict.fromkeys(("HelpText", "ToolTipText"), node.hint),
            "Desc": widget.name or node.hint,
            "AutomationId": widget.key,
            "ClassName": window.kind if is_window else "",
            "FrameworkId": toolkit,
            "OrientationId": (slides and ("vertical" if node.box.height > node.box.width else "horizontal")) or "",
            "HasKeyboardFocus": node.focused,
            "IsKeyboardFocusable": node.focusable,
            "IsPassword": node.password,
            "IsRequiredForForm": node.required,
            "IsControlElement": bool(widget.abilities),
            "ValuePattern": "" if node.editable else widget.value,
            "TogglePattern": widget.checked is not None,
        }
        widget.tags = {tag: _text(known[tag]) for tag in wanted if tag in known}


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
