"""Input on an X server, where any character can be typed on any layout."""

import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from testar_rl.core.errors import ActionFailed
from testar_rl.drivers.desktop.desktops import Desktop
from testar_rl.drivers.desktop.geometry import Mapping, Pixel
from testar_rl.drivers.desktop.hands import Hands, split_keys
from testar_rl.drivers.desktop.keymap import Keymap, Stroke, keysym

_KEYPAD = {"+": "KP_Add", "-": "KP_Subtract"}
"""Pressed alone, these open and close a tree's branch, and Swing takes only the keypad's."""


class X11Hands(Hands):
    def __init__(
        self, desktop: Desktop, to_pixels: Mapping, check: Callable[[Pixel | None], None], display: Any
    ) -> None:
        super().__init__(desktop, to_pixels, check)
        self._display = display
        self._keymap = Keymap(display)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        self._gui.platformModule._display = self._display  # it would stay with the first display that it saw
        with super().in_use():
            yield

    def press(self, keys: str) -> None:
        symbols = [keysym(key) for key in split_keys(_KEYPAD.get(keys, keys))]
        if not all(symbols):
            raise ActionFailed(f"There is no key {keys}.")
        self._keymap.refresh()
        *modifiers, (code, shifted) = next(self._keymap.batches(symbols))
        self._strike((code, shifted), [code for code, _ in modifiers])

    def type(self, text: str, wait: Callable[[], None]) -> None:
        """Control characters other than line breaks and tabs have no key, and are left out."""
        symbols = [keysym(it) for it in text if it in "\n\t" or unicodedata.category(it) not in ("Cc", "Cs")]
        self._keymap.refresh()
        caps_lock = self._keymap.caps_lock
        if caps_lock:
            self.press("CapsLock")
        for batch in self._keymap.batches(symbols):
            for stroke in batch:
                self._strike(stroke, [])
            wait()
        if caps_lock:
            self.press("CapsLock")

    def close(self) -> None:
        self._keymap.restore()

    def _strike(self, stroke: Stroke, modifiers: list[int]) -> None:
        code, shifted = stroke
        shift = [next(self._keymap.batches([keysym("Shift")]))[0][0]] if shifted else []
        codes = {f"keycode{each}": each for each in (*modifiers, *shift, code)}
        self._gui.platformModule.keyboardMapping.update(codes)
        self._chord(list(codes))
