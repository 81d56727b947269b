"""Waits until the app has finished reacting, and reads it."""

import time
from dataclasses import dataclass
from enum import Enum, auto

from testar_rl.config.schema import Settings
from testar_rl.drivers.desktop.activity import has_accessibility_bridge, is_busy
from testar_rl.drivers.desktop.apps import App
from testar_rl.drivers.desktop.nodes import Reader, Tree
from testar_rl.drivers.desktop.screen import Picture, Screen
from testar_rl.drivers.desktop.stage import Scene, Stage

_POLL = 0.004
_QUIET_TO_READ = 0.02
"""Longer than one frame of a toolkit's drawing clock."""
_QUIET_TO_TRUST = 0.045
_PATIENCE = (0.1, 3.0)
"""The least and the most that an app gets to come to rest. One that never does, such as a game, gets ever less."""
_WINDOWLESS = 2.0
"""An idle app that has shown no window for this long has left, if only for the tray."""
_LATE_TREE = 5.0


class Ending(Enum):
    QUIT = auto()
    CRASH = auto()
    FREEZE = auto()


class Ended(Exception):
    def __init__(self, how: Ending) -> None:
        self.how = how


@dataclass(frozen=True, slots=True)
class Sight:
    scene: Scene
    picture: Picture
    tree: Tree | None
    earlier: Picture | None = None
    """One from just before, if the screen never came to rest."""


class Settler:
    """Each method raises Ended if the app has quit, crashed or frozen."""

    def __init__(
        self, settings: Settings, app: App, stage: Stage, screen: Screen, reader: Reader | None, helpers: list[int]
    ) -> None:
        self._settings = settings
        self._app = app
        self._stage = stage
        self._screen = screen
        self._reader = reader
        self._helpers = helpers
        self._patience = _PATIENCE[1]
        self._treeless: set[int] = set()

    def first_window(self) -> None:
        """Raises TimeoutError after StartupTime."""
        self._patience = 1 if self._patience == _PATIENCE[0] else _PATIENCE[1]
        self._treeless.clear()
        deadline = time.monotonic() + self._settings.startup_time
        while not self._stage.scene().windows:
            status = self._app.status()
            if status or (status == 0 and not self._app.processes()):
                raise Ended(Ending.CRASH if status else Ending.QUIT)
            if time.monotonic() > deadline:
                raise TimeoutError
            time.sleep(0.01)

    def settle(self, timeout: float) -> Sight:
        """The tree is read as soon as the screen is still, and counts if the screen then stays so."""
        scene = self._respond(timeout)
        deadline = time.monotonic() + self._patience
        while True:
            picture, since = self._rest(scene, deadline)
            before, scene = scene, self._respond(timeout)  # Tk answers the first ping before it acts on a click
            if self._stage.bring_forward(scene):
                before, scene = scene, self._respond(timeout)
            elif scene.layers == before.layers:
                before = scene
            if before is not scene and time.monotonic() < deadline:
                continue
            tree = self._read(scene, timeout)
            time.sleep(max(0, since + _QUIET_TO_TRUST - time.monotonic()))
            now = self._screen.grab(scene.layers)
            calm = picture == now and since < deadline and self._stage.scene() == scene
            if calm or time.monotonic() > deadline:
                self._patience = _PATIENCE[1] if calm else max(self._patience / 4, _PATIENCE[0])
                self._check_status()
                return Sight(scene, now, tree, None if calm else picture)

    def catch_up(self, timeout: float) -> None:
        """Waits until the app has taken in all input so far. Swing takes no pings, but is idle once it has."""
        pids = {window.pid for window in self._respond(timeout).windows}
        deadline = time.monotonic() + self._patience
        while is_busy(pids) and time.monotonic() < deadline:
            time.sleep(0.001)

    def _respond(self, timeout: float) -> Scene:
        scene = self._present(timeout)
        windows = self._stage.windows
        windows.ping(scene.front)
        started = time.monotonic()
        while not windows.answered():
            self._check_status()
            waited = time.monotonic() - started
            if waited > timeout:
                raise Ended(Ending.FREEZE)
            time.sleep(min(0.001 + waited / 10, 0.02))
        return scene

    def _rest(self, scene: Scene, deadline: float) -> tuple[Picture, float]:
        """The picture, and since when it has been so with the app idle. At the deadline it is taken as it is."""
        pids = {*self._helpers, *self._app.roots, *(window.pid for window in scene.windows)}
        picture, since = self._screen.grab(scene.layers), time.monotonic()
        while (left := since + _QUIET_TO_READ - time.monotonic()) > 0 and since < deadline:
            time.sleep(min(left, _POLL))
            busy, now = is_busy(pids), self._screen.grab(scene.layers)
            if busy or now != picture:
                picture, since = now, time.monotonic()
        return picture, since

    def _present(self, timeout: float) -> Scene:
        """The scene, once it has a window."""
        started = idle_since = time.monotonic()
        while True:
            self._check_status()
            if (scene := self._stage.scene()).windows:
                return scene
            processes, now = self._app.processes(), time.monotonic()
            if is_busy(process.pid for process in processes):
                idle_since = now
            if not processes or now > idle_since + _WINDOWLESS or now > started + timeout:
                self._check_status()
                raise Ended(Ending.QUIT)
            time.sleep(0.01)

    def _read(self, scene: Scene, timeout: float) -> Tree | None:
        """A toolkit may show its window before it has joined the accessibility bus."""
        front, deadline = scene.front, time.monotonic() + _LATE_TREE
        while self._reader:
            try:
                tree = self._reader.read(front, scene.popups, timeout)
            except TimeoutError:
                self._check_status()
                raise Ended(Ending.FREEZE) from None
            if tree or front.pid in self._treeless or self._stage.scene() != scene:
                return tree
            if time.monotonic() > deadline or not has_accessibility_bridge(front.pid):
                self._treeless.add(front.pid)
            time.sleep(0.02)
        return None

    def _check_status(self) -> None:
        if self._app.status():
            raise Ended(Ending.CRASH)
