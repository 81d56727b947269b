"""From an accessibility tree to widgets: their names, what can be done with them, and what is in the way."""

import re
from collections import defaultdict
from string import ascii_uppercase

from testar_rl.core.widgets import Constraints, Kind, Rect, Widget
from testar_rl.drivers.desktop.geometry import centre, is_empty, overlap
from testar_rl.drivers.desktop.nodes import COLLECTIONS, ROWS, SCROLLER, Node

_MENU_ITEMS = ("menuitem", "menuitemcheckbox", "menuitemradio")
_PRESSED = ("button", "checkbox", "columnheader", "combobox", "link", "option", "radio", "switch", "tab", *_MENU_ITEMS)
_FIELDS = ("combobox", "slider", "spinbutton", "textbox", "switch")
_WITH_LABEL_INSIDE = (*_PRESSED, *ROWS)
_PLACES = ("alert", "dialog", "menu", "menubar", "toolbar", *COLLECTIONS)
_SURFACE = (Kind.CLICK, Kind.DOUBLE_CLICK, Kind.RIGHT_CLICK)
_MODIFIED = re.compile(r"^[*•] ?| ?[*•](?= |$)")
_FILE = re.compile(r"(?:^|[\s…~])/\w|\w\.[a-z]{2,4}$")
_MARKUP = re.compile(r"</?(?:p|b|i|br|html|body|span|center)\b[^>]*>")
_EMOJI_CHOOSER = "Insert Emoji"
_LONG_MENU = 12


def widgets_of(root: Node, screen: Rect) -> list[Widget]:
    """A widget's handle is its node, whose box is cut down to the part that can be hit."""
    _name_controls(root)
    popups = [node for node in root.walk() if node.popup and node.children]
    innermost = [popup for popup in popups if not any(map(_opens_another, list(popup.walk())[1:]))]
    front = (innermost or popups or [root])[-1]
    widgets: list[Widget] = []

    def visit(node: Node, parent: int, place: tuple[str, ...], view: Rect, reachable: bool) -> None:
        reachable = reachable or node is front
        view = screen if node.popup else view
        is_caption = node.role == "text" and node.name == widgets[parent].name
        if (node.role != "generic" and not is_caption) or node is root or node.popup:
            widget = _widget(node, node is front and node is not root)
            widget.parent, widget.place = parent, "/".join(place)
            node.box = node.box if node.popup else overlap(node.box, view)
            if widget.abilities:
                widget.blocked = _obstacle(node, reachable)
            parent = len(widgets)
            widgets.append(widget)
        if node.role in (SCROLLER, *COLLECTIONS) and not is_empty(widgets[parent].bounds):
            view = overlap(view, widgets[parent].bounds)
        if node.role in _PLACES:
            place = (*place, f"menu {node.name}".strip() if node.role == "menu" else node.role)
        for child in node.children:
            if node.role == "combobox":
                _as_options(child)
            visit(child, parent, place, view, reachable)

    visit(root, -1, (), overlap(root.box, screen), False)
    _name_rows(widgets)
    _tell_apart(widgets)
    return widgets


def _opens_another(node: Node) -> bool:
    return (node.popup and bool(node.children)) or (node.role in _MENU_ITEMS and bool(node.expanded))


def _as_options(popup: Node) -> None:
    for node in popup.walk():
        if node.role in (*_MENU_ITEMS, *ROWS):
            node.role = "option"


def _obstacle(node: Node, reachable: bool) -> str:
    if not node.enabled:
        return "disabled"
    if node.role == "menuitem" and node.name == _EMOJI_CHOOSER:
        return "opens a chooser of the toolkit's own"
    if not reachable:
        return "covered by a pop-up"
    return "out of view" if min(node.box.width, node.box.height) < 4 else ""


def _widget(node: Node, is_front_popup: bool) -> Widget:
    role = {SCROLLER: "region"}.get(node.role, "dialog" if node.role == "generic" and is_front_popup else node.role)
    widget = Widget(role, node.name, bounds=node.box, key=node.key, value=node.value, checked=node.checked, handle=node)
    if node.role in _PRESSED:
        widget.abilities = (Kind.CLICK,)
    elif node.role in ROWS and not any(it.role in ("cell", "columnheader", "row") for it in node.children):
        widget.abilities = _SURFACE
        if node.expanded is not None:
            widget.checked, widget.abilities = node.expanded, (*_SURFACE, Kind.KEY)
            widget.constraints = Constraints(options=("-" if node.expanded else "+",))
    elif node.role == "canvas":
        widget.abilities = (*_SURFACE, Kind.DRAG)
    elif node.role == "document" or (node.role == "textbox" and not node.editable and node.multiline):
        widget.abilities = _SURFACE
    elif node.role == "textbox" and node.editable:
        kind = "textarea" if node.multiline else "password" if node.password else "text"
        widget.abilities = (Kind.TYPE, *_SURFACE[1:]) if node.multiline else (Kind.TYPE, Kind.KEY)
        widget.constraints = Constraints(kind, node.required, hint=node.hint)
    elif node.role == "spinbutton" or (node.role == "slider" and node.limits):
        low, high = (f"{limit:.10g}" for limit in node.limits) if node.limits else ("", "")
        widget.abilities = (Kind.TYPE,)
        widget.constraints = Constraints("range" if node.role == "slider" else "number", min=low, max=high)
    if _scrolls(node):
        widget.abilities += (Kind.SCROLL,)
    return widget


def _scrolls(node: Node) -> bool:
    parts = [it for child in node.children for it in (child, *child.children)] if node.role == SCROLLER else []
    return node.scrolls or any(it.role == "scrollbar" and it.box.height > it.box.width for it in parts)


def _name_controls(root: Node) -> None:
    """A control without a name takes the text inside it, its tooltip, or the label that stands before it."""
    labels = [node for node in root.walk() if node.role == "text" and node.name]
    parents = {child: node for node in root.walk() for child in node.children}
    for node in root.walk():
        node.hint = _MARKUP.sub("", node.hint)
        if sum(child.role == "menuitemradio" for child in node.children) > _LONG_MENU:  # such as all encodings
            for child in node.children:
                child.role = "option" if child.role == "menuitemradio" else child.role
        if node.role in _WITH_LABEL_INSIDE and node.role != "combobox":
            inside = [it for child in node.children if not child.popup for it in child.walk() if not node.name]
            node.name = node.name or next((it.name for it in inside if it.role in ("text", "cell") and it.name), "")
            node.name = node.name or node.hint or next((it.name for it in inside if it.role == "img"), "")
            if node.role == "cell" and all(child.role == "cell" for child in node.children):  # GTK's renderers
                node.children = []
        elif node.role in _FIELDS and not node.name and not node.multiline:
            node.name = _label_for(node.box, labels, parents[node].children) or node.hint
        if node.role in _FIELDS:
            node.name = node.name.rstrip(": ")
        if node.role == "tab":
            node.name = _MODIFIED.sub("", node.name)
        for child in node.children:
            if child.role == "menu" and node.role in _MENU_ITEMS:
                child.name = node.name


def _label_for(box: Rect, labels: list[Node], siblings: list[Node]) -> str:
    """The nearest one on its left, or else a sibling right above it."""
    middle = centre(box)[1]
    beside = [it for it in labels if box.y <= centre(it.box)[1] < box.y + box.height and it.box.y <= middle]
    left = [it for it in beside if it.box.x + it.box.width <= box.x + 2]
    aligned = [it for it in labels if it in siblings and abs(it.box.x - box.x) < 12]
    above = [it for it in aligned if -2 <= box.y - it.box.y - it.box.height < 12]
    return max(left or above, key=lambda it: it.box.x).name if left or above else ""


def _tell_apart(widgets: list[Widget]) -> None:
    """Nameless controls, such as a row of icons, and namesake buttons are counted off. Numbers would get masked."""
    alike: defaultdict[tuple[str, ...], list[Widget]] = defaultdict(list)
    for widget in widgets:
        if widget.abilities and not (widget.key or widget.row) and (widget.role == "button" or not widget.name):
            alike[widget.role, widget.name, widget.place].append(widget)
    for group in alike.values():
        for widget, letter in zip(group[1:], ascii_uppercase[1:], strict=False):
            widget.key = f"{widget.name or 'unnamed'} {letter}"


def _name_rows(widgets: list[Widget]) -> None:
    """Cells side by side make a row. Controls inside a row belong to it."""
    rows: defaultdict[tuple[int, int], list[Widget]] = defaultdict(list)
    for widget in widgets:
        if widget.role in ROWS and widget.role != "option" and widget.abilities:
            rows[widget.parent, centre(widget.bounds)[1] // 4].append(widget)
    for cells in rows.values():
        text = " ".join(cell.name for cell in cells if cell.name)[:200] or "-"
        for cell in cells:
            cell.row = text
    for widget in widgets[1:]:
        if widget.abilities and widget.role != "option" and _FILE.search(widget.name):  # a tab or a recent file
            widget.row = widget.row or widget.name
        widget.row = widget.row or (widgets[widget.parent].row if not widgets[widget.parent].handle.popup else "")
