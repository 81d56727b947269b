"""What is left after a kill, a hang or a full disk."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from benchmarks.kills import kill_a_run
from testar_rl.engine.recording import Recording
from testar_rl.model.store import ModelReader
from tests.support.command import command, sets, summary
from tests.support.running import GRID_WORLD, PATIENCE, running

HANGS_AFTER_FIVE = """
import time
from testar_rl import Protocol

class Hanging(Protocol):
    steps = 0

    def execute_action(self, state, action):
        self.steps += 1
        time.sleep(3600 * (self.steps > 5))
"""


def stored_steps(model):
    with closing(ModelReader(model)) as reader, closing(sqlite3.connect(model)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return sum(count for *_, count in reader.load().graph.edges(data="count"))


def recorded_steps(folder):
    return sum(len(Recording.read(path).steps) for path in folder.glob("sequences/*.jsonl"))


def test_a_kill_loses_no_fault_and_leaves_no_process(tmp_path):
    damage = kill_a_run(tmp_path, tmp_path / "model.db", workers=2, seconds=600, delay=1.5)
    assert (damage.lost_faults, damage.unreadable, damage.processes) == (0, [], [])


@pytest.mark.parametrize("killed", [True, False])
def test_the_steps_before_a_hang_are_stored_while_it_lasts(tmp_path, killed):
    (tmp_path / "hanging.py").write_text(HANGS_AFTER_FIVE)
    model, settings = tmp_path / "model.db", {"ProtocolClass": tmp_path / "hanging.py", "TimeToFreeze": 3600}
    with running(tmp_path / "run", "--model", model, **settings, **GRID_WORLD) as run:
        run.until(lambda result: result["actions"] == 5)
        code, output = command("run", "--model", model, "--output", tmp_path / "second", *sets(**GRID_WORLD))
        assert (code, "Another run is writing the model" in output) == (2, True)
        code, _, result = run.finish(signal.SIGKILL) if killed else run.interrupt_twice()
    assert (code, result["finished"]) == ((-9, False) if killed else (130, True))
    assert (stored_steps(model), recorded_steps(run.folder), result["model"]) == (5, 5, str(model))
    assert command("report", run.folder)[0] == 0
    assert (run.folder / "report.html").exists()


def test_a_full_disk_is_a_clear_error_and_damages_nothing(tmp_path):
    disk, kept = tmp_path / "disk", tmp_path / "kept"
    disk.mkdir()
    small_disk = ["bwrap", "--dev-bind", "/", "/", "--die-with-parent", "--size", "900000", "--tmpfs", disk]
    and_keep = ["sh", "-c", f'"$@"; code=$?; cp -r {disk}/run {kept}; exit $code', "sh"]
    run = [sys.executable, "-m", "testar_rl", "run", "--output", disk / "run", *sets(MaxTime=600, **GRID_WORLD)]
    done = subprocess.run([*small_disk, *and_keep, *run], capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, "disk is full" in done.stderr, "Traceback" in done.stderr) == (2, True, False), done.stderr
    assert "Stopped early" in done.stdout
    assert recorded_steps(kept) > 0
    assert stored_steps(kept / "model.db") >= summary(kept)["actions"]
    assert not list(kept.rglob("*.tmp"))
