"""Workers on a real Dask cluster, whose machines cannot see the run's files."""

import json
import os
import signal
import subprocess
import sys

import psutil

from benchmarks.cluster import ISOLATED, dask_cluster, is_isolated
from tests.support.command import command, sets
from tests.support.processes import alive, eventually
from tests.support.running import GRID_WORLD, PATIENCE, running
from tests.support.site import Site

PROTOCOL = """
from testar_rl import Protocol
from beside import WORD

class Own(Protocol):
    def get_verdicts(self, state):
        return WORD if self.last_action else None
"""


def sessions(groups):
    """The processes of our workers, for each Dask worker."""
    return [
        [it for it in alive(psutil.Process(group).children(recursive=True)) if "workers.serving" in str(it.cmdline())]
        for group in groups
    ]


def test_a_run_on_dask(request, tmp_path):
    if not is_isolated():
        again = [sys.executable, "-m", "pytest", "-q", "-pno:cacheprovider", f"--basetemp={tmp_path}/inside"]
        inside = subprocess.run(
            [*ISOLATED, *again, f"{request.path}::{request.node.name}"], capture_output=True, text=True, timeout=900
        )
        assert (inside.returncode, "1 passed" in inside.stdout) == (0, True), inside.stdout + inside.stderr
        return

    home = tmp_path / "home"
    home.mkdir()
    (home / "own.py").write_text(PROTOCOL)
    (home / "beside.py").write_text("WORD = 'seen from afar'")
    cookie = {"name": "user", "value": "a-long-secret", "domain": "127.0.0.1", "path": "/"}
    (home / "state.json").write_text(json.dumps({"cookies": [cookie]}))
    (home / "test.settings").write_text("ProtocolClass=own.py\nStorageState=state.json\n")
    with dask_cluster(tmp_path / "dask", machines=2, hidden=[home]) as (address, groups), Site() as site:
        site.routes["/"] = lambda _: (200, {}, "<button>One</button><button>Two</button>")

        with running(home / "killed", Workers=2, DaskScheduler=address, **GRID_WORLD) as run:
            run.until_more_actions()
            started = sessions(groups)
            assert list(map(len, started)) == [1, 1]
        eventually(lambda: not alive([*started[0], *started[1]]), PATIENCE)

        options = (site.url, "--settings", home / "test.settings")
        with running(home / "run", *options, Workers=2, DaskScheduler=address) as run:
            run.until_more_actions()
            [lost], _ = sessions(groups)
            doomed = [lost, *lost.children(recursive=True)]
            os.killpg(groups[0], signal.SIGKILL)
            run.until(lambda _: len(sessions(groups[1:])[0]) == 2)
            run.until(lambda result: len(result["sequences"]) >= 3)
            code, output, result = run.finish(signal.SIGTERM)
        eventually(lambda: not alive(doomed) and sessions(groups[1:]) == [[]])

    assert (code, [it["message"] for it in result["faults"]]) == (130, ["seen from afar"]), output
    assert "lost its session once. The last cause: The Dask worker or scheduler was lost." in output
    assert {it.headers["cookie"] for it in site.requests} == {"user=a-long-secret"}
    assert (run.folder / "faults" / result["faults"][0]["id"] / "screenshot.jpg").read_bytes()[:2] == b"\xff\xd8"

    code, output = command("run", "--output", home / "none", *sets(DaskScheduler=address, StartupTime=1, **GRID_WORLD))
    assert (code, output.startswith(f"Error: Cannot reach the Dask scheduler at {address}")) == (2, True), output


def test_tls_without_certificates_is_explained(tmp_path):
    settings = sets(DaskScheduler="tls://127.0.0.1:9", StartupTime=1, **GRID_WORLD)
    code, output = command("run", "--output", tmp_path / "none", *settings)
    assert (code, "TLS expects" in output, "Traceback" in output) == (2, True, False), output
