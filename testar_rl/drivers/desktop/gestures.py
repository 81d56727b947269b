"""Turns an action into pointer movements and key presses."""

import time
from collections.abc import Callable
from pathlib import Path

from testar_rl.core.actions import OTHER_WINDOW, Action, Point
from testar_rl.core.errors import ActionFailed
from testar_rl.core.widgets import Kind, Widget
from testar_rl.drivers.desktop.forms import DISMISSES
from testar_rl.drivers.desktop.geometry import Pixel, centre, contains, spot
from testar_rl.drivers.desktop.hands import Hands
from testar_rl.drivers.desktop.nodes import FILE_CHOOSER, ROWS, Node
from testar_rl.drivers.desktop.observing import CLOSE_WINDOW
from testar_rl.drivers.desktop.settling import Sight
from testar_rl.drivers.desktop.windows import Window, Windows

_DOUBLE_CLICK_TIME = 0.55
_DOUBLE_CLICK_REACH = 6
_NOTCHES = 5
_CHOOSING = 1.0
"""A file chooser looks at the file in the background, and stays open if it will not do. Then it is closed."""
_TOOLKIT_DELAY = 0.25
"""Swing opens a submenu, and a file chooser looks at a typed path, only after a pause of their own."""


class Gestures:
    def __init__(self, hands: Hands, windows: Windows, wait: Callable[[], None], scale: int) -> None:
        """`wait` returns once the app has taken in the input so far."""
        self._hands = hands
        self._windows = windows
        self._wait = wait
        self._reach = _DOUBLE_CLICK_REACH * scale
        self._clicks: list[tuple[Pixel, float]] = []

    def perform(self, action: Action, sight: Sight, home: Path) -> None:
        widget, value = action.widget, action.value or ""
        if widget and widget.blocked:
            raise ActionFailed(f"{widget} is {widget.blocked}.")
        with self._hands.in_use():
            match action.kind, widget:
                case Kind.CLICK | Kind.DOUBLE_CLICK | Kind.RIGHT_CLICK, Widget():
                    self._click(widget.handle, action.point, action.kind)
                    if widget.role == "menuitem" and widget.handle.expanded is False and widget.place != "menubar":
                        time.sleep(_TOOLKIT_DELAY)
                case Kind.HOVER, Widget():
                    self._hands.move(_aim(widget.handle, action.point))
                case Kind.TYPE, Widget(role="slider"):
                    self._slide(widget.handle, value)
                case Kind.TYPE, Widget():
                    self._focus(widget.handle)
                    self._replace(value if widget.handle.multiline else _on_one_line(value), blind=not sight.tree)
                case Kind.SELECT, Widget(handle=Node(role=role)) if role == FILE_CHOOSER:
                    self._choose_file(home, value, sight)
                case Kind.KEY, _:
                    self._press(widget, value, sight)
                case Kind.SCROLL, _:
                    box = widget.handle.box if widget else sight.scene.front.box
                    self._hands.scroll(centre(box), _NOTCHES if value == "up" else -_NOTCHES)
                case Kind.DRAG, Widget():
                    end = _aim((action.onto or widget).handle, action.onto_point)
                    self._hands.drag(_aim(widget.handle, action.point), end)
                case _:
                    raise ActionFailed(f"A desktop app takes no {action.kind} on {widget or 'its window'}.")

    def withdraw(self, sight: Sight) -> None:
        """Takes the pointer off the widgets, whose highlight would change what is found in the pixels."""
        with self._hands.in_use():
            x, y = spot((sight.scene.popups or (sight.scene.front,))[-1].box, (1, 1))
            self._hands.move((x, y))

    def _click(self, node: Node, point: Point | None = None, kind: Kind = Kind.CLICK) -> None:
        pixel = self._apart(_aim(node, point), node, may_move=point is None)
        self._hands.click(pixel, "right" if kind == Kind.RIGHT_CLICK else "left", 2 if kind == Kind.DOUBLE_CLICK else 1)
        self._clicks = [*self._clicks[-1:], (pixel, time.monotonic())]

    def _apart(self, pixel: Pixel, node: Node, may_move: bool) -> Pixel:
        """Two actions must not add up to a double click, so the second lands a little aside, or else comes later."""

        def too_close(x: int) -> list[float]:
            near = [when for at, when in self._clicks if max(abs(at[0] - x), abs(at[1] - pixel[1])) <= self._reach]
            return [when for when in near if time.monotonic() < when + _DOUBLE_CLICK_TIME]

        for shift in (0, self._reach + 1, -self._reach - 1) if may_move else (0,):
            if contains(node.box, (pixel[0] + shift, pixel[1])) and not too_close(pixel[0] + shift):
                return pixel[0] + shift, pixel[1]
        time.sleep(max([0, *(when + _DOUBLE_CLICK_TIME - time.monotonic() for when in too_close(pixel[0]))]))
        return pixel

    def _focus(self, node: Node) -> None:
        if not node.focused or node.role in ROWS:
            self._click(node)
            self._wait()

    def _replace(self, text: str, blind: bool) -> None:
        """Tk takes Control+a for Home."""
        for keys in ("Control+Home", "Control+Shift+End") if blind else ("Control+a",):
            self._hands.press(keys)
        if text:
            self._hands.type(text, self._wait)
        else:
            self._hands.press("Backspace")

    def _slide(self, node: Node, value: str) -> None:
        """Drags its knob to about the value, or to the very end."""
        assert node.limits
        low, high = node.limits
        try:
            now, wanted = ((float(number) - low) / (high - low) for number in (node.value, value))
        except (ValueError, ZeroDivisionError):
            raise ActionFailed(f"A slider cannot be set to {value!r}.") from None
        upright = node.box.height > node.box.width
        knob = min(12 / max(node.box.width, node.box.height), 0.5)
        start, end = knob + now * (1 - 2 * knob), knob + wanted * (1 - 2 * knob) if 0 < wanted < 1 else wanted > 0
        self._hands.drag(*(spot(node.box, (0.5, 1 - it) if upright else (it, 0.65)) for it in (start, end)))

    def _choose_file(self, home: Path, name: str, sight: Sight) -> None:
        if not (home / name).resolve().is_relative_to(home.resolve()):
            raise ActionFailed(f"{name} is not in the app's throw-away home.")
        chooser, toolkit = sight.scene.front, sight.tree.toolkit.lower() if sight.tree else ""
        if toolkit == "gtk":
            for keys in ("Alt+Home", "Control+l"):  # among the recent files, no typed folder is accepted
                self._hands.press(keys)
                self._wait()
        if toolkit == "qt":  # it selects each folder as it is typed, and may keep that, but none behind a stray sign
            self._replace(f"?{home / name}", blind=False)
            self._hands.press("Home")
            self._hands.press("Delete")
        else:
            self._replace(str(home / name), blind=not sight.tree)
        time.sleep(_TOOLKIT_DELAY)
        nodes = sight.tree.root.walk() if sight.tree and toolkit == "gtk" else ()
        buttons = [node for node in nodes if node.role == "button" and not DISMISSES.fullmatch(node.name)]
        for _ in range(2 if toolkit == "qt" else 1):  # Qt's list of completions may take the first Enter
            self._wait()
            self._hands.press("Enter")
            if buttons and not any(it.default for it in buttons) and not self._goes_away(chooser, _TOOLKIT_DELAY):
                self._click(max(buttons, key=lambda it: it.box.x))
            if self._goes_away(chooser, _CHOOSING):
                return
        self._windows.ask_to_close(chooser)

    def _goes_away(self, window: Window, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while any(it.id == window.id and it.active for it in self._windows.all()):
            if time.monotonic() > deadline:
                return False
            time.sleep(0.02)
        return True

    def _press(self, widget: Widget | None, keys: str, sight: Sight) -> None:
        """The keys that belong to a window manager are never sent to one, as it might act on other windows."""
        scene = sight.scene
        if keys == CLOSE_WINDOW:
            self._windows.ask_to_close(scene.front)
        elif keys == OTHER_WINDOW:
            self._windows.activate(next((it for it in scene.windows if it != scene.front), scene.front))
        else:
            if widget:
                self._focus(widget.handle)
            self._hands.press(keys)


def _aim(node: Node, point: Point | None) -> Pixel:
    """A check box may be wider than the part that reacts, and the right end of a field or a tab is another button."""
    x, y = centre(node.box)
    if point:
        return spot(node.box, point)
    if node.role in ("checkbox", "radio", "spinbutton"):
        return min(x, node.box.x + min(node.box.height, 24) * 2 // 3), y
    if node.role == "combobox":
        return max(x, node.box.x + node.box.width - min(node.box.height, 24) // 2), y
    return (node.box.x + node.box.width * 2 // 5, y) if node.role == "tab" else (x, y)


def _on_one_line(text: str) -> str:
    """In a field of one line, Enter would submit and Tab would leave."""
    return text.replace("\n", " ").replace("\t", " ")
