"""How much sooner four workers reach one worker's coverage on a slow app: `python -m benchmarks.workers`."""

import os
import subprocess
import sys
from collections.abc import Mapping
from math import inf
from pathlib import Path
from statistics import median
from typing import Annotated

import typer

from benchmarks import ours
from benchmarks.apps import REAL_WEB
from benchmarks.cache import CACHE
from benchmarks.cluster import ISOLATED, dask_cluster, is_isolated
from benchmarks.gains import read_gains
from benchmarks.options import Apps, Seconds, Seeds, chosen
from benchmarks.processes import LOOPBACK_ONLY, started
from benchmarks.results import emptied
from benchmarks.start_page import start_page_units
from benchmarks.tables import ratio, spread, table, verdict

DELAY = 0.3


def explore(app: str, folder: Path, settings: Mapping[str, object]) -> tuple[list[float], float]:
    """When each unit was gained, in seconds from the app's first request, and the actions per second."""
    command = [sys.executable, "-m", "benchmarks.slow_app", app, str(emptied(folder / "app")), str(DELAY)]
    with (folder / "app.log").open("w") as log, started(command, stdout=subprocess.PIPE, stderr=log) as server:
        assert server.stdout
        target = {"SUTConnectorValue": server.stdout.readline().strip(), "BrowserArguments": LOOPBACK_ONLY}
        summary = ours.run({**target, **settings}, folder / "output")
    given = start_page_units(app)
    moments = sorted(moment for unit, moment in read_gains(folder / "app").items() if unit not in given)
    return moments, summary["actions"] / summary["seconds"]


def reaching(moments: list[float], units: int) -> float:
    return moments[units - 1] if len(moments) >= units else inf


def main(
    apps: Apps = "django",
    seeds: Seeds = 3,
    seconds: Seconds = 90,
    workers: Annotated[int, typer.Option(min=2)] = 4,
) -> None:
    """One worker runs for --seconds and the others for half of that, all on one copy of the app."""
    names = chosen(apps, REAL_WEB)
    if not is_isolated():
        for app in names:
            start_page_units(app)  # installs the app, while the network is there
        os.execvp(ISOLATED[0], [*ISOLATED, sys.executable, "-m", "benchmarks.workers", *sys.argv[1:]])
    root, rows = emptied(CACHE / "workers"), []
    for app in names:
        runs: dict[str, list[tuple[list[float], float]]] = {"one": [], "local": [], "Dask": []}
        for seed in range(1, seeds + 1):
            folder, several = root / f"{app}-{seed}", {"Seed": seed, "MaxTime": seconds / 2, "Workers": workers}
            runs["one"].append(explore(app, folder / "one", {"Seed": seed, "MaxTime": seconds}))
            runs["local"].append(explore(app, folder / "local", several))
            with dask_cluster(folder / "cluster", machines=2) as (address, _):
                runs["Dask"].append(explore(app, folder / "dask", {**several, "DaskScheduler": address}))
        goal = int(median(len(moments) for moments, _ in runs["one"]))
        alone = median(min(reaching(moments, goal), seconds) for moments, _ in runs["one"])
        for name, results in runs.items():
            times = [reaching(moments, goal) for moments, _ in results]
            sooner = ratio(alone, median(times))
            standing = ["", ""] if name == "one" else [f"{sooner:.1f}x", verdict(sooner >= 3)]
            reached = ", ".join("not reached" if time == inf else f"{time:.0f}" for time in times)
            rows.append([app, name, goal, reached, spread([rate for _, rate in results], 1), *standing])
    print(
        f"{workers} workers against one, whose median gain in {seconds} s is the goal. Answers take {DELAY} s more.\n"
    )
    print(table(["App", "Workers", "Goal", "Seconds to it", "Actions per second", "Sooner", "Target of 3x"], rows))


if __name__ == "__main__":
    typer.run(main)
