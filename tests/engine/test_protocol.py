"""Protocols, the examples included, in a real browser."""

import shutil
from pathlib import Path

import pytest

from testar_rl.engine.protocol import HOOKS
from tests.support.command import STAY_HERE, command, explore, recorded_steps, sets, summary
from tests.support.site import Site

ROOT = Path(__file__).parents[2]


def protocol(folder, body):
    file = folder / "mine.py"
    file.write_text(f"from testar_rl import *\n\nclass Mine(Protocol):\n{body}")
    return file


def test_the_hooks_run_in_the_order_in_which_they_are_listed(tmp_path):
    body = "".join(f"    def {it}(self, *a): print('hook {it}'); return super().{it}(*a)\n" for it in HOOKS)
    with Site("run_pin") as site:
        _, output = explore(
            site.url, tmp_path / "run", ProtocolClass=protocol(tmp_path, body), SequenceLength=1, Sequences=2
        )
    called = [line.split()[1] for line in output.splitlines() if line.startswith("hook ")]
    assert list(dict.fromkeys(called)) == HOOKS


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("    def get_verdicts(self, state):\n        yield {}['total']\n", "mine.py:5"),
        ("    def begin_sequence(self, state)\n", 'mine.py", line 4'),
        ("    def beginSequence(self, state): ...\n", "Did you mean begin_sequence?"),
        ("    def derive_actions(self, state, actions): ...\n", "derive_actions must return actions, not None"),
        ("    def begin_sequence(self): ...\n", "begin_sequence must take (self, state)"),
    ],
)
def test_a_mistake_in_a_protocol_is_shown_in_the_users_terms(tmp_path, body, told):
    with Site("run_pin") as site:
        code, output = explore(site.url, tmp_path / "run", ProtocolClass=protocol(tmp_path, body))
    assert (code, told in output, "testar_rl/" in output) == (2, True, False), output


def test_the_login_example_runs_on_replay_too_and_its_secret_is_in_no_output(tmp_path, monkeypatch):
    monkeypatch.setenv("SHOP_PIN", "90210x")
    login = Path(shutil.copy(ROOT / "protocols" / "login.py", tmp_path))
    with Site("run_pin") as site:
        code, output = explore(
            site.url, tmp_path / "run", ProtocolClass=login, ProtocolSpecificSetting_1="${SHOP_PIN}", SequenceLength=3
        )
        assert (code, "The vault refuses ?pin=${SHOP_PIN}" in output, "90210x" in output) == (1, True, False), output
        login.unlink()
        moved = (tmp_path / "run").rename(tmp_path / "moved")
        assert "Still failing" in command("replay", moved)[1]
    assert [file for file in moved.rglob("*") if file.is_file() and b"90210x" in file.read_bytes()] == []


def test_an_invariant_is_shrunk_like_any_fault_and_a_flaky_one_is_called_so(tmp_path):
    body = """\
    states = 0
    def get_verdicts(self, state):
        self.states += 1
        if self.states == 4:
            yield "Once only"
        if state.location == "/" and self.page.locator("#count").inner_text() == "2":
            yield "The count has reached two"
"""
    with Site("run_counter") as site:
        site.values = {"renamed": "", "fixed": "yes"}
        explore(site.url, tmp_path / "run", ProtocolClass=protocol(tmp_path, body), SequenceLength=40, ShrinkTime=200)
    faults = {it["message"]: it for it in summary(tmp_path / "run")["faults"]}
    real, flaky = faults["The count has reached two"], faults["Once only"]
    assert (real["kind"], real["description"], real["reproduced"]) == ("invariant", ['click button "Up"'] * 2, True)
    assert (flaky["steps"], flaky["reproduced"], "flaky" in flaky["remark"]) == (3, False, True)


@pytest.mark.parametrize("example", sorted(path.name for path in ROOT.glob("settings/web_*")))
def test_a_web_example_runs(tmp_path, example):
    short = sets(Sequences=1, SequenceLength=12, ShrinkTime=0, MaxTime=250, Seed=1)
    file = ROOT / "settings" / example / "test.settings"
    code, output = command("run", "--settings", file, "--output", tmp_path, *short, *STAY_HERE)
    run = summary(tmp_path)
    assert (code, run["actions"]) == (int(bool(run["faults"])), 12), output
    if example == "web_default":
        names = [step.get("target", {}).get("name") for step in recorded_steps(tmp_path / "sequences" / "0001.jsonl")]
        assert (names[0], "Contact" in names) == ("Shop", False)
    if example == "web_own_learner":
        assert run["selector"] == "BetterOfTwoPolicy, NewPageReward, ExpectedSarsa"
