"""Reads what is showing of one window over AT-SPI, with as few calls as will do."""

from asyncio import gather
from collections.abc import Iterable
from typing import Any

from testar_rl.core.widgets import NOWHERE, Rect
from testar_rl.drivers.desktop import atspi_terms as atspi
from testar_rl.drivers.desktop.bus import Bus, Ref
from testar_rl.drivers.desktop.geometry import centre, is_empty, overlap
from testar_rl.drivers.desktop.nodes import COLLECTIONS, FILE_CHOOSER, ROWS, SCROLLER, Node, one_line

Memory = dict[tuple[Ref, str], Any]
"""The answers that do not change while an object lives."""

_FIELDS = ("combobox", "slider", "spinbutton", "textbox")
_TOGGLES = ("checkbox", "menuitemcheckbox", "menuitemradio", "radio", "switch")
_LEAVES = ("img", "link", "progressbar", "scrollbar", "slider", "spinbutton", "text", "textbox", FILE_CHOOSER)
_NAMED_BY_CHILDREN = ("button", "columnheader", *_TOGGLES)
_NAMELESS = ("generic", "menubar", "scrollbar", "tablist", "toolbar", SCROLLER)
_MOST_CHILDREN = 500
_DEEPEST = 60
_HUGE = 60
"""A table with more cells than this is searched by position, as its cells out of view claim to be showing."""
_MOST_COLUMNS = 5


class Walk:
    """As it is, it suits GTK 3. Boxes are in the toolkit's own units."""

    shown = atspi.SHOWING | atspi.VISIBLE
    coordinates = atspi.SCREEN
    boxless: tuple[str, ...] = ("generic",)
    """Roles whose name and box are not worth asking for."""

    def __init__(self, bus: Bus, memory: Memory) -> None:
        self.bus = bus
        self.memory = memory
        self._seen: set[Ref] = set()
        self.cut_short = False

    async def node(self, ref: Ref, view: Rect, within: str = "", depth: int = 0) -> Node | None:
        """`view` is what its ancestors leave visible, and `within` is the role of the nearest one that has any."""
        self.cut_short |= depth > _DEEPEST
        if ref in self._seen or depth > _DEEPEST:
            return None
        self._seen.add(ref)
        states = await self.states(ref)
        if states & self.shown != self.shown:
            return None
        number = await self._recall(ref, "GetRole")
        role = self.role(atspi.ARIA_ROLES.get(number, "generic"), within)
        if role in ("separator", "tooltip"):
            return None
        node = _node(role, number, states)
        if role not in self.boxless:
            box = await self.box(ref)
            if role == "tab" and is_empty(box or NOWHERE):  # a notebook that shows no tabs
                node.role = role = "generic"
            elif box and not self.is_placed(node, box, view):
                return None
            node.box = box or NOWHERE
            await self.describe(node, ref)
        if role in (SCROLLER, *COLLECTIONS):
            view = self.narrowed(view, node, number)
        if self.descends(node, states):
            refs = await self.children(node, ref, view)
            node.children = await self.nodes(refs, view, within if role == "generic" else role, depth + 1)
        return self.finish(node)

    async def nodes(self, refs: Iterable[Ref], view: Rect, within: str = "", depth: int = 0) -> list[Node]:
        return list(filter(None, await gather(*(self.node(ref, view, within, depth) for ref in refs))))

    def role(self, role: str, within: str) -> str:
        """Where GTK 3 and Swing say "menu", they mostly mean the item that opens one."""
        return "menuitem" if role == "menu" and within in ("menubar", "menu", "menuitem") else role

    def is_placed(self, node: Node, box: Rect, view: Rect) -> bool:
        return not is_empty(overlap(box, view) if node.role in ROWS else box)

    def narrowed(self, view: Rect, node: Node, number: int) -> Rect:
        return overlap(view, node.box) if node.role == SCROLLER else view

    def descends(self, node: Node, states: int) -> bool:
        """A closed menu's items are in the tree, and are most of it."""
        if node.role == "menuitem":
            return bool(states & atspi.SELECTED)
        return node.role not in _LEAVES and not (node.name and node.role in (*_NAMED_BY_CHILDREN, "cell"))

    def finish(self, node: Node) -> Node | None:
        if node.role == "menuitem" and node.children and node.children[0].role != "menu":
            node.children = [Node("menu", node.name, children=node.children, popup=True)]
        return node

    async def children(self, node: Node, ref: Ref, view: Rect) -> list[Ref]:
        if node.role in COLLECTIONS and (await self.bus.get(ref, "Accessible.ChildCount") or 0) > _HUGE:
            return await self._cells_in_view(ref, overlap(node.box, view))
        return await self.all_children(ref)

    async def all_children(self, ref: Ref) -> list[Ref]:
        children = await self.bus.call(ref, "Accessible.GetChildren") or ()
        self.cut_short |= len(children) > _MOST_CHILDREN
        return [Ref(*child) for child in children[:_MOST_CHILDREN]]

    async def _cells_in_view(self, table: Ref, area: Rect) -> list[Ref]:
        """Finds the first row and its columns, and then asks for the cells at each row's height."""
        firsts = await gather(*(self.bus.call(table, "Accessible.GetChildAtIndex", "i", index) for index in range(8)))
        headers = [Ref(*it) for it in firsts if it and await self._role_of(Ref(*it)) == "columnheader"]
        right, bottom = area.x + area.width, area.y + area.height
        starts = ((area.x + dx, y) for y in range(area.y + 4, min(area.y + 80, bottom), 14) for dx in (12, 70))
        columns: list[Rect] = []
        for start in starts:
            if first := await self._cell_box(table, start, area):
                columns.append(first)
                break
        while 0 < len(columns) < _MOST_COLUMNS and (x := columns[-1].x + columns[-1].width + 8) < right:
            box = await self._cell_box(table, (x, centre(columns[0])[1]), area)
            if not box or box in columns:
                break
            columns.append(box)
        if not columns:
            return headers
        heights = range(max(centre(columns[0])[1], area.y + 1), bottom, max(columns[0].height, 12))
        points = [(centre(column)[0], y) for y in heights for column in columns]
        return [*headers, *filter(None, await gather(*(self.at(table, *point) for point in points)))]

    async def _cell_box(self, table: Ref, point: tuple[int, int], area: Rect) -> Rect | None:
        """Cut off at the sides of the area, but at its whole height."""
        cell = await self.at(table, *point)
        if not cell or cell == table or await self._role_of(cell) == "columnheader":
            return None
        box = overlap(await self.box(cell) or NOWHERE, area._replace(y=area.y - 100, height=area.height + 200))
        return None if is_empty(box) else box

    async def at(self, ref: Ref, x: int, y: int) -> Ref | None:
        found = await self.bus.call(ref, "Component.GetAccessibleAtPoint", "iiu", x, y, self.coordinates)
        return Ref(*found) if found and not found[1].endswith("/null") else None

    async def describe(self, node: Node, ref: Ref) -> None:
        if node.role not in _NAMELESS:
            node.name = await self.name(ref)
        if node.role in _FIELDS:
            await self._describe_field(node, ref)
        if node.role in (*_FIELDS, "button", "canvas", "checkbox", "radio"):
            node.key = one_line(await self._recall(ref, "AccessibleId")).rpartition(".")[2]
            if not node.name:
                node.hint = one_line(await self.bus.get(ref, "Accessible.Description"))

    async def _describe_field(self, node: Node, ref: Ref) -> None:
        if node.role == "combobox":
            node.name, node.value = "", node.name
        elif node.role == "textbox":
            length = 0 if node.password else await self.bus.get(ref, "Text.CharacterCount")
            node.value = one_line(await self.bus.call(ref, "Text.GetText", "ii", 0, min(length, 200)) if length else "")
        else:
            names = ("MinimumValue", "MaximumValue", "CurrentValue")
            low, high, now = await gather(*(self.bus.get(ref, f"Value.{name}") for name in names))
            if None not in (low, high, now):
                node.limits, node.value = (low, high), f"{now:g}"
        if not node.name:
            relations = dict(await self._recall(ref, "GetRelationSet") or ())
            labels = relations.get(atspi.LABELLED_BY)
            node.name = await self.name(Ref(*labels[0])) if labels else ""

    async def states(self, ref: Ref) -> int:
        low, high = await self.bus.call(ref, "Accessible.GetState") or (0, 0)
        return int(low | high << 32)

    async def name(self, ref: Ref) -> str:
        return one_line(await self.bus.get(ref, "Accessible.Name"))

    async def box(self, ref: Ref) -> Rect | None:
        extents = await self.bus.call(ref, "Component.GetExtents", "u", self.coordinates)
        return Rect(*extents) if extents else None

    async def _role_of(self, ref: Ref) -> str:
        return atspi.ARIA_ROLES.get(await self._recall(ref, "GetRole"), "generic")

    async def _recall(self, ref: Ref, question: str) -> Any:
        if (ref, question) not in self.memory:
            ask = self.bus.call if question.startswith("Get") else self.bus.get
            self.memory[ref, question] = await ask(ref, f"Accessible.{question}")
        return self.memory[ref, question]


def _node(role: str, number: int, states: int) -> Node:
    node = Node(
        role,
        enabled=bool(states & atspi.SENSITIVE),
        editable=states & (atspi.EDITABLE | atspi.READ_ONLY) == atspi.EDITABLE,
        focusable=bool(states & atspi.FOCUSABLE),
        focused=bool(states & atspi.FOCUSED),
        multiline=bool(states & atspi.MULTI_LINE),
        password=number == atspi.PASSWORD_TEXT,
        required=bool(states & atspi.REQUIRED),
        default=bool(states & atspi.IS_DEFAULT),
        popup=role == "menu" or (role == "generic" and bool(states & atspi.MODAL)),
    )
    if role in _TOGGLES or number == atspi.TOGGLE_BUTTON:
        node.checked = bool(states & (atspi.CHECKED | atspi.PRESSED))
    elif role == "tab":
        node.checked = bool(states & atspi.SELECTED)
    if role in ROWS and states & atspi.EXPANDABLE:
        node.expanded = bool(states & atspi.EXPANDED)
    return node
