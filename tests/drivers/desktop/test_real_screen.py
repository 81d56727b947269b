"""A desktop that the test starts stands for the user's own."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from testar_rl.config.schema import Settings
from testar_rl.core.errors import ActionFailed, AppUnavailable, SetupError
from testar_rl.drivers.desktop.atspi import AtspiReader
from testar_rl.drivers.desktop.desktops import start_private_desktop
from testar_rl.drivers.desktop.x11 import X11Windows
from testar_rl.drivers.processes import Child, Scratch
from tests.support.desktop import COMMANDS, PYTHON, python_app
from tests.support.processes import eventually

ON_TOP = """import tkinter
window = tkinter.Tk(); window.title("Mail"); window.geometry("900x600"); window.config(bg="red")
window.attributes("-topmost", True)
window.bind("<Button>", lambda _: print("pressed")); window.bind("<Key>", lambda _: print("pressed"))
window.mainloop()"""


@pytest.fixture
def screen(stack, monkeypatch):
    scratch = Scratch()
    stack.callback(scratch.remove)
    desktop = start_private_desktop(Settings(), scratch.path / "desktop", stack)
    AtspiReader(desktop).close()
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    for name, value in (desktop.variables | {"HOME": str(scratch.path), "GSETTINGS_BACKEND": "memory"}).items():
        monkeypatch.setenv(name, value)
    windows = X11Windows(desktop)
    stack.callback(windows.close)
    return windows


@pytest.fixture
def launch(stack, screen):
    def start(line, title):
        child = Child(shlex.split(line))
        stack.callback(child.stop)
        eventually(lambda: any(it.title == title and it.pid == child.pid and it.active for it in screen.all()), 120)
        return child

    return start


@pytest.mark.parametrize(("connector", "value"), [("SUT_WINDOW_TITLE", "ixtur"), ("SUT_PROCESS_NAME", "python3")])
def test_an_attached_app_is_operated_and_left_running(use, launch, connector, value):
    child = launch(COMMANDS["gtk3"], "Fixture")
    app = use(value, sut_connector=connector)
    app.do("type", "Name", "日本")
    app.click("Greet")
    assert app.shows("hello 日本")
    app.restart()
    assert "Greet" in app.offered()
    app.driver.close()
    assert child.poll() is None


def test_a_cookie_for_any_host_and_display_opens_the_screen(use, screen, tmp_path, monkeypatch):
    cookie = Path(os.environ["XAUTHORITY"]).read_bytes()[-16:]
    (tmp_path / "wild").write_bytes(b"\xff\xff\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10" + cookie)
    monkeypatch.setenv("XAUTHORITY", str(tmp_path / "wild"))
    app = use("gtk3", real_screen=True)
    app.click("Greet")
    assert app.shows("hello")


def test_no_input_goes_to_another_window_and_no_picture_shows_it(use, launch):
    app = use("gtk3", real_screen=True)
    app.click("Greet")
    assert app.shows("hello")
    click, typing = app.action("click", "Greet"), app.action("type", "Name", "text")
    other = launch(shlex.join([PYTHON, "-c", ON_TOP]), "Mail")
    for action in (click, typing):
        with pytest.raises(ActionFailed, match="Another program has the keyboard"):
            app.driver.execute(action)
    app.screen = app.driver.observe()
    with pytest.raises(ActionFailed, match="window is in the way"):
        app.click("Greet")
    assert app.screen.image.getextrema() == ((0, 0),) * 3
    assert other.read() == b""


def test_without_force_foreground_the_run_gives_way(use, launch):
    app = use("gtk3", real_screen=True, force_foreground=False)
    launch(python_app("scripted", "Ok=1"), "Scripted")
    with pytest.raises(AppUnavailable, match="ForceForeground"):
        app.driver.settle()


def test_the_pointer_in_a_corner_stops_the_run(use, screen):
    app = use("gtk3", real_screen=True)
    screen.display.screen().root.warp_pointer(0, 0)
    screen.display.sync()
    with pytest.raises(KeyboardInterrupt):
        app.click("Greet")


def test_attaching_needs_exactly_one_app(use, launch):
    with pytest.raises(AppUnavailable, match='has "Scripted" in its title'):
        use("Scripted", sut_connector="SUT_WINDOW_TITLE", startup_time=0.1)
    for _ in range(2):
        launch(python_app("scripted", "Ok=1"), "Scripted")
    with pytest.raises(AppUnavailable, match="fits several running apps"):
        use("Scripted", sut_connector="SUT_WINDOW_TITLE")


def test_the_users_screen_is_not_touched_unasked(use, screen):
    assert "Greet" in use("gtk3").offered()
    assert screen.all() == []


def test_wayland_is_refused(use, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    with pytest.raises(SetupError, match="X11 session"):
        use("gtk3", real_screen=True)


def test_the_parts_for_windows_and_macos_work_on_linux(launch):
    """In a process of its own, as xa11y stays with the first bus that it finds."""
    child = launch(COMMANDS["gtk3"], "Fixture")
    script = f"""
from contextlib import ExitStack
from testar_rl.drivers.desktop.geometry import Mapping
from testar_rl.drivers.desktop.portable import PortableWindows
from tests.support.desktop import Use, open_driver
with ExitStack() as stack:
    app = Use(open_driver(stack, "Fixture", sut_connector="SUT_WINDOW_TITLE", widget_source="xa11y"))
    assert "Quit" not in app.offered() and "Locked" not in app.offered()
    app.do("type", "Name", "you")
    app.click("Greet")
    assert app.shows("hello you")
    app.click("File", "Recent", "Alpha")
    assert app.shows("alpha")
    windows = PortableWindows(Mapping())
    [window] = windows.all()
    assert (window.title, window.pid, window.box) == ("alpha", {child.pid}, app.screen.widgets[0].bounds)
    assert windows.keyboard_owner() == {child.pid}
"""
    root = Path(__file__).parents[3]
    result = subprocess.run([sys.executable, "-c", script], cwd=root, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stderr
