"""`run` and `replay`, as users call them, in a real browser."""

import json
import shutil
import signal
import socket
from pathlib import Path

import pytest

from tests.support.command import STAY_HERE, command, explore, recorded_steps, sets, start, summary
from tests.support.processes import eventually
from tests.support.site import Site


def counter(**values):
    site = Site("run_counter")
    site.values = {"renamed": "", "fixed": "no"} | values
    return site


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    """A run that has found the counter's fault, and whose app is gone."""
    folder = tmp_path_factory.mktemp("found") / "run"
    with counter() as site:
        code, output = explore(site.url, folder, Sequences=2, SequenceLength=40, ShrinkTime=200)
    assert code == 1, output
    return folder, output


def replay(path, site):
    return command("replay", path, *sets(SUTConnectorValue=site.url))


def test_a_fault_is_reported_once_with_its_fewest_steps(found):
    folder, output = found
    [fault] = summary(folder)["faults"]
    assert (fault["kind"], fault["steps"], fault["reproduced"]) == ("exception", 3, True)
    assert "reproduced 3 of 3)\n  RangeError: Cannot report" in output
    assert '  1. click button "Up"\n  2. click button "Up"\n  3. click button "Report"\n' in output
    assert f"testar-rl replay {folder / fault['replay']}" in output
    assert (folder / fault["replay"]).with_name("screenshot.jpg").read_bytes()[:2] == b"\xff\xd8"


def test_the_summary_the_recordings_and_the_export_agree(found, tmp_path):
    folder, _ = found
    run = summary(folder)
    assert (run["format"], run["seed"], run["actions"], run["states"]) == (1, 1, 80, 2)
    assert [len(recorded_steps(folder / it["recording"])) for it in run["sequences"]] == [40, 40]
    assert command("export", folder, "--format", "json", "--to", tmp_path / "model.json")[0] == 0
    assert len(json.loads((tmp_path / "model.json").read_text())["nodes"]) == run["states"]


@pytest.mark.parametrize(
    ("values", "code", "verdict"),
    [
        ({}, 1, "Still failing"),
        ({"fixed": "yes"}, 0, "Fixed"),
        ({"renamed": " all"}, 3, 'Could not follow step 3 (click button "Report"): button "Report" is not there'),
    ],
)
def test_replay_on_another_copy_says_how_the_fault_stands(found, values, code, verdict):
    with counter(**values) as site:
        got, output = replay(found[0], site)
    assert (got, verdict in output) == (code, True), output


def test_a_sequence_replays_to_its_end(found):
    with counter(fixed="yes") as site:
        code, output = replay(found[0] / "sequences" / "0001.jsonl", site)
    assert (code, "Replayed 40 steps with no faults" in output) == (0, True), output


def test_a_seed_repeats_the_choices_and_a_model_carries_on(found, tmp_path):
    folder, _ = found
    model = Path(shutil.copy(folder / "model.db", tmp_path))
    with counter() as site:
        explore(site.url, tmp_path / "again", SequenceLength=15)
        explore(site.url, tmp_path / "more", "--model", model, SequenceLength=1)
    first = "sequences/0001.jsonl"
    assert recorded_steps(tmp_path / "again" / first) == recorded_steps(folder / first)[:15]
    more = summary(tmp_path / "more")
    assert (more["actions"], more["states"]) == (1, 2)
    assert more["transitions"] >= summary(folder)["transitions"]


def test_a_known_fault_is_listed_but_does_not_fail_the_run(found, tmp_path):
    [fault] = summary(found[0])["faults"]
    known = tmp_path / "known.txt"
    known.write_text(f"\ufeff# Accepted\r\n{fault['id'].upper()}  the counter\r\n")
    with counter() as site:
        code, output = explore(site.url, tmp_path / "run", Sequences=2, SequenceLength=40, KnownFaultsFile=known)
    assert code == 0, output
    assert [(it["id"], it["known"]) for it in summary(tmp_path / "run")["faults"]] == [(fault["id"], True)]


def test_suspicious_text_is_a_fault_by_setting_and_can_end_the_sequence(tmp_path):
    settings = {"SuspiciousTags": ".*error.*", "StopGenerationOnFault": "true", "SequenceLength": 50}
    with counter(fixed="yes") as site:
        code, output = explore(site.url, tmp_path, **settings)
    run = summary(tmp_path)
    assert (code, [it["message"] for it in run["faults"]]) == (1, ["No error here."]), output
    assert recorded_steps(tmp_path / run["sequences"][0]["recording"])[-1]["target"]["name"] == "About"


def test_ctrl_c_writes_the_results(tmp_path):
    with counter(fixed="yes") as site:
        process = start("run", site.url, "--output", tmp_path, "--max-time", 600, *STAY_HERE)
        eventually(lambda: (tmp_path / "summary.json").exists() and summary(tmp_path)["actions"], 120)
        process.send_signal(signal.SIGINT)
        output, _ = process.communicate(timeout=120)
    run = summary(tmp_path)
    assert (process.returncode, run["interrupted"]) == (130, True), output
    assert sum(len(recorded_steps(tmp_path / it["recording"])) for it in run["sequences"]) == run["actions"]
    assert (tmp_path / "report.html").exists()


def assert_refused(result, cause):
    code, output = result
    assert (code, cause in output, "Traceback" in output) == (2, True, False), output


def test_an_unreachable_app_leaves_no_folder(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        assert_refused(explore(f"http://{address}/", tmp_path / "run", StartupTime=1), address)
    assert not (tmp_path / "run").exists()


def test_a_playwright_that_cannot_start_is_explained(tmp_path):
    done = command("run", "http://127.0.0.1:9/", cwd=tmp_path, PLAYWRIGHT_NODEJS_PATH="/bin/false")
    assert_refused(done, "Node.js did not start")


def test_bad_set_up_is_refused_and_nothing_is_lost(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    with counter() as site:
        assert_refused(explore(site.url, tmp_path), "not an empty folder")
        assert_refused(explore(site.url, tmp_path / "a", BrowserPath=tmp_path / "no-browser"), "no-browser")
        assert_refused(explore(site.url, tmp_path / "b", "--model", notes), "not a testar-rl model")
    assert_refused(command("replay", notes), "not a testar-rl recording")
    assert_refused(command("run"), "Say what to test")
    assert notes.read_text() == "mine"


@pytest.mark.parametrize(
    "cut", [lambda text: text[:20], lambda text: text[:-40], lambda text: text[: text.rindex("{")]]
)
def test_a_truncated_recording_is_refused(found, tmp_path, cut):
    [whole] = found[0].glob("faults/*/replay.jsonl")
    (tmp_path / "cut.jsonl").write_text(cut(whole.read_text()))
    assert_refused(command("replay", tmp_path / "cut.jsonl"), "truncated")


def test_a_bare_url_on_another_machine_needs_consent(tmp_path):
    assert_refused(explore("http://shop.invalid/", tmp_path), "--yes")
