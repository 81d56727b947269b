"""The real command, in a process of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

from tests.support.site import LOOPBACK_ONLY

STAY_HERE = ("--set", f"BrowserArguments={LOOPBACK_ONLY}")
PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])


def start(*arguments, cwd=None, **variables):
    return subprocess.Popen(
        [sys.executable, "-m", "testar_rl", *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, "PATH": PATH, **variables},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def command(*arguments, **options):
    """Its exit code and all that it printed."""
    process = start(*arguments, **options)
    output, _ = process.communicate(timeout=300)
    return process.returncode, output


def sets(**settings):
    return [word for key, value in settings.items() for word in ("--set", f"{key}={value}")]


def explore(url, folder, *arguments, **settings):
    """One short sequence, unless the settings say otherwise."""
    settings = {"Sequences": 1, "SequenceLength": 8, "ShrinkTime": 0, "Seed": 1} | settings
    return command("run", url, "--output", folder, *STAY_HERE, *sets(**settings), *arguments)


def summary(folder):
    return json.loads((folder / "summary.json").read_text())


def recorded_steps(path):
    return [line["step"] for line in map(json.loads, path.read_text().splitlines()) if "step" in line]


def failures(folder, **variables):
    """The message of each generated test; empty for one that passed."""
    variables = os.environ | variables | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    subprocess.run([sys.executable, "-m", "pytest", "--junitxml=tests.xml"], cwd=folder, env=variables, timeout=300)
    cases = ElementTree.parse(folder / "tests.xml").iter("testcase")
    return sorted("".join(outcome.get("message").partition("\n")[0] for outcome in case) for case in cases)
