"""The apps in tests/apps/, and ways to drive them."""

import shlex
from pathlib import Path
from types import SimpleNamespace

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action
from testar_rl.core.steps import Step
from testar_rl.core.widgets import Kind
from testar_rl.drivers.desktop.driver import DesktopDriver
from tests.support.browsing import Visit
from tests.support.processes import eventually

APPS = Path(__file__).parents[1] / "apps"
PYTHON = "/usr/bin/python3"
"""The one that has the system's GTK, Qt and Tk."""


def python_app(name, *arguments):
    return shlex.join([PYTHON, str(APPS / f"{name}_app.py"), *map(str, arguments)])


COMMANDS = {
    "gtk3": python_app("gtk3"),
    "gtk4": python_app("gtk4"),
    "qt5": python_app("qt", 5),
    "qt6": python_app("qt", 6),
    "swing": shlex.join(["java", str(APPS / "SwingApp.java")]),
    "tk": python_app("tk"),
}
TK_CONTROLS = ("File", "Name", "Loud", "Greet", "Crash", "Freeze", "Raise")


def open_driver(stack, app, **settings):
    patient = {"startup_time": 120, "time_to_freeze": 60}
    driver = DesktopDriver(Settings(sut_connector_value=COMMANDS.get(app, app), **patient | settings))
    stack.callback(driver.close)
    driver.open()
    return driver


class Use(Visit):
    """Like a person, and like a replay, it waits a moment for a widget that is not there yet."""

    def __init__(self, driver):
        super().__init__(driver, SimpleNamespace(got=[]))

    def usable(self):
        return [widget for widget in self.screen.widgets if widget.abilities and not widget.blocked]

    def find(self, name):
        """Tk's controls have no names, and are found by their order."""

        def named():
            if self.usable() and not any(widget.name for widget in self.usable()):
                return [self.usable()[name if isinstance(name, int) else TK_CONTROLS.index(name)]]
            return [widget for widget in self.usable() if name in (widget.name, widget.role)]

        return self.until(named)[0]

    def until(self, condition):
        def look():
            if not (value := condition()):
                self.driver.settle()
                self.screen = self.driver.observe()
                self.faults += self.driver.faults()
            return value

        try:
            return eventually(look, 20)
        except AssertionError:
            raise AssertionError(f"stuck at {self.screen.title!r}: {list(map(str, self.usable()))}") from None

    def shows(self, title):
        return self.until(lambda: self.screen.title == title)

    def press(self, keys):
        assert f"key {keys}" in self.commands()
        action = Action(Kind.KEY, value=keys)
        self.steps.append(Step.of(action, self.screen))
        self._execute(action)

    def replay(self):
        steps = self.steps
        self.restart()
        for step in steps:
            self._execute(step.resolve(self.screen))
