"""Windows on an X server, as the Extended Window Manager Hints describe them."""

import io
import re
import time
from contextlib import redirect_stdout, suppress
from typing import Any

from Xlib import X, error
from Xlib.display import Display
from Xlib.protocol import event, rq

from testar_rl.core.errors import SetupError
from testar_rl.core.widgets import Rect
from testar_rl.drivers.desktop.desktops import Desktop
from testar_rl.drivers.desktop.geometry import Pixel
from testar_rl.drivers.desktop.windows import Window, Windows

_PASSING = ("TOOLTIP", "SPLASH", "DND")
_HEX = re.compile(r"[0-9a-f]{1,8}")
_FROM_A_PAGER = 2
"""Window managers obey a pager's requests without their focus-stealing checks."""


class _QueryClientPid(rq.ReplyRequest):  # type: ignore[misc]
    """X-Resource's QueryClientIds. Unlike _NET_WM_PID it holds for every window, and for one in a sandbox."""

    _request = rq.Struct(
        *(rq.Card8("opcode"), rq.Opcode(4), rq.RequestLength()),
        *(rq.Card32("count"), rq.Card32("client"), rq.Card32("mask")),
    )
    _reply = rq.Struct(
        *(rq.ReplyCode(), rq.Pad(1), rq.Card16("sequence_number"), rq.ReplyLength()),
        *(rq.Card32("count"), rq.Pad(20), rq.List("words", rq.Card32Obj)),
    )


class _Socket:
    """python3-xlib turns an error on its socket into a TypeError. This gives it the error that it means."""

    def __init__(self, connection: Any) -> None:
        self._connection, self._socket = connection, connection.socket

    def __getattr__(self, name: str) -> Any:
        def call(*arguments: Any) -> Any:
            try:
                return getattr(self._socket, name)(*arguments)
            except OSError:
                self._connection.close_internal("server")
                raise self._connection.socket_error from None

        return call


class X11Windows(Windows):
    lost = (error.ConnectionClosedError,)

    def __init__(self, desktop: Desktop) -> None:
        try:
            with desktop.entered(), redirect_stdout(io.StringIO()):  # Xlib prints its warnings
                self.display = Display()
        except (error.DisplayError, error.XauthError, OSError) as problem:
            raise SetupError(f"Cannot open the screen {desktop.variables['DISPLAY']}: {problem}") from None
        self.display.display.socket = _Socket(self.display.display)
        self.display.set_error_handler(lambda *_: None)  # any window may be gone by the time that we speak of it
        self._root = self.display.screen().root
        self._resources = self.display.query_extension("X-Resource")
        self._root.change_attributes(event_mask=X.SubstructureNotifyMask | X.StructureNotifyMask)
        self._unmanaged: dict[int, Any] = {}
        """The windows that may be pop-ups, in the order in which they were shown."""
        for window in self._root.query_tree().children:
            with suppress(error.XError):
                self._unmanaged |= {window.id: window} if self._is_popup(window) else {}
        self._pinged: Any = None
        self._pings = 0
        deadline = time.monotonic() + (60 if desktop.private else 0)
        while not self._property(self._root, "_NET_SUPPORTING_WM_CHECK"):
            if time.monotonic() > deadline:
                raise SetupError(f"The screen {desktop.variables['DISPLAY']} has no window manager.")
            time.sleep(0.005)

    def all(self) -> list[Window]:
        active = self._property(self._root, "_NET_ACTIVE_WINDOW")
        managed = [self._window(each) for each in self._property(self._root, "_NET_CLIENT_LIST_STACKING")]
        self._take_events()
        found = []
        for window in [*managed, *self._unmanaged.values()]:
            with suppress(error.XError):
                if window in managed or self._is_popup(window):
                    found.append(self._describe(window, popup=window not in managed, active=window.id in active))
        return list(filter(None, found))

    def _take_events(self) -> None:
        while self.display.pending_events():
            message = self.display.next_event()
            if message.type in (X.UnmapNotify, X.DestroyNotify):
                self._unmanaged.pop(message.window.id, None)
            elif message.type == X.MapNotify and message.override:
                self._unmanaged[message.window.id] = message.window
            elif message.type == X.ClientMessage and self._pinged:
                is_pong = list(message.data[1][:2]) == [self._atom("_NET_WM_PING"), self._pings]
                self._pinged = None if is_pong else self._pinged

    def _is_popup(self, window: Any) -> bool:
        state = window.get_attributes()
        return bool(state.override_redirect and state.map_state == X.IsViewable and state.win_class == X.InputOutput)

    def _describe(self, window: Any, popup: bool, active: bool) -> Window | None:
        size, corner = window.get_geometry(), self._root.translate_coords(window, 0, 0)
        box = Rect(corner.x, corner.y, size.width, size.height)
        types = self._property(window, "_NET_WM_WINDOW_TYPE")
        if min(size.width, size.height) < 4 or any(self._atom(f"_NET_WM_WINDOW_TYPE_{it}") in types for it in _PASSING):
            return None
        if popup:
            on_screen = box.x + box.width > 0 and box.y + box.height > 0
            return Window(window.id, box, self._pid(window.id), popup=True) if on_screen else None
        states = self._property(window, "_NET_WM_STATE")
        return Window(
            window.id,
            box,
            self._pid(window.id),
            title=self._text(window, "_NET_WM_NAME") or self._text(window, "WM_NAME"),
            kind=self._text(window, "WM_CLASS").rstrip("\0").rpartition("\0")[2],
            dialog=self._atom("_NET_WM_WINDOW_TYPE_DIALOG") in types or any(self._property(window, "WM_TRANSIENT_FOR")),
            modal=self._atom("_NET_WM_STATE_MODAL") in states,
            minimized=window.get_attributes().map_state != X.IsViewable,
            active=active,
        )

    def activate(self, window: Window) -> None:
        self._tell_manager(window, "_NET_ACTIVE_WINDOW", _FROM_A_PAGER, X.CurrentTime)

    def ask_to_close(self, window: Window) -> None:
        """Straight to the app: a window manager would kill one that does not know this message."""
        self._tell_app(self._window(window.id), "WM_DELETE_WINDOW", X.CurrentTime)

    def keyboard_owner(self) -> int:
        focus = self.display.get_input_focus().focus
        return 0 if isinstance(focus, int) else self._pid(focus.id)

    def owner_at(self, pixel: Pixel) -> int | None:
        window = self._root
        with suppress(error.XError):
            while child := window.translate_coords(self._root, *pixel).child:
                window = child
            return self._pid(window.id)
        return 0

    def ping(self, window: Window) -> None:
        self._pings += 1
        target = self._window(window.id)
        self._pinged = target if self._tell_app(target, "_NET_WM_PING", self._pings, window.pid) else None

    def answered(self) -> bool:
        self._take_events()
        try:
            return self._pinged is None or self._pinged.get_attributes().map_state != X.IsViewable
        except error.XError:
            return True

    def close(self) -> None:
        with suppress(error.ConnectionClosedError, OSError):
            self.display.close()

    def _tell_app(self, window: Any, protocol: str, stamp: int, pid: int = -1) -> bool:
        with suppress(error.XError):
            if self._atom(protocol) in self._property(window, "WM_PROTOCOLS") or self._is_tk(pid):
                window.send_event(self._message(window, "WM_PROTOCOLS", self._atom(protocol), stamp, window.id))
                self.display.flush()
                return True
        return False

    def _is_tk(self, pid: int) -> bool:
        """Tk answers pings without saying so. Each of its programs enters a window of its own in a register."""
        entries = self._text(self._root, "InterpRegistry").split("\0")
        return any(self._pid(int(match[0], 16)) == pid for match in map(_HEX.match, entries) if match)

    def _tell_manager(self, window: Window, request: str, *data: int) -> None:
        message = self._message(self._window(window.id), request, *data)
        self._root.send_event(message, event_mask=X.SubstructureRedirectMask | X.SubstructureNotifyMask)
        self.display.sync()

    def _message(self, window: Any, name: str, *data: int) -> Any:
        return event.ClientMessage(window=window, client_type=self._atom(name), data=(32, [*data, 0, 0, 0, 0][:5]))

    def _pid(self, resource: int) -> int:
        """0 for a program on another machine."""
        if not self._resources:
            return 0
        opcode = self._resources.major_opcode
        with suppress(error.XError):
            reply = _QueryClientPid(display=self.display.display, opcode=opcode, count=1, client=resource, mask=2)
            return int(reply.words[3]) if reply.count else 0
        return 0

    def _window(self, window_id: int) -> Any:
        return self.display.create_resource_object("window", window_id)

    def _atom(self, name: str) -> int:
        return int(self.display.get_atom(name))

    def _property(self, window: Any, name: str) -> Any:
        reply = window.get_property(self._atom(name), X.AnyPropertyType, 0, 4096)
        return reply.value if reply else ()

    def _text(self, window: Any, name: str) -> str:
        value = self._property(window, name) or ""
        return value if isinstance(value, str) else bytes(value).decode(errors="replace")
