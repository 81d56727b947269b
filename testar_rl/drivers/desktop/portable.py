"""Windows and trees through xa11y, for Windows and macOS."""

import time
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread

import xa11y

from testar_rl.core.errors import SetupError
from testar_rl.core.widgets import NOWHERE, Rect
from testar_rl.drivers.desktop.desktops import Desktop
from testar_rl.drivers.desktop.geometry import Mapping, is_empty, overlap
from testar_rl.drivers.desktop.nodes import COLLECTIONS, ROWS, Node, Reader, Tree, one_line
from testar_rl.drivers.desktop.windows import Window, Windows

_SAME = "alert button dialog heading link list menu slider switch tab table toolbar"
_ROLES = {role: role for role in _SAME.split()} | {
    "check_box": "checkbox",
    "combo_box": "combobox",
    "image": "img",
    "list_item": "listitem",
    "menu_bar": "menubar",
    "menu_item": "menuitem",
    "radio_button": "radio",
    "scroll_bar": "scrollbar",
    "spin_button": "spinbutton",
    "static_text": "text",
    "tab_group": "tablist",
    "table_cell": "cell",
    "table_row": "row",
    "text_area": "textbox",
    "text_field": "textbox",
    "tree_item": "treeitem",
}
_MOST_ROWS = 120


class PortableReader(Reader):
    def __init__(self, desktop: Desktop) -> None:
        try:
            with desktop.entered():  # it connects once, at its first use
                xa11y.App.list()
        except xa11y.XA11yError as error:
            raise SetupError(f"Cannot read accessibility trees: {error}") from None

    def read(self, window: Window, popups: Sequence[Window], timeout: float) -> Tree | None:
        """On a thread that can be left behind, as its calls have no time limit."""
        result: Future[Tree | None] = Future()

        def work() -> None:
            try:
                result.set_result(_read(window, time.monotonic() + timeout / 2))
            except xa11y.XA11yError:
                result.set_result(None)
            except Exception as error:
                result.set_exception(error)

        Thread(target=work, daemon=True).start()
        return result.result(timeout)


def _read(window: Window, deadline: float) -> Tree | None:
    tops = [top for top in xa11y.App.by_pid(window.pid, timeout=0).as_element().children() if top.visible]
    if not tops:
        return None
    front = max(reversed(tops), key=lambda top: (top.name == window.title, top.active))
    root = _node(front, _box(front), "", deadline)
    root.children += [_node(top, _box(top), "", deadline) for top in tops if top is not front and not top.name]
    mapping = Mapping.between(root.box.width, window.box.width)
    for node in root.walk():
        node.box = mapping.box(node.box)
    return Tree(root)


def _node(element: xa11y.Element, view: Rect, within: str, deadline: float) -> Node:
    """What is not read by the deadline is left out: a large tree is no freeze."""
    role = _ROLES.get(element.role, "generic")
    if role == "menu" and element.name and within in ("menubar", "menu"):
        role = "menuitem"
    node = Node(role, one_line(element.name), _box(element), hint=one_line(element.description))
    node.enabled, node.editable, node.focused = element.enabled, element.editable, element.focused
    node.focusable, node.required, node.multiline = element.focusable, element.required, element.role == "text_area"
    node.checked = element.selected if role == "tab" else None if element.checked is None else element.checked == "on"
    node.value = one_line(element.value)
    if role == "combobox":
        node.name, node.value = ("", node.name) if node.value in ("", node.name) else (node.name, node.value)
    if element.min_value is not None and element.max_value is not None:
        node.limits, node.value = (element.min_value, element.max_value), f"{element.numeric_value or 0:g}"
    closed = role == "menuitem" and not (element.selected or element.expanded or element.focused)
    hidden_page = role == "tab" and not element.selected
    if not closed and not hidden_page and time.monotonic() < deadline:
        inner = "menu" if role == "menuitem" else within if role == "generic" else role
        children = element.children()[: _MOST_ROWS if role in COLLECTIONS else None]
        node.children = [_node(it, view, inner, deadline) for it in children if _is_shown(it, view)]
    if role == "menuitem" and node.children and node.children[0].role != "menu":
        node.children = [Node("menu", node.name, children=node.children, popup=True)]
    node.popup = role == "menu"
    return node


def _is_shown(element: xa11y.Element, view: Rect) -> bool:
    """Its `visible` holds for the items of closed menus too, but those are nowhere on the screen."""
    box = _box(element)
    if _ROLES.get(element.role) in ROWS:
        return not is_empty(overlap(box, view))
    return element.visible and (element.role == "group" or (not is_empty(box) and box.x > -10_000))


def _box(element: xa11y.Element) -> Rect:
    bounds = element.bounds
    return Rect(bounds.x, bounds.y, bounds.width, bounds.height) if bounds else NOWHERE


class PortableWindows(Windows):
    """xa11y tells no stacking order, so the foreground app's windows are taken to be on top."""

    def __init__(self, to_pixels: Mapping) -> None:
        self._to_pixels = to_pixels
        self._elements: dict[int, xa11y.Element] = {}

    def all(self) -> list[Window]:
        windows, self._elements = [], {}
        for app in xa11y.App.list():
            with suppress(xa11y.XA11yError):
                for position, top in enumerate(app.as_element().children()):
                    window_id = hash((app.pid, top.stable_id or position))
                    self._elements[window_id] = top
                    box, dialog = self._to_pixels.box(_box(top)), top.role in ("dialog", "alert")
                    state = {"modal": top.modal, "minimized": bool(top.minimized), "active": top.active}
                    windows.append(
                        Window(window_id, box, app.pid or 0, top.name or "", app.name, False, dialog, **state)
                    )
        foreground = self.keyboard_owner()
        return sorted(windows, key=lambda window: (window.pid == foreground, window.active))

    def activate(self, window: Window) -> None:
        with suppress(xa11y.XA11yError, KeyError):
            self._elements[window.id].activate()

    def ask_to_close(self, window: Window) -> None:
        with suppress(xa11y.XA11yError, KeyError):
            self._elements[window.id].close()

    def keyboard_owner(self) -> int:
        with suppress(xa11y.XA11yError):
            return xa11y.App.foreground(timeout=0).pid or 0
        return 0
