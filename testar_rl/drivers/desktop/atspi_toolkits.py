"""Where Qt, GTK 4 and Swing tell their trees differently from GTK 3."""

import re
from asyncio import gather
from collections.abc import Sequence
from itertools import compress

from testar_rl.core.widgets import Rect
from testar_rl.drivers.desktop import atspi_terms as atspi
from testar_rl.drivers.desktop.atspi_walk import Walk
from testar_rl.drivers.desktop.bus import Ref
from testar_rl.drivers.desktop.geometry import Mapping, around, centre, is_empty, overlap
from testar_rl.drivers.desktop.nodes import COLLECTIONS, FILE_CHOOSER, SCROLLER, Node
from testar_rl.drivers.desktop.windows import Window

_GTK_CLASS = re.compile(r"(?:Gtk|Adw)[A-Z]\w+")
_VIEWPORT = 68


class Gtk3Walk(Walk):
    def place(self, root: Node, window: Window, popups: Sequence[Window]) -> None:
        """Turns all boxes into screen pixels."""
        _move(root, Mapping.between(root.box.width, window.box.width))


class QtWalk(Gtk3Walk):
    """What is hidden may claim to be showing, but has an empty box."""

    boxless = ()

    def role(self, role: str, within: str) -> str:
        return role

    def narrowed(self, view: Rect, node: Node, number: int) -> Rect:
        """A drop-down list may reach out of its window."""
        return node.box if node.role in COLLECTIONS else view

    def descends(self, node: Node, states: int) -> bool:
        return node.role == "menuitem" or super().descends(node, states)

    def finish(self, node: Node) -> Node | None:
        """A scroll area is known only by its bars, a long table by being full, and a file dialog by its looks."""
        if node.role in COLLECTIONS and len(node.children) > 2:
            last = max((child.box for child in node.children), key=lambda box: box.y)
            node.scrolls = last.y + 2 * last.height > node.box.y + node.box.height and len(node.children) > 8
        for child in node.children if node.role == "combobox" else ():
            child.popup = child.role == "list"
        if node.role == "dialog":
            shows_folder = any(it.role == "combobox" and it.value.startswith("/") for it in node.children)
            if shows_folder and sum(it.role == "button" for it in node.children) >= 5:
                node.role = FILE_CHOOSER
        if node.role == "generic" and any(it.role == "scrollbar" for bar in node.children for it in bar.children):
            bars = [it for holder in node.children for it in holder.children if it.role == "scrollbar"]
            if len(bars) == len(node.children) - 1:
                node.role = SCROLLER
        return node


class Gtk4Walk(Gtk3Walk):
    """Only the window is SHOWING, boxes are relative to it, and a nameless widget gives its class as its name."""

    shown = atspi.VISIBLE
    coordinates = atspi.WINDOW
    boxless = ()

    def role(self, role: str, within: str) -> str:
        return role

    def descends(self, node: Node, states: int) -> bool:
        return node.role in ("menuitem", "button", "cell") or super().descends(node, states)

    async def describe(self, node: Node, ref: Ref) -> None:
        await super().describe(node, ref)
        if node.role == "generic":
            node.name = await self.name(ref)
        node.popup = node.name == "GtkPopover" or node.role == "menu"
        by_class = {
            "GtkFileChooserWidget": FILE_CHOOSER,
            "GtkColumnViewTitle": "columnheader",
            "GtkDrawingArea": "canvas",
        }
        node.role = by_class.get(node.name, node.role)
        node.multiline |= node.name in ("GtkTextView", "GtkSourceView")
        if _GTK_CLASS.fullmatch(node.name) or node.role in ("generic", "tab"):
            node.name = ""
        if _GTK_CLASS.fullmatch(node.value) and node.role == "combobox":
            node.value = ""

    async def children(self, node: Node, ref: Ref, view: Rect) -> list[Ref]:
        """A stack's hidden pages and the rows that were scrolled away keep their boxes, but cannot be hit."""
        children = await self.all_children(ref)
        if len(children) < 2 or not (node.role == "list" or (node.role == "generic" and await self._is_stack(ref))):
            return children
        boxes = await gather(*map(self.box, children))
        spots = {
            it: centre(part)
            for it, box in zip(children, boxes, strict=True)
            if box and not is_empty(part := overlap(box, view))
        }
        hit = await self._hit(spots)
        if node.role == "list" or not hit:  # what was never asked about cannot be named as hit
            await Gtk4Walk(self.bus, self.memory).nodes([it for it in spots if it not in hit][:40], view)
            hit = await self._hit(spots)
        return hit or list(spots)

    async def _hit(self, spots: dict[Ref, tuple[int, int]]) -> list[Ref]:
        return list(compress(spots, await gather(*(self.at(ref, *spot) for ref, spot in spots.items()))))

    async def _is_stack(self, ref: Ref) -> bool:
        """Asked for one by one, a stack's children are its pages, and these have no box."""
        if (ref, "stack") not in self.memory:
            first = await self.bus.call(ref, "Accessible.GetChildAtIndex", "i", 0)
            self.memory[ref, "stack"] = bool(first) and not await self.box(Ref(*first))
        return bool(self.memory[ref, "stack"])

    def narrowed(self, view: Rect, node: Node, number: int) -> Rect:
        return node.box if node.role == SCROLLER else view

    def finish(self, node: Node) -> Node | None:
        for descendant in () if node.enabled else node.walk():
            descendant.enabled = False
        if node.role == "button":
            labels = [it.name for it in node.walk() if it.role == "text" and it.name]
            inner = [it for it in node.children if it.role == "button"]
            if inner:  # a menu button wraps the button that is pressed
                node.role, inner[0].name = "generic", inner[0].name or node.name
            elif labels:
                node.name = labels[0]
        if node.role == "combobox":
            parts = [it for child in node.children if not child.popup for it in child.walk()]
            node.value = next((it.name for it in parts if it.role == "text"), "")
            node.children = [it for it in parts if it.role == "textbox"] + [it for it in node.children if it.popup]
        return node

    def place(self, root: Node, window: Window, popups: Sequence[Window]) -> None:
        """A popover is told as if it began at the corner of the widget that it belongs to."""
        unplaced = list(popups)

        def move(node: Node, mapping: Mapping) -> None:
            for child in node.children:
                own = child.popup and unplaced
                move(child, mapping.pinned(node.box, unplaced.pop(0).box) if own else mapping)
            node.box = mapping.box(node.box)

        move(root, Mapping.between(root.box.width, window.box.width).centred(root.box, window.box))


class SwingWalk(Gtk3Walk):
    """A box is told as if the widget lay in its accessible parent, which for tabs and menu items it does not."""

    boxless = ()

    def role(self, role: str, within: str) -> str:
        if role == "text" and within in COLLECTIONS:
            return {"list": "listitem", "table": "cell", "tree": "treeitem"}[within]
        return "treeitem" if role == "text" and within == "treeitem" else super().role(role, within)

    def is_placed(self, node: Node, box: Rect, view: Rect) -> bool:
        return node.role == "generic" or super().is_placed(node, box, view)

    def narrowed(self, view: Rect, node: Node, number: int) -> Rect:
        return node.box if number == _VIEWPORT else view

    def descends(self, node: Node, states: int) -> bool:
        """An open menu or list is in the tree twice: below its owner, and in the pop-up layer, which we use."""
        if node.role == "menuitem":
            node.expanded = bool(states & atspi.CHECKED) if node.focusable else None  # only one with a submenu is
            return False
        return super().descends(node, states)

    async def children(self, node: Node, ref: Ref, view: Rect) -> list[Ref]:
        children = await super().children(node, ref, view)
        return children[1:] if node.role == "combobox" else children

    def finish(self, node: Node) -> Node | None:
        if node.role in COLLECTIONS:  # a cell is a new object each time that it is asked for
            node.children = list({child.box: child for child in node.children}.values())
        for child in node.children:
            if child.role == "menu":
                child.box = node.box
                if items := [it for it in child.children if it.role.startswith("menuitem")]:
                    mapping = Mapping().centred(around([it.box for it in items]), node.box)
                    for item in items:
                        item.box = mapping.box(item.box)
            for page in child.children if child.role == "tab" else ():
                page.box = Mapping().pinned(child.box, node.box).box(page.box)
        return node

    def place(self, root: Node, window: Window, popups: Sequence[Window]) -> None:
        """The window itself has no box, and Swing may not know yet where the window manager has put it."""
        pane = root.children[0].box if root.children else window.box
        _move(root, Mapping.between(pane.width, window.box.width).pinned(pane, window.box))


def walk_for(toolkit: str, version: str) -> type[Gtk3Walk]:
    if toolkit.lower() == "gtk" and not version.startswith(("2", "3")):
        return Gtk4Walk
    return {"Qt": QtWalk, "J2SE-access-bridge": SwingWalk}.get(toolkit, Gtk3Walk)


def _move(root: Node, mapping: Mapping) -> None:
    if mapping != Mapping():
        for node in root.walk():
            node.box = mapping.box(node.box)
