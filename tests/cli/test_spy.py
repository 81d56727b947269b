import re

import pytest
from PIL import Image

from tests.support.command import STAY_HERE, command, sets
from tests.support.desktop import APPS, COMMANDS
from tests.support.site import Site

PROTOCOL = """from testar_rl import Protocol
class NoLoud(Protocol):
    def derive_actions(self, observation, actions):
        return [it for it in actions if not (it.widget and it.widget.name == "Loud")]
"""


@pytest.mark.parametrize("kind", ["web", "desktop"])
def test_spy_shows_the_actions_and_why_some_widgets_get_none(tmp_path, kind):
    (tmp_path / "protocol.py").write_text(PROTOCOL)
    (tmp_path / "spy.png").write_text("an earlier picture")
    settings = sets(ClickFilter="Raise", ProtocolClass="protocol.py", StartupTime=120)
    with Site(APPS) as site:
        app = [site.url + "fixture.html", *STAY_HERE] if kind == "web" else ["--command", COMMANDS["gtk3"]]
        code, output = command("spy", *app, *settings, cwd=tmp_path)
    assert code == 0, output
    for row in (
        "textbox +Name +type",
        "button +Greet +click",
        "button +Locked +none: disabled",
        "button +Raise +none: matches ClickFilter",
        "checkbox +Loud +none: left out by the protocol",
        "Screenshot: spy-2.png",
    ):
        assert re.search(row, output), output
    colours = {colour for _, colour in Image.open(tmp_path / "spy-2.png").getcolors(1 << 20)}
    assert {(0x0A, 0x7D, 0x33), (0xC6, 0x28, 0x28)} <= colours
    assert (tmp_path / "spy.png").read_text() == "an earlier picture"


def test_spy_refuses_a_picture_that_it_could_not_write(tmp_path):
    code, output = command("spy", "--command", "true", "--to", tmp_path / "missing" / "spy.png")
    assert (code, "folder that exists" in output) == (2, True)
