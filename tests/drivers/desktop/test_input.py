import subprocess

import pytest

from testar_rl.core.errors import ActionFailed
from testar_rl.drivers.desktop.hands import split_keys

PRINTABLE = "".join(map(chr, range(33, 127)))
MANY_UNKNOWN_KEYS = "".join(map(chr, range(0x4E00, 0x4E40))) + "😀Éé"


def test_pointer_gestures_and_keys(use):
    app = use("gtk3")
    app.click("canvas", "canvas", "canvas")
    assert app.screen.title == "Fixture", "quick clicks must not add up to a double click"
    app.do("double_click", "canvas")
    assert app.shows("double")
    app.do("drag", "canvas", point=(0.1, 0.5), onto_point=(0.8, 0.5))
    assert app.shows("dragged to 0.8")
    app.do("right_click", "canvas")
    assert app.until(lambda: list(app.offered()) == ["Inspect"])
    app.click("Inspect")
    assert app.shows("inspected")
    app.do("key", "Name", "Enter")
    assert app.shows("entered")
    for volume in ("10", "4", "0"):
        app.do("type", "Volume", volume)
        assert app.shows(f"volume {volume}")
    app.click("More")
    assert list(app.offered()) == ["Archive"]
    app.press("Escape")
    app.click("Slow")
    assert app.screen.title == "slow", "the app's work is waited for"
    with pytest.raises(ActionFailed, match="no key Nonsense"):
        app.do("key", "Name", "Nonsense")


def test_text_arrives_exactly_on_any_layout(use):
    app = use("gtk3")
    desktop = app.driver._rig.desktop
    for layout, text in [("us", MANY_UNKNOWN_KEYS), ("us", PRINTABLE), ("de", PRINTABLE), ("ru", PRINTABLE + "жЖ")]:
        with desktop.entered():
            subprocess.run(["setxkbmap", layout], check=True)
        app.do("type", "Name", text)
        assert app.find("Name").value == text, layout
    app.do("key", "Name", "CapsLock")
    app.do("type", "Name", "two\nLines")
    assert app.find("Name").value == "two Lines"
    app.do("type", "Name", "")
    assert (app.find("Name").value, app.screen.title) == ("", "Fixture")


@pytest.mark.parametrize("toolkit", ["gtk3", "gtk4", "qt6"])
def test_hidpi(use, toolkit):
    app = use(toolkit, screen_size="640x500", screen_scale=2)
    assert app.screen.image.size == (1280, 1000)
    assert app.screen.widgets[0].bounds.width == 1040
    app.click("Greet")
    assert app.shows("hello")
    app.click("File", "Recent", "Alpha")
    assert app.shows("alpha")


def test_a_minimized_window_comes_back_and_any_window_can_be_left(use):
    app = use("gtk3")
    app.click("Minimize", "Greet")
    assert app.shows("hello")
    app.click("Palette")
    assert app.shows("Palette")
    app.press("Alt+Tab")
    assert app.shows("hello")
    assert "covered by another window" in {widget.blocked for widget in app.screen.widgets}
    app.press("Alt+Tab")
    app.press("Alt+F4")
    assert app.until(lambda: app.commands() == ["key Escape"])
    assert app.screen.title == "hello"


@pytest.mark.parametrize(("keys", "parts"), [("Control+z", ["Control", "z"]), ("+", ["+"]), ("Alt++", ["Alt", "+"])])
def test_split_keys(keys, parts):
    assert split_keys(keys) == parts
