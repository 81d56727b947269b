"""Starting the apps and the browser, and ending all that was started."""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


class RunFailed(Exception):
    """A run gave no result."""


def browser_path() -> str:
    return shutil.which("chromium-headless-shell") or sys.exit("Install Debian's chromium-headless-shell first.")


@contextmanager
def started(command: Sequence[str | Path], **options: Any) -> Iterator["subprocess.Popen[str]"]:
    """A process in a group of its own, which is asked to end and then killed."""
    with subprocess.Popen(command, text=True, start_new_session=True, stdin=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(10)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def served(app: str, folder: Path, *flags: str) -> Iterator[str]:
    """The URL of a fresh copy of a web app, which keeps its data and its log in a new folder."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    errors = folder.with_suffix(".log")
    command = [sys.executable, "-m", "benchmarks.serve", app, "--folder", str(folder), *flags]
    with errors.open("w") as file, started(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=file) as server:
        assert server.stdout
        if not (url := server.stdout.readline().strip()):
            raise RunFailed(f"{app} did not start:\n{errors.read_text()}")
        yield url
