import re

import pytest

from testar_rl.core.errors import SetupError
from testar_rl.engine.setup import load

MINE = """
from testar_rl import Policy, Protocol

class Shop(Protocol):
    pass

class First(Policy):
    def select(self, state, values):
        return state.actions[0]
"""


@pytest.fixture
def load_text(tmp_path):
    def load_text(text):
        (tmp_path / "mine.py").write_text(MINE)
        (tmp_path / "test.settings").write_text(text)
        return load(tmp_path / "test.settings")

    return load_text


def test_unknown_classes_are_reported_with_their_lines_among_the_other_problems(load_text):
    with pytest.raises(SetupError, match="4 problems") as error:
        load_text("Policy = mine:Frist\nAlpha = 2\nProtocolClass = gone.py\nQFunction = mine.py:First")
    for expected in (
        r":1: Policy = mine:Frist\s+.*Did you mean First\?",
        r":3: ProtocolClass = gone.py\s+There is no file",
        r":4: QFunction = mine.py:First\s+.*subclass of testar_rl.QFunction",
    ):
        assert re.search(expected, str(error.value))


def test_an_unknown_built_in_name_is_told_what_is_allowed(load_text):
    with pytest.raises(SetupError, match=r"Did you mean GreedyPolicy\? Allowed: GreedyPolicy, Epsilon"):
        load_text("Policy = GreedyPolcy")


@pytest.mark.parametrize("name", ["First", "mine:First", "mine.py:First", "greedypolicy"])
def test_each_way_to_name_a_class(load_text, name):
    assert load_text(f"ProtocolClass = mine.py\nPolicy = {name}").notices == ()


@pytest.mark.parametrize(
    ("text", "unused"),
    [
        ("Epsilon = 0.1\nAlpha = 0.5", "Alpha, Epsilon"),
        ("QFunction = SarsaQFunction\nEpsilon = 0.1\nAlpha = 0.5\nTemperature = 2", "Temperature"),
        ("Policy = GreedyPolicy\nActionSelectionAlgorithm = random", "ActionSelectionAlgorithm"),
        ("Policy = GreedyPolicy\nStateModelReinforcementLearningEnabled = false", "Policy"),
        ("SUTConnectorValue = http://localhost/\nSandbox = false\nLogOracleFiles = log", "Sandbox"),
        ("SUTConnectorValue = mousepad\nBrowserPath = chrome", "BrowserPath"),
        ("Policy = mine.py:First\nEpsilon = 0.1", None),
    ],
)
def test_settings_that_nothing_would_read_are_named(load_text, text, unused):
    assert [notice.partition(": ")[2] for notice in load_text(text).notices] == ([f"{unused}."] if unused else [])
