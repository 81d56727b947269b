"""How short and how reliable the shrunk planted faults are: `python -m benchmarks.shrinking`."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from statistics import median
from typing import Annotated

import typer

from benchmarks import ours
from benchmarks.apps import PLANTED
from benchmarks.apps.planted import RESET_FILE, planted_faults
from benchmarks.cache import CACHE
from benchmarks.gains import read_gains
from benchmarks.options import Apps, Seconds, Seeds, chosen
from benchmarks.results import emptied
from benchmarks.tables import share, table, verdict


@dataclass(frozen=True)
class Shrunk:
    app: str
    seed: int
    message: str
    steps: int
    seconds: float
    planted: str | None
    """The planted fault that a fresh copy counted in a replay that also said "still failing"."""
    on_fixed: int
    """The exit code of a replay on the fixed app."""

    @property
    def minimum(self) -> int | None:
        return len(planted_faults(self.app)[self.planted].steps) if self.planted else None


def shrink(app: str, seed: int, settings: dict[str, object]) -> Iterator[Shrunk]:
    folder = emptied(CACHE / "shrinking" / f"{app}-{seed}")
    with ours.fresh_copy(app, folder / "app") as target:
        reset = f"touch {shlex.quote(str(folder / 'app' / RESET_FILE))}"
        summary = ours.run({**target, **settings, "Seed": seed, "ResetCommand": reset}, folder / "output")
    for fault in summary["faults"]:
        recording, fresh = folder / "output" / fault["replay"], folder / f"{fault['id']}-fresh"
        failing = replay(app, recording, fresh) == 1
        hits = read_gains(fresh)
        counted = [name for name in sorted(hits, key=hits.__getitem__) if name in planted_faults(app)]
        planted = counted[-1] if failing and counted else None
        on_fixed = replay(app, recording, folder / f"{fault['id']}-fixed", "--fixed")
        seconds = round(fault["shrink_seconds"], 1)
        yield Shrunk(app, seed, fault["message"], fault["steps"], seconds, planted, on_fixed)


def replay(app: str, recording: Path, folder: Path, *flags: str) -> int:
    with ours.fresh_copy(app, folder, *flags) as target:
        return ours.replay(recording, {**target, "ResetCommand": ""}, folder / "replay.log")


def report(faults: list[Shrunk]) -> str:
    """Every reported fault counts: one that does not reproduce also misses the target for length."""
    total = len(faults)
    fresh = sum(fault.planted is not None for fault in faults)
    fixed = sum(fault.on_fixed == 1 for fault in faults)
    short = sum(fault.minimum is not None and fault.steps <= fault.minimum + 1 for fault in faults)
    seconds = median(fault.seconds for fault in faults)
    outcomes = {0: "passes", 1: "FAILS", 3: "cannot follow"}
    rows = [
        (f.app, f.seed, f.message[:60], f.planted or "NO", outcomes[f.on_fixed], f.steps, f.minimum or "-", f.seconds)
        for f in faults
    ]
    targets = [
        ("98% reproduce on a fresh copy", share(fresh, total), verdict(fresh >= 0.98 * total)),
        ("None does on the fixed one", share(fixed, total), verdict(not fixed)),
        ("90% are within one step of the minimum", share(short, total), verdict(short >= 0.9 * total)),
        ("The median shrink takes under 10 s", f"{seconds:.1f} s", verdict(seconds < 10)),
    ]
    header = ["App", "Seed", "Reported", "Reproduces", "On the fixed app", "Steps", "Minimum", "Seconds"]
    return f"{table(header, rows)}\n{table(['Target', 'Measured', ''], targets)}"


def main(
    apps: Apps = "planted",
    seeds: Seeds = 3,
    seconds: Seconds = 60,
    shrink_time: Annotated[str, typer.Option(help="ShrinkTime for each run. Left out: the tool's default.")] = "",
) -> None:
    """Explore, shrink, and replay each fault on a fresh copy and on a fixed one."""
    settings = {"MaxTime": seconds, "ShrinkTime": shrink_time}
    runs = product(chosen(apps, PLANTED), range(1, seeds + 1))
    faults = [fault for app, seed in runs for fault in shrink(app, seed, settings)]
    print(report(faults) if faults else "No fault was found.")


if __name__ == "__main__":
    typer.run(main)
