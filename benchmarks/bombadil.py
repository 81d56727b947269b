"""The peer, Bombadil, in the same browser and at the same window size as testar-rl."""

import json
import math
import platform
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count, pairwise
from pathlib import Path

from benchmarks.cache import node_modules
from benchmarks.processes import LOOPBACK_ONLY, RunFailed, browser_path, started

SPECIFICATIONS = {"board": Path(__file__).with_name("bombadil-pointer.js")}
"""For apps on which its default actions find nothing to click."""
# It records coverage but does not choose by it, so instrumenting would only slow it down.
OPTIONS = ("--create-target", "--instrument-javascript=", "--width=1280", "--height=800")


def explore(app: str, url: str, folder: Path, seconds: float) -> None:
    """It goes on after a violation. If it ends early, it is started again in a new browser for the time left."""
    machine = {"x86_64": "x64", "aarch64": "arm64"}[platform.machine()]
    binary = node_modules() / f"@antithesishq/bombadil/binaries/bombadil-linux-{machine}"
    specification = [str(shutil.copy(SPECIFICATIONS[app], folder))] if app in SPECIFICATIONS else []
    deadline = math.inf
    for attempt in count():
        output = folder / f"bombadil-{attempt}"
        with _browser(folder / f"profile-{attempt}") as debugger, output.with_suffix(".log").open("w") as log:
            deadline = min(deadline, time.monotonic() + seconds)
            left = math.ceil(deadline - time.monotonic())
            if left <= 0:
                break
            command = [str(binary), "browser", "test-external", *OPTIONS, f"--remote-debugger={debugger}"]
            command += [f"--time-limit={left}s", f"--output-path={output}", url, *specification]
            with started(command, cwd=folder, stdout=log, stderr=log) as process, suppress(subprocess.TimeoutExpired):
                process.wait(left + 3)


def tally(folder: Path, typing: bool = True) -> tuple[int, float]:
    """The actions in a run's traces and the seconds that they took, which leaves out the time for starting."""
    spans = []
    for trace in folder.glob("bombadil-*/trace.jsonl"):
        states = map(json.loads, trace.read_bytes().split(b"\n")[:-1])  # The last line is empty or cut short.
        spans += [
            (after["timestamp"] - before["timestamp"]) / 1e6
            for before, after in pairwise(states)
            if after["action"] and (typing or "TypeText" not in after["action"])
        ]
    return len(spans), sum(spans)


@contextmanager
def _browser(profile: Path) -> Iterator[str]:
    command = [browser_path(), "--no-sandbox", "--remote-debugging-port=0", f"--user-data-dir={profile}", LOOPBACK_ONLY]
    port_file = profile / "DevToolsActivePort"
    with started([*command, "about:blank"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as browser:
        while not (port_file.exists() and "\n" in port_file.read_text()):
            if browser.poll() is not None:
                raise RunFailed("The browser did not start.")
            time.sleep(0.01)
        yield f"http://127.0.0.1:{port_file.read_text().split()[0]}"
