"""A real Dask scheduler and workers, in a network namespace that has only loopback."""

import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks.processes import RunFailed, started

_BUBBLEWRAP = ("bwrap", "--dev-bind", "/", "/")
ISOLATED = (*_BUBBLEWRAP, "--die-with-parent", "--unshare-net", "--setenv", "OWN_NETWORK", "1")
"""Put before a command."""


def is_isolated() -> bool:
    return "OWN_NETWORK" in os.environ and [name for _, name in socket.if_nameindex()] == ["lo"]


@contextmanager
def dask_cluster(folder: Path, machines: int, hidden: Sequence[Path] = ()) -> Iterator[tuple[str, list[int]]]:
    """The scheduler's address and each Dask worker's process group. For the workers the `hidden` folders are empty."""
    from distributed import Client

    assert is_isolated(), "Dask runs whatever it is sent, so nobody else may reach it"
    folder.mkdir(parents=True)
    contact = folder / "scheduler.json"
    dask, options = (sys.executable, "-m", "dask"), ("--host", "127.0.0.1", "--no-dashboard")
    hiding = [*_BUBBLEWRAP, *(word for path in hidden for word in ("--tmpfs", str(path)))]
    with ExitStack() as cleanup:
        log = cleanup.enter_context((folder / "dask.log").open("w"))

        def start(*command: str | Path) -> "subprocess.Popen[str]":
            shared = (*options, "--scheduler-file", contact)
            return cleanup.enter_context(started([*command, *shared], cwd=folder, stdout=log, stderr=log))

        scheduler = start(*dask, "scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0")
        groups = [start(*hiding, *dask, "worker", "--nthreads", "1", "--no-nanny").pid for _ in range(machines)]
        while not contact.exists() or not contact.read_text().endswith("}"):
            if scheduler.poll() is not None:
                raise RunFailed(f"The scheduler did not start:\n{(folder / 'dask.log').read_text()}")
            time.sleep(0.05)
        address = json.loads(contact.read_text())["address"]
        with Client(address) as client:  # type: ignore[no-untyped-call]
            client.wait_for_workers(machines, timeout=120)
        yield address, groups
