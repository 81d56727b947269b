"""Every release must open what any earlier one has written.

Each folder in fixtures/ is a real run on pages/run_counter. Never change one: when a format changes, add another.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

import testar_rl
from testar_rl.config.schema import Settings
from testar_rl.engine import recording
from testar_rl.learning.selector import Selector
from testar_rl.model import store
from testar_rl.reports import summary
from testar_rl.reports.folder import write_reports
from tests.support.site import Site

RUNS = sorted(Path(__file__).with_name("fixtures").glob("run-*"))


@pytest.fixture(params=RUNS, ids=lambda path: path.name)
def run(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "run")


def test_there_is_a_run_for_each_version_of_each_format():
    def model_format(run):
        with closing(sqlite3.connect(f"{(run / 'model.db').as_uri()}?immutable=1", uri=True)) as db:
            return db.execute("PRAGMA user_version").fetchone()[0]

    headers = [json.loads((run / "sequences/0001.jsonl").read_text().partition("\n")[0]) for run in RUNS]
    assert {it["format"] for it in headers} == set(range(1, recording.FORMAT + 1))
    assert {summary.Summary.read(run).format for run in RUNS} == set(range(1, summary.FORMAT + 1))
    assert set(map(model_format, RUNS)) == set(range(1, store.FORMAT + 1))


def test_its_model_recordings_and_summary_open_and_agree(run):
    totals = summary.Summary.read(run)
    with closing(store.ModelStore(run / "model.db", "automatic")) as stored:
        assert (len(stored.model), stored.model.transition_count) == (totals.states, totals.transitions)
        Selector.create(Settings(), stored.model, Random(1), lambda *_: None)
        assert stored.model.scratch["promise"].controls["best"].max() > 0
    assert sum(len(recording.Recording.read(run / it.recording).steps) for it in totals.sequences) == totals.actions
    write_reports(run)
    assert "RangeError: Cannot report" in (run / "junit.xml").read_text()


def test_its_fault_replays(run):
    [path] = run.glob("faults/*/replay.jsonl")
    with Site("run_counter") as site:
        site.values = {"renamed": "", "fixed": "no"}
        assert testar_rl.replay(path, SUTConnectorValue=site.url).reproduced
