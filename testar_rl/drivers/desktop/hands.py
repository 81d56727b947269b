"""Real input, through pyautogui."""

import io
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from typing import Any

from testar_rl.core.errors import ActionFailed
from testar_rl.drivers.desktop.desktops import Desktop
from testar_rl.drivers.desktop.geometry import Mapping, Pixel

_DRAG_STEPS = 8


class Hands:
    """As it is, it suits Windows and macOS. `check` is called before each press, with its pixel or None for a key."""

    def __init__(self, desktop: Desktop, to_pixels: Mapping, check: Callable[[Pixel | None], None]) -> None:
        self._gui = _import_pyautogui(desktop)
        self._fail_safe = not desktop.private
        self._check = check
        self._to_pixels = to_pixels

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """All input goes inside this. The fail-safe, a pointer in a corner of the screen, acts like Ctrl-C."""
        gui = self._gui
        gui.PAUSE, gui.FAILSAFE = 0, self._fail_safe
        width, height = gui.size()
        gui.FAILSAFE_POINTS = [(x, y) for x in (0, width - 1) for y in (0, height - 1)]
        try:
            yield
        except gui.FailSafeException:
            raise KeyboardInterrupt from None

    def move(self, pixel: Pixel) -> None:
        """Never into a corner, which is the user's way to stop us."""
        x, y = self._to_pixels.back(pixel)
        self._gui.moveTo(max(x, 1), min(max(y, 1), self._gui.size()[1] - 2))

    def click(self, pixel: Pixel, button: str = "left", times: int = 1) -> None:
        self._check(pixel)
        self.move(pixel)
        self._gui.click(button=button, clicks=times)

    def scroll(self, pixel: Pixel, notches: int) -> None:
        self._check(pixel)
        self.move(pixel)
        self._gui.scroll(notches * (120 if sys.platform == "win32" else 1))

    def drag(self, start: Pixel, end: Pixel) -> None:
        self._check(start)
        self._check(end)
        self.move(start)
        self._gui.mouseDown(button="left")
        try:
            for step in range(1, _DRAG_STEPS + 1):
                time.sleep(0.01)
                x, y = (
                    round(first + (last - first) * step / _DRAG_STEPS) for first, last in zip(start, end, strict=True)
                )
                self._gui.dragTo(*self._to_pixels.back((x, y)), button="left", mouseDownUp=False)
            time.sleep(0.02)
        finally:
            with self._whatever_the_pointer():
                self._gui.mouseUp(button="left")

    def press(self, keys: str) -> None:
        """Such as "Enter" or "Control+z"."""
        renamed = {"control": "command" if sys.platform == "darwin" else "ctrl", "meta": "win", " ": "space"}
        names = [renamed.get(key.lower(), key.lower().removeprefix("arrow")) for key in split_keys(keys)]
        if not all(map(self._gui.isValidKey, names)):
            raise ActionFailed(f"There is no key {keys}.")
        self._chord(names)

    def type(self, text: str, wait: Callable[[], None]) -> None:
        """Pasted, as pyautogui types neither accents nor through other layouts. `wait` lets the app catch up."""
        clipboard = import_module("pyperclip")
        before = clipboard.paste()
        clipboard.copy(text)
        try:
            self.press("Control+v")
            wait()
        finally:
            clipboard.copy(before)

    def close(self) -> None:
        return

    def _chord(self, names: list[str]) -> None:
        self._check(None)
        self._gui.failSafeCheck()
        with self._whatever_the_pointer():
            self._gui.hotkey(*names)

    @contextmanager
    def _whatever_the_pointer(self) -> Iterator[None]:
        """So that the fail-safe leaves no key or button held down."""
        self._gui.FAILSAFE = False
        try:
            yield
        finally:
            self._gui.FAILSAFE = self._fail_safe


def split_keys(keys: str) -> list[str]:
    *modifiers, key = (keys[:-1] + "\0" if keys.endswith("+") else keys).split("+")
    return [*modifiers, key.replace("\0", "+")]


def _import_pyautogui(desktop: Desktop) -> Any:
    """It opens the display as it is imported, and its helper mouseinfo exits the process where tkinter is missing."""
    sys.modules.setdefault("mouseinfo", None)  # type: ignore[arg-type]
    with desktop.entered(), redirect_stdout(io.StringIO()):
        return import_module("pyautogui")
