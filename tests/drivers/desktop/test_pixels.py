"""Apps without an accessibility tree."""

import json
import shlex
import sys

from testar_rl.drivers.desktop.geometry import contains
from tests.support.desktop import APPS


def test_tk_controls_are_found_where_tk_says_they_are(use):
    app = use("tk")
    centres = json.loads(app.driver._app.last_output())
    for name, pixel in centres.items():
        assert contains(app.find(name).bounds, pixel), name
    assert [widget.role for widget in app.usable()] == ["button", "textbox", *["button"] * 5]
    keys = [widget.key for widget in app.usable()]
    app.do("type", "Name", "old")
    app.do("type", "Name", "<é 日本>")
    app.click("Loud", "Greet")
    assert app.shows("hello <é 日本>")
    assert [widget.key for widget in app.usable()] == keys, "typing, focus and hovering change no key"
    app.click("File")
    assert len(app.usable()) == 2
    app.click("File")
    app.until(lambda: app.screen.location == "file chooser")
    app.do("select", "Open", "Documents/notes.txt")
    assert app.until(lambda: app.screen.title.endswith("/Documents/notes.txt"))


def test_a_game_that_never_rests_is_played_from_a_virtual_environment(use):
    app = use(shlex.join([sys.executable, str(APPS / "sdl_app.py")]))
    app.until(lambda: [widget.role for widget in app.usable()] == ["button", "button", "canvas"])
    app._execute(app.action("click", 1))
    assert app.shows("Options")
    app.press("ArrowLeft")
    assert app.shows("left")
    assert app.faults == []
