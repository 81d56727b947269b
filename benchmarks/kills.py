"""What `kill -9` at a random moment costs: `python -m benchmarks.kills`."""

import json
import os
import re
import secrets
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Annotated

import psutil
import typer

from benchmarks.cache import CACHE
from benchmarks.processes import LOOPBACK_ONLY, started
from benchmarks.results import emptied
from benchmarks.tables import table, verdict
from testar_rl.core.errors import SetupError
from testar_rl.engine.recording import Recording
from testar_rl.model.store import ModelReader
from testar_rl.reports.folder import write_reports

_CLEANUP_SECONDS = 15
_STARTUP_SECONDS = 3


@dataclass
class Damage:
    steps: int
    """How many had been taken."""
    faults: int
    lost_seconds: float
    """How long before the kill the oldest step ended that the recordings or the model lack."""
    lost_faults: int
    unreadable: list[str]
    processes: list[str]


def kill_a_run(folder: Path, model: Path, workers: int, seconds: float, delay: float, *, early: bool = False) -> Damage:
    """Kills a run `delay` seconds after it has begun to explore, or with `early` after its launch."""
    log, printed, marker = folder / "witness.jsonl", folder / "run.log", secrets.token_hex(8)
    log.touch()
    stored_before = _stored_steps(model)
    settings = {
        "SUTConnectorValue": "http://127.0.0.1:{port}/",
        "ServerCommand": f"{sys.executable} -m testar_rl.demo --port {{port}}",
        "BrowserArguments": LOOPBACK_ONLY,
        "ProtocolClass": Path(__file__).with_name("witness.py"),
        "ProtocolSpecificSetting_1": log,
        "Workers": workers,
        "MaxTime": seconds,
        "SequenceLength": 20,
        "ShrinkTime": 0,
        "ModelFile": model,
    }
    sets = [word for key, value in settings.items() for word in ("--set", f"{key}={value}")]
    command = [sys.executable, "-um", "testar_rl", "run", "--output", str(folder / "run"), *sets]
    environment = {**os.environ, "KILLS_BENCHMARK": marker}
    with printed.open("w") as file, started(command, stdout=file, stderr=subprocess.STDOUT, env=environment) as run:
        while not early and "Exploring" not in printed.read_text():
            assert run.poll() is None, printed.read_text()
            time.sleep(0.01)
        time.sleep(delay)
        run.kill()
        moment = time.time()
        run.wait()
        processes = _survivors(marker)  # before `started` ends the process group

    witnessed = [json.loads(line) for line in log.read_text().splitlines()]
    last_of_worker = {pid: ended for ended, pid, _ in witnessed}
    found = {fault for ended, pid, fault in witnessed if fault and ended < last_of_worker[pid]}
    found |= set(re.findall(r"found \w+: (fault .*)\n", printed.read_text()))
    try:
        recorded, faults = _read_folder(folder / "run")
        kept = min(recorded, _stored_steps(model) - stored_before)
    except (SetupError, sqlite3.Error) as error:
        return Damage(len(witnessed), len(found), 0, 0, [str(error)], processes)
    lost_seconds = moment - sorted(witnessed)[kept][0] if kept < len(witnessed) else 0
    return Damage(len(witnessed), len(found), lost_seconds, len(found - faults), [], processes)


def _read_folder(run: Path) -> tuple[int, set[str]]:
    """The number of recorded steps, and the faults that are both listed and recorded."""
    if not (run / "summary.json").exists():
        return 0, set()
    write_reports(run)
    sequences = [Recording.read(path).path.read_text() for path in run.glob("sequences/*.jsonl")]
    steps = sum(line.startswith('{"step"') for text in sequences for line in text.split("\n")[:-1])
    listed = json.loads((run / "summary.json").read_text())["faults"]
    return steps, {fault["message"] for fault in listed if Recording.read(run / fault["replay"]).finished}


def _stored_steps(model: Path) -> int:
    if not model.exists() or not model.stat().st_size:
        return 0
    with closing(ModelReader(model)) as reader, closing(sqlite3.connect(model)) as db:
        if (state := db.execute("PRAGMA integrity_check").fetchall()) != [("ok",)]:
            raise SetupError(f"{model} is corrupt: {state}")
        return sum(edge["count"] for edge in reader.load().graph.edges.values())


def _survivors(marker: str) -> list[str]:
    deadline = time.monotonic() + _CLEANUP_SECONDS
    while True:
        names = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.environ().get("KILLS_BENCHMARK") == marker:
                    names += [it.name() for it in (process, *process.children(recursive=True))]
        if not names or time.monotonic() > deadline:
            return names
        time.sleep(0.2)


def main(
    kills: Annotated[int, typer.Option(min=1)] = 50,
    seconds: Annotated[float, typer.Option(min=1, help="How long each run would explore.")] = 5,
    seed: int = 1,
) -> None:
    """Kill runs on the demo shop, which all write one model. Every third has two workers; every fifth is starting."""
    root, rng, damages = emptied(CACHE / "kills"), Random(seed), []
    for number in range(1, kills + 1):
        early = number % 5 == 0
        delay = rng.uniform(0, _STARTUP_SECONDS if early else seconds + 1)
        folder, workers = emptied(root / str(number)), 1 + (number % 3 == 0)
        damages.append(kill_a_run(folder, root / "model.db", workers, seconds, delay, early=early))
        print(number, damages[-1], file=sys.stderr)
    lost = max(it.lost_seconds for it in damages)
    counts = {
        "Faults lost": sum(it.lost_faults for it in damages),
        "Unreadable models or folders": sum(len(it.unreadable) for it in damages),
        "Processes left": sum(len(it.processes) for it in damages),
    }
    rows = [["Age of the oldest step lost", f"{lost:.2f} s", verdict(lost <= 1)]]
    rows += [[name, str(count), verdict(not count)] for name, count in counts.items()]
    print(
        f"{kills} kills, after {sum(it.steps for it in damages)} steps and {sum(it.faults for it in damages)} faults.\n"
    )
    print(table(["", "Measured", "Target"], rows))


if __name__ == "__main__":
    typer.run(main)
