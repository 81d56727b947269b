import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from testar_rl.core.errors import AppUnavailable
from testar_rl.drivers.processes import Child, describe_exit
from tests.support.processes import alive, eventually

# A plain child, a daemon in a session of its own, an orphan without our environment, and one that ignores SIGTERM.
TREE = """sleep 600 & echo $!
(setsid sleep 600 & echo $!)
(env -i sleep 600 & echo $!)
(trap '' TERM; exec sleep 600) & echo $!
wait"""


def test_stop_ends_the_whole_tree_and_nothing_else():
    child, bystander = Child(TREE), Child(["sleep", "600"])
    eventually(lambda: len(child.last_output().split()) == 4)
    tree = [psutil.Process(int(pid)) for pid in child.read().split()]
    assert os.getpgid(child.pid) != os.getpgid(0)
    child.stop(grace=0.1)
    assert not alive(tree)
    assert bystander.poll() is None
    bystander.stop()
    bystander.stop()
    assert bystander.poll() is not None


def test_nothing_is_left_after_the_run_is_killed():
    script = f"""
import time
from testar_rl.drivers.processes import Child, Scratch
child = Child({TREE.replace("trap '' TERM; ", "")!r})
while len(child.last_output().split()) < 4:
    time.sleep(0.01)
print(Scratch().path, *child.last_output().split(), flush=True)
time.sleep(600)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as run:
        folder, *pids = run.stdout.readline().split()
        tree = [*map(psutil.Process, map(int, pids)), *psutil.Process(run.pid).children()]
        assert Path(folder).is_dir()
        run.kill()
    eventually(lambda: not alive(tree))
    assert not Path(folder).exists()


def test_a_child_never_blocks_on_unread_output():
    child = Child([sys.executable, "-c", "print('x' * 3_000_000); print('done'); raise SystemExit(3)"])
    assert child.wait(60) == 3
    assert child.last_output(1) == "done"
    assert len(child.read()) == 3_000_006
    assert child.read() == b""
    child.stop()


def test_a_missing_program_is_named():
    with pytest.raises(AppUnavailable, match="no-such-program: No such file"):
        Child(["no-such-program"])


@pytest.mark.parametrize(
    ("status", "text"), [(3, "exit code 3"), (-11, "signal SIGSEGV"), (134, "signal SIGABRT"), (255, "exit code 255")]
)
def test_describe_exit(status, text):
    assert describe_exit(status) == text
