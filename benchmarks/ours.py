"""testar-rl, called through its command line on a fresh copy of an app."""

import json
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.apps import DESKTOP
from benchmarks.apps.desktop import desktop_settings
from benchmarks.processes import LOOPBACK_ONLY, RunFailed, browser_path, served, started

LONGEST_CALL = 3600


@contextmanager
def fresh_copy(app: str, folder: Path, *flags: str) -> Iterator[dict[str, str]]:
    """The settings that point testar-rl at a new copy of any app. The app logs its gains in the folder."""
    if app in DESKTOP:
        yield desktop_settings(app, folder)
        return
    with served(app, folder, *flags) as url:
        yield {"SUTConnectorValue": url, "BrowserPath": browser_path(), "BrowserArguments": LOOPBACK_ONLY}


def testar_rl(arguments: list[str | Path], settings: Mapping[str, object], log: Path, allowed: set[int]) -> int:
    """Returns the exit code, which must be an allowed one."""
    sets = [word for key, value in settings.items() for word in ("--set", f"{key}={value}")]
    command = [Path(sys.executable).with_name("testar-rl"), *arguments, *sets]
    with log.open("w") as file, started(command, stdout=file, stderr=subprocess.STDOUT) as process:
        code = process.wait(LONGEST_CALL)
    if code not in allowed:
        raise RunFailed(f"testar-rl exited with {code}:\n{log.read_text()[-2000:]}")
    return code


def run(settings: Mapping[str, object], output: Path) -> dict[str, Any]:
    """Returns the run's summary. Faults are not shrunk unless the settings ask for it."""
    testar_rl(["run", "--output", output], {"ShrinkTime": 0, **settings}, output.with_suffix(".log"), {0, 1})
    summary: dict[str, Any] = json.loads((output / "summary.json").read_text())
    return summary


def replay(recording: Path, settings: Mapping[str, object], log: Path) -> int:
    """Returns 0 if no fault showed, 1 if one did, and 3 if the steps could not be followed."""
    return testar_rl(["replay", recording], settings, log, {0, 1, 3})
