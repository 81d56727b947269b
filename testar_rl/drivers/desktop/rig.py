"""Puts together the parts that suit this system and these settings."""

import sys
from contextlib import ExitStack
from importlib.util import find_spec

from testar_rl.config.schema import Settings
from testar_rl.core.errors import SetupError
from testar_rl.drivers.desktop.apps import App, AttachedApp, LaunchedApp
from testar_rl.drivers.desktop.desktops import start_private_desktop, users_desktop
from testar_rl.drivers.desktop.hands import Hands
from testar_rl.drivers.desktop.nodes import Reader
from testar_rl.drivers.desktop.screen import Screen
from testar_rl.drivers.desktop.stage import Stage
from testar_rl.drivers.desktop.windows import Windows
from testar_rl.drivers.processes import Scratch


class Rig:
    def __init__(self, settings: Settings, cleanup: ExitStack) -> None:
        """`cleanup` takes it apart again, also if this fails half-way."""
        scratch = Scratch()
        cleanup.callback(scratch.remove)
        launches = settings.sut_connector == "COMMAND_LINE"
        private = launches and not settings.real_screen
        self.desktop = (
            start_private_desktop(settings, scratch.path / "desktop", cleanup)
            if private
            else users_desktop(scratch.path)
        )
        self.screen = Screen(self.desktop)
        cleanup.callback(self.screen.close)
        self.windows = self._open_windows()
        cleanup.callback(self.windows.close)
        self.reader = self._open_reader(settings, cleanup)
        self.app: App = (
            LaunchedApp(settings, self.desktop, scratch.path)
            if launches
            else AttachedApp(settings, self.windows, scratch.path)
        )
        cleanup.callback(self.app.stop)
        self.stage = Stage(settings, self.windows, self.app, private)
        self.hands = self._open_hands()
        cleanup.callback(self.hands.close)

    def _open_windows(self) -> Windows:
        if sys.platform == "linux":
            from testar_rl.drivers.desktop.x11 import X11Windows

            return X11Windows(self.desktop)
        _need_xa11y()
        from testar_rl.drivers.desktop.portable import PortableWindows

        return PortableWindows(self.screen.from_pointer)

    def _open_reader(self, settings: Settings, cleanup: ExitStack) -> Reader | None:
        source = settings.widget_source
        if sys.platform == "linux" and (source != "pixels" or self.desktop.private):
            from testar_rl.drivers.desktop.atspi import AtspiReader

            atspi = AtspiReader(self.desktop)
            cleanup.callback(atspi.close)
            if source in ("auto", "atspi"):
                return atspi
        if source == "atspi":
            raise SetupError("WidgetSource: atspi exists only on Linux.")
        if source == "pixels":
            return None
        _need_xa11y()
        from testar_rl.drivers.desktop.portable import PortableReader

        return PortableReader(self.desktop)

    def _open_hands(self) -> Hands:
        if display := getattr(self.windows, "display", None):
            from testar_rl.drivers.desktop.x11_hands import X11Hands

            return X11Hands(self.desktop, self.screen.from_pointer, self.stage.check, display)
        return Hands(self.desktop, self.screen.from_pointer, self.stage.check)


def _need_xa11y() -> None:
    if not find_spec("xa11y"):
        raise SetupError("Reading this desktop needs xa11y. Run: pip install 'testar-rl[xa11y]'")
