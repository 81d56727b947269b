"""The screen's pixels."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO

import mss
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from testar_rl.core.errors import AppUnavailable, SetupError
from testar_rl.core.widgets import NOWHERE, Rect
from testar_rl.drivers.desktop.desktops import Desktop
from testar_rl.drivers.desktop.geometry import Mapping, around, is_empty, overlap

Frame = NDArray[np.uint8]
"""Rows of blue, green, red and a byte without meaning."""
Layers = Sequence[tuple[Rect, bool]]
"""The box of each window from the bottom up, and whether it is the app's."""


@dataclass(frozen=True)
class Picture:
    """The part of the screen that holds the app. Two are equal if they show the same."""

    screen: Rect
    area: Rect
    pixels: bytes | bytearray

    @cached_property
    def frame(self) -> Frame:
        """The whole screen, with all but the app in black."""
        frame = np.zeros((self.screen.height, self.screen.width, 4), np.uint8)
        _part(frame, self.area)[:] = np.frombuffer(self.pixels, np.uint8).reshape(self.area.height, self.area.width, 4)
        return frame

    def as_jpeg(self) -> bytes:
        file = BytesIO()
        Image.frombytes("RGB", self.screen[2:], self.frame.tobytes(), "raw", "BGRX").save(file, "JPEG", quality=80)
        return file.getvalue()


class Screen:
    def __init__(self, desktop: Desktop) -> None:
        self._private = desktop.private
        try:
            with desktop.entered():
                self._grabber = mss.MSS()
            self._area = self._grabber.monitors[0 if "DISPLAY" in desktop.variables else 1]
            self.box = Rect(0, 0, *self._grabber.grab(self._area).size)
            self.from_pointer = Mapping(self.box.width / self._area["width"])
            """A Retina screen has several pixels to each of the pointer's points."""
        except mss.ScreenShotError as error:
            raise SetupError(f"Cannot take a screenshot: {error}") from None

    def grab(self, layers: Layers) -> Picture:
        own = [part for box, is_own in layers if is_own and not is_empty(part := overlap(box, self.box))]
        if not own:
            return Picture(self.box, NOWHERE, b"")
        if self._private:  # which holds nothing but the app
            area = around(own)
            return Picture(
                self.box, area, self._pixels(dict(zip(("left", "top", "width", "height"), area, strict=True)))
            )
        whole = np.frombuffer(self._pixels(self._area), np.uint8).reshape(self.box.height, self.box.width, 4)
        shown = np.zeros_like(whole)
        for box, is_own in layers:
            part = overlap(box, self.box)
            _part(shown, part)[:] = _part(whole, part) if is_own else 0
        return Picture(self.box, self.box, shown.tobytes())

    def _pixels(self, place: dict[str, int]) -> bytearray:
        try:
            return self._grabber.grab(place).raw
        except mss.ScreenShotError as error:
            raise AppUnavailable(f"The screen has gone: {error}") from None

    def close(self) -> None:
        with suppress(mss.ScreenShotError):
            self._grabber.close()


def _part(frame: Frame, box: Rect) -> Frame:
    return frame[box.y : box.y + box.height, box.x : box.x + box.width]
