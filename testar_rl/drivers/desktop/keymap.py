"""Which keys of an X keyboard give which characters."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from Xlib import XK, X, error

Stroke = tuple[int, bool]
"""A key code, and whether Shift goes with it."""

_NAMED = {
    "\n": "Return",
    "\t": "Tab",
    "Enter": "Return",
    "Backspace": "BackSpace",
    "Space": "space",
    "Control": "Control_L",
    "Shift": "Shift_L",
    "Alt": "Alt_L",
    "Meta": "Super_L",
    "CapsLock": "Caps_Lock",
    "ArrowLeft": "Left",
    "ArrowRight": "Right",
    "ArrowUp": "Up",
    "ArrowDown": "Down",
    "PageUp": "Prior",
    "PageDown": "Next",
    "ContextMenu": "Menu",
}
_UNICODE = 0x01000000
_OTHER_LAYOUT = 0x6000


def keysym(key: str) -> int:
    """Of a character, or of a key as the DOM names it. 0 if there is none."""
    if len(key) != 1 or key in _NAMED:
        return int(XK.string_to_keysym(_NAMED.get(key, key)))
    return ord(key) if ord(key) < 0x100 else _UNICODE | ord(key)


class Keymap:
    """A character that the layout lacks is put on a key that has no use, and taken off again at the end."""

    def __init__(self, display: Any) -> None:
        self._display = display
        self._borrowed: dict[int, int] = {}
        """Key codes by keysym, the least recently used first."""
        self._layout: dict[int, Stroke] = {}
        self._spare: list[int] = []
        self.caps_lock = False

    def refresh(self) -> None:
        """The user may switch layouts at any time."""
        info = self._display.display.info
        rows = self._display.get_keyboard_mapping(info.min_keycode, info.max_keycode - info.min_keycode + 1)
        keys = dict(enumerate(rows, info.min_keycode))
        self._borrowed = {symbol: code for symbol, code in self._borrowed.items() if keys[code][0] == symbol}
        self._spare = [code for code, symbols in keys.items() if not any(symbols) and code > 8]
        state = self._display.screen().root.query_pointer().mask
        self.caps_lock = bool(state & X.LockMask)
        self._layout = {}
        for shifted in (True, False):
            for code, symbols in reversed(keys.items()):
                is_function_key = symbols[shifted] & ~0xFF == 0xFF00
                if code not in self._borrowed.values() and (is_function_key or not state & _OTHER_LAYOUT):
                    self._layout[symbols[shifted]] = (code, shifted)
        self._layout.pop(0, None)

    def batches(self, symbols: list[int]) -> Iterator[list[Stroke]]:
        """The app must have taken in each batch before the next is asked for, as that gives keys new meanings."""
        batch: list[Stroke] = []
        in_use: set[int] = set()
        for symbol in symbols:
            if symbol in self._layout:
                batch.append(self._layout[symbol])
                continue
            if symbol not in self._borrowed and not self._spare and in_use >= self._borrowed.keys():
                yield batch
                batch, in_use = [], set()
            batch.append((self._borrow(symbol), False))
            in_use.add(symbol)
        yield batch

    def _borrow(self, symbol: int) -> int:
        code = self._borrowed.pop(symbol, None)
        if code is None:
            code = self._spare.pop() if self._spare else self._borrowed.pop(next(iter(self._borrowed)))
            self._display.change_keyboard_mapping(code, [(symbol, symbol)])
        self._borrowed[symbol] = code
        return code

    def restore(self) -> None:
        with suppress(error.ConnectionClosedError, OSError):
            for code in self._borrowed.values():
                self._display.change_keyboard_mapping(code, [(X.NoSymbol, X.NoSymbol)])
            self._display.sync()
        self._borrowed.clear()
