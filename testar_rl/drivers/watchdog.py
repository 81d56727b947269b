"""Finds and ends a child's whole process tree. Run as a script, it does so once the run itself has died.

The script reads one JSON line for each change to what is left to clean up. Its input ends when the run does, even by
`kill -9`. It imports nothing of the package, so that it starts at once.
"""

import json
import os
import shutil
import sys
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

GRACE = 2.0
"""Seconds between asking a process to end and killing it."""


class Family(NamedTuple):
    """A child and all that it started: its descendants, its session, and whatever inherited its marker variable."""

    marker: str
    pid: int = 0
    born: float = 0.0

    def members(self) -> list[psutil.Process]:
        id_is_ours = self.pid > 0
        with suppress(psutil.Error):
            id_is_ours = id_is_ours and abs(psutil.Process(self.pid).create_time() - self.born) < 1
        found: set[psutil.Process] = set()
        for pid in psutil.pids():
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                leader = pid if sys.platform == "win32" else os.getsid(pid)
                if process not in found and ((id_is_ours and leader == self.pid) or self.marker in process.environ()):
                    found.update([process, *process.children(recursive=True)])
        return list(filter(_is_alive, found))

    def end(self, grace: float = GRACE) -> None:
        """Returns when no member is left. It looks again after each round, as a dying process may start another."""
        deadline = time.monotonic() + grace
        while (members := self.members()) and time.monotonic() < deadline + GRACE:
            polite = time.monotonic() < deadline
            for process in members:
                with suppress(psutil.Error):
                    process.terminate() if polite else process.kill()
            while any(map(_is_alive, members)) and time.monotonic() < (deadline if polite else deadline + GRACE):
                time.sleep(0.003)


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def main() -> None:
    families, folders = [], []
    for line in sys.stdin:
        with suppress(ValueError):  # the run may die in the middle of a line
            families, folders = json.loads(line)
    for family in reversed(families):
        Family(*family).end()
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    main()
