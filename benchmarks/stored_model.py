"""Whether a stored model gives a first run's coverage in half the actions: `python -m benchmarks.stored_model`."""

from pathlib import Path
from statistics import median
from typing import Annotated

import typer

from benchmarks import ours
from benchmarks.apps import DESKTOP, REAL_WEB
from benchmarks.cache import CACHE
from benchmarks.gains import read_gains
from benchmarks.options import Apps, Seeds, chosen
from benchmarks.results import emptied
from benchmarks.start_page import start_page_units
from benchmarks.tables import ratio, spread, table, verdict

SEQUENCE_LENGTH = 50


def explore(app: str, folder: Path, sequences: int, seed: int, model: Path) -> tuple[int, int]:
    """The coverage gained on a fresh copy, and the actions made."""
    budget = {"Sequences": sequences, "SequenceLength": SEQUENCE_LENGTH}
    with ours.fresh_copy(app, folder / "app") as target:
        summary = ours.run({**target, **budget, "Seed": seed, "ModelFile": model}, folder / "output")
    return len(read_gains(folder / "app").keys() - start_page_units(app)), summary["actions"]


def main(
    apps: Apps = "web",
    seeds: Seeds = 3,
    sequences: Annotated[int, typer.Option(min=2, help=f"Of {SEQUENCE_LENGTH} actions, in the first run.")] = 8,
) -> None:
    """Run once from nothing, then half as long on a fresh copy from the first run's model."""
    rows = []
    for app in chosen(apps, REAL_WEB + DESKTOP):
        pairs = []
        for seed in range(1, seeds + 1):
            folder = emptied(CACHE / "stored-model" / f"{app}-{seed}")
            first = explore(app, folder / "first", sequences, seed, folder / "model.db")
            pairs.append(first + explore(app, folder / "second", sequences // 2, seeds + seed, folder / "model.db"))
        columns = list(zip(*pairs, strict=True))
        times = ratio(median(columns[2]), median(columns[0]))
        rows.append([app, *map(spread, columns), f"{times:.2f}x", verdict(times >= 1)])
    print(table(["App", "First run's gain", "Actions", "Second run's gain", "Actions", "Ratio", "Target of 1x"], rows))


if __name__ == "__main__":
    typer.run(main)
