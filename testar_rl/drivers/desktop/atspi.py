"""Reads accessibility trees on Linux."""

from asyncio import gather
from collections.abc import Sequence
from typing import NamedTuple

from dbus_fast import DBusFastError

from testar_rl.core.errors import AppUnavailable, SetupError
from testar_rl.core.widgets import Rect
from testar_rl.drivers.desktop import atspi_terms as atspi
from testar_rl.drivers.desktop.atspi_toolkits import Gtk3Walk, walk_for
from testar_rl.drivers.desktop.atspi_walk import Memory
from testar_rl.drivers.desktop.bus import REGISTRY, Bus, Ref
from testar_rl.drivers.desktop.desktops import Desktop
from testar_rl.drivers.desktop.nodes import Node, Reader, Tree, one_line
from testar_rl.drivers.desktop.windows import Window

_EVERYWHERE = Rect(0, 0, 1 << 20, 1 << 20)


class _App(NamedTuple):
    root: Ref
    toolkit: str
    walk: type[Gtk3Walk]
    memory: Memory


class AtspiReader(Reader):
    def __init__(self, desktop: Desktop) -> None:
        self._bus = Bus()
        self._apps: dict[int, _App] = {}
        session = desktop.variables.get("DBUS_SESSION_BUS_ADDRESS")
        try:
            desktop.accessibility_bus = self._bus.run(self._bus.connect(session), 60 if desktop.private else 5)
        except (DBusFastError, OSError, EOFError) as error:
            self.close()
            raise SetupError(
                f"Cannot reach the accessibility bus ({str(error) or 'no answer'}). It comes with at-spi2-core. "
                "To do without, set WidgetSource = pixels."
            ) from None

    def read(self, window: Window, popups: Sequence[Window], timeout: float) -> Tree | None:
        try:
            return self._bus.run(self._read(window, popups), timeout)
        except TimeoutError:  # an OSError too, but the app's doing
            raise
        except (DBusFastError, OSError, EOFError) as error:
            raise AppUnavailable(f"The accessibility bus has gone: {error!r}") from None

    async def _read(self, window: Window, popups: Sequence[Window]) -> Tree | None:
        app = self._apps.get(window.pid) or await self._find_app(window.pid)
        if not app:
            return None
        if len(app.memory) > 100_000:
            app.memory.clear()
        walk = app.walk(self._bus, app.memory)
        tops = await walk.all_children(app.root)
        states, names = await gather(gather(*map(walk.states, tops)), gather(*map(walk.name, tops)))
        shown = [
            (top, state, name) for top, state, name in zip(tops, states, names, strict=True) if state & atspi.VISIBLE
        ]
        if not shown:
            self._apps.pop(window.pid, None)
            return None
        title = one_line(window.title)
        front = max(reversed(shown), key=lambda it: (_is_called(it[2], title), bool(it[1] & atspi.ACTIVE)))[0]
        root = await walk.node(front, _EVERYWHERE)
        if not root:
            return None
        root.box, root.popup = await walk.box(front) or window.box, False
        if popups:
            others = await walk.nodes([top for top, _, name in shown if not name and top != front], _EVERYWHERE)
            root.children += filter(None, map(_as_popup, others))
        walk.place(root, window, popups)
        return Tree(root, app.toolkit, walk.cut_short)

    async def _find_app(self, pid: int) -> _App | None:
        """The bus knows each connection's process as we know it, whatever number that has in its sandbox."""
        roots = [Ref(*root) for root in await self._bus.call(REGISTRY, "Accessible.GetChildren") or ()]
        pids = await gather(*map(self._bus.pid, roots))
        self._apps = {known: app for known, app in self._apps.items() if known in pids}
        for root, owner in zip(roots, pids, strict=True):
            if owner == pid and await self._bus.get(root, "Accessible.ChildCount"):
                toolkit = await self._bus.get(root, "Application.ToolkitName") or ""
                version = await self._bus.get(root, "Application.Version") or ""
                self._apps[pid] = _App(root, toolkit, walk_for(toolkit, version), {})
                return self._apps[pid]
        return None

    def close(self) -> None:
        self._bus.close()


def _is_called(name: str, title: str) -> bool:
    """Qt adds the app's name to a window's title, but not to its accessible name."""
    return bool(name) and (name == title or title.startswith((f"{name} — ", f"{name} - ")))


def _as_popup(top: Node) -> Node | None:
    """A nameless top-level object that is open along with a pop-up window, such as a context menu."""
    if top.role not in ("generic", "list", "menu") or not top.children:
        return None
    top.popup = not any(node.popup for child in top.children for node in child.walk()) or top.role == "menu"
    return top
