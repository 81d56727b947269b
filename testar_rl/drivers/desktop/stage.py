"""Which of the screen's windows are the app's, which one is in front, and whether input would reach it."""

import time
from contextlib import suppress
from dataclasses import dataclass

import psutil

from testar_rl.config.schema import Settings
from testar_rl.core.errors import ActionFailed, AppUnavailable
from testar_rl.drivers.desktop.apps import App
from testar_rl.drivers.desktop.geometry import Pixel, contains
from testar_rl.drivers.desktop.screen import Layers
from testar_rl.drivers.desktop.windows import Window, Windows


@dataclass(frozen=True, slots=True)
class Scene:
    windows: tuple[Window, ...]
    """The app's, from the bottom up."""
    popups: tuple[Window, ...]
    layers: Layers

    @property
    def front(self) -> Window:
        return max(reversed(self.windows), key=lambda window: (not window.minimized, window.active))


class Stage:
    def __init__(self, settings: Settings, windows: Windows, app: App, private: bool) -> None:
        self._settings = settings
        self.windows = windows
        self._app = app
        self._private = private
        self._owners: dict[int, bool] = {}

    def forget(self) -> None:
        self._owners.clear()

    def scene(self) -> Scene:
        everything = self.windows.all()
        own = [window for window in everything if self._owns(window.pid)]
        layers = tuple((window.box, window in own) for window in everything if not window.minimized)
        return Scene(
            tuple(window for window in own if not window.popup),
            tuple(window for window in own if window.popup),
            layers,
        )

    def bring_forward(self, scene: Scene) -> bool:
        """Restores a minimized app, and raises a covered one. Whether there was anything to do."""
        front = scene.front
        if front.active and not front.minimized:
            return False
        if not self._private and not self._settings.force_foreground and not front.minimized:
            if self._owns(self.windows.keyboard_owner()):
                return False
            raise AppUnavailable("Another window is in front of the app, and ForceForeground is false.")
        if scene.popups:
            return False
        self.windows.activate(front)
        deadline = time.monotonic() + 1
        while time.monotonic() < deadline and (now := self.scene()).windows and not now.front.active:
            time.sleep(0.01)
        return True

    def check(self, pixel: Pixel | None) -> None:
        """Refuses input that would go to another program: a press at `pixel`, or a key if that is None."""
        if self._private:
            return
        if not self._owns(self.windows.keyboard_owner()):
            raise ActionFailed("Another program has the keyboard.")
        if pixel:
            under = [it for it in self.windows.all() if not it.minimized and contains(it.box, pixel)]
            if not under or not self._owns(under[-1].pid) or self.windows.owner_at(pixel) not in (None, under[-1].pid):
                raise ActionFailed("Another program's window is in the way.")

    def _owns(self, pid: int) -> bool:
        if self._private or not pid:
            return self._private
        if pid not in self._owners:
            pids = {process.pid for process in self._app.processes()}
            if not pids:
                return False
            self._owners[pid] = pid in pids
            with suppress(psutil.Error):
                also = self._settings.sut_processes
                self._owners[pid] |= bool(also and also.fullmatch(psutil.Process(pid).name()))
        return self._owners[pid]
