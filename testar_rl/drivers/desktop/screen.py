"""The screen's pixels."""

from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO

import mss
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from testar_rl.core.errors import AppUnavailable, SetupError
from testar_rl.core.widgets import Rect
from testar_rl.drivers.desktop.desktops import Desktop
from testar_rl.drivers.desktop.geometry import Mapping, overlap

Frame = NDArray[np.uint8]
"""Rows of blue, green, red and a byte without meaning."""


class Screen:
    def __init__(self, desktop: Desktop) -> None:
        try:
            with desktop.entered():
                self._grabber = mss.MSS()
            self._area = self._grabber.monitors[0 if "DISPLAY" in desktop.variables else 1]
            self.box = Rect(0, 0, *self._grabber.grab(self._area).size)
            self.from_pointer = Mapping(self.box.width / self._area["width"])
            """A Retina screen has several pixels to each of the pointer's points."""
        except mss.ScreenShotError as error:
            raise SetupError(f"Cannot take a screenshot: {error}") from None

    def grab(self, layers: Sequence[tuple[Rect, bool]] | None = None) -> Frame:
        """`layers` are the windows from the bottom up, and whether each is the app's. All else comes out black."""
        try:
            shot = self._grabber.grab(self._area)
        except mss.ScreenShotError as error:
            raise AppUnavailable(f"The screen has gone: {error}") from None
        frame = np.frombuffer(shot.raw, np.uint8).reshape(shot.height, shot.width, 4)
        if layers is None:
            return frame
        shown = np.zeros_like(frame)
        for box, is_own in layers:
            x, y, width, height = overlap(box, self.box)
            shown[y : y + height, x : x + width] = frame[y : y + height, x : x + width] if is_own else 0
        return shown

    def close(self) -> None:
        with suppress(mss.ScreenShotError):
            self._grabber.close()


def same(first: Frame, second: Frame) -> bool:
    return np.array_equal(first.reshape(-1).view(np.uint32), second.reshape(-1).view(np.uint32))


def as_jpeg(frame: Frame) -> bytes:
    file = BytesIO()
    Image.frombuffer("RGB", (frame.shape[1], frame.shape[0]), frame.tobytes(), "raw", "BGRX").save(
        file, "JPEG", quality=80
    )
    return file.getvalue()
