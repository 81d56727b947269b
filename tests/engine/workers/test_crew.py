"""Several workers, through the real command."""

import json
import signal
import sys
from contextlib import closing

from testar_rl.model.store import ModelReader
from tests.support.command import command, recorded_steps, sets, summary
from tests.support.processes import eventually
from tests.support.running import GRID_WORLD, PATIENCE, running

PAGE = """<!doctype html><title>Two faults</title>
<button onclick="throw new RangeError('left')">Left</button>
<button onclick="throw new TypeError('right')">Right</button>
"""
LOGGING = """
import json, os
from testar_rl import Protocol

class Logging(Protocol):
    def begin_sequence(self, state):
        print("begun")
        with open(self.settings.base_dir / "begun.jsonl", "a") as log:
            log.write(json.dumps([os.getpid(), self.page.url, str(self.settings.delete[0])]) + "\\n")
"""


def protocol(tmp_path, body):
    path = tmp_path / "own.py"
    path.write_text(f"import os, pathlib, time\nfrom testar_rl import Protocol\nclass Own(Protocol):\n{body}\n")
    return path


def test_workers_with_an_app_each_give_one_report_that_replays(tmp_path):
    (tmp_path / "index.html").write_text(PAGE)
    (tmp_path / "logging_in.py").write_text(LOGGING)
    (tmp_path / "test.settings").write_text(
        "SUTConnectorValue=http://127.0.0.1:{port}/\nDelete=data-{worker}\nProtocolClass=logging_in.py\n"
        f"ServerCommand={sys.executable} -m http.server -b 127.0.0.1 {{port}}\n"
    )
    arguments = ("--settings", tmp_path / "test.settings", "--workers", 2)
    with running(tmp_path / "run", *arguments, Sequences=3, SequenceLength=6, ShrinkTime=300) as run:
        code, output, result = run.finish()

    assert (code, result["workers"], result["actions"], result["notes"]) == (1, 2, 18, []), output
    assert [len(recorded_steps(run.folder / it["recording"])) for it in result["sequences"]] == [6, 6, 6]
    assert sorted((it["message"], it["steps"], it["reproductions"]) for it in result["faults"]) == [
        ("RangeError: left", 1, 3),
        ("TypeError: right", 1, 3),
    ]
    with closing(ModelReader(run.folder / "model.db")) as stored:
        assert sum(count for *_, count in stored.load().graph.edges(data="count")) == 18
    begun = [tuple(json.loads(line)) for line in (tmp_path / "begun.jsonl").read_text().splitlines()]
    assert output.count("begun") == len(begun)
    assert [len(set(column)) for column in (begun, *zip(*begun, strict=True))] == [2, 2, 2, 2]
    assert min(map(begun.count, begun)) >= 1 + 1 + 3  # each has explored, shrunk and confirmed
    assert command("replay", run.folder / result["faults"][0]["replay"])[0] == 1


def test_a_reset_of_a_shared_app_is_refused_before_it_runs(tmp_path):
    reset = sets(ResetCommand=f"touch {tmp_path}/reset")
    code, output = command("run", "http://127.0.0.1:1/", "--workers", 2, "--output", tmp_path / "run", *reset)
    assert (code, list(tmp_path.iterdir())) == (2, [])
    assert "ResetCommand would hit an app that another worker is using" in output


def test_a_killed_worker_is_replaced_and_is_no_fault(tmp_path):
    with running(tmp_path / "run", Workers=2, **GRID_WORLD) as run:
        run.until_more_actions()
        for worker in run.descendants("workers.serving"):
            worker.kill()
        run.until(lambda _: len(run.descendants("workers.serving")) == 2)
        run.until_more_actions(500)
        code, output, result = run.finish(signal.SIGTERM)
    assert (code, result["faults"], result["error"]) == (130, [], "")
    assert "lost its session once. The last cause: The worker's process ended with signal SIGKILL" in output


def test_restarts_without_end_are_impossible(tmp_path):
    dying = protocol(tmp_path, "  def execute_action(self, *_): os._exit(9)")
    with running(tmp_path / "run", Workers=2, ProtocolClass=dying, **GRID_WORLD) as run:
        code, output, result = run.finish()
    assert (code, result["faults"]) == (2, [])
    assert "5 sequences in a row were lost. The worker's process ended with exit code 9." in output


def test_tries_that_are_lost_do_not_make_a_fault_flaky(tmp_path):
    hooks = (
        "  steps = 0",
        "  def get_verdicts(self, _): return self.last_action and 'wrong'",
        "  def execute_action(self, *_): self.steps += 1; self.steps < 3 or os._exit(9)",
    )
    settings = {
        "Sequences": 2,
        "SequenceLength": 1,
        "ShrinkTime": 600,
        "ProtocolClass": protocol(tmp_path, "\n".join(hooks)),
    }
    with running(tmp_path / "run", Workers=2, **settings, **GRID_WORLD) as run:
        code, output, result = run.finish()
    assert (code, "reproduced 3 of 3" in output, len(result["faults"])) == (1, True, 1), output
    assert "Worker 1 lost its session" in output


def test_an_error_in_a_workers_protocol_keeps_its_line(tmp_path):
    wrong = protocol(tmp_path, "  def execute_action(self, *_): 1 / 0")
    code, output = command("run", "--output", tmp_path / "run", *sets(Workers=2, ProtocolClass=wrong, **GRID_WORLD))
    assert (code, summary(tmp_path / "run")["faults"]) == (2, [])
    assert f"Error in your code at {wrong}:4" in output


def test_a_second_ctrl_c_ends_workers_that_hang(tmp_path):
    hang = f"pathlib.Path('{tmp_path}', f'{{os.getpid()}}.hangs').touch(); time.sleep(3600)"
    hanging = protocol(tmp_path, f"  def execute_action(self, *_): {hang}")
    with running(tmp_path / "run", Workers=2, ProtocolClass=hanging, TimeToFreeze=3600, **GRID_WORLD) as run:
        eventually(lambda: len(list(tmp_path.glob("*.hangs"))) == 2, PATIENCE)
        code, _, result = run.interrupt_twice()
    assert (code, result["interrupted"], result["finished"]) == (130, True, True)
