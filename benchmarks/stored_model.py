"""Whether a stored model gives a first run's coverage in half the actions: `python -m benchmarks.stored_model`."""

import math
import shutil
from statistics import median
from typing import Annotated

import typer

from benchmarks import ours
from benchmarks.apps import DESKTOP, REAL_WEB
from benchmarks.cache import CACHE
from benchmarks.contenders import DEFAULT
from benchmarks.gains import read_gains
from benchmarks.options import Apps, Seconds, Seeds, chosen, plain_name
from benchmarks.results import Trial, emptied
from benchmarks.start_page import start_page_units
from benchmarks.tables import ratio, spread, table, verdict
from testar_rl.engine.exploration import DEFAULT_SEQUENCE_LENGTH


def pair(trial: Trial) -> tuple[int, int, int, int]:
    """The gain and the actions of a first run, and of one from its model on a fresh copy."""
    first = trial.stored() or trial.perform()
    folder, half = emptied(CACHE / "stored-model" / f"{trial.app}-{trial.seed}"), first.actions // 2
    model = shutil.copy(trial.folder / "output/model.db", folder)
    sequences = math.ceil(half / DEFAULT_SEQUENCE_LENGTH)
    budget = {"Sequences": sequences, "SequenceLength": half // sequences, "Seed": 100 + trial.seed}
    with ours.fresh_copy(trial.app, folder / "app") as target:
        summary = ours.run({**target, **budget, "ModelFile": model}, folder / "output")
    gain = len(read_gains(folder / "app").keys() - start_page_units(trial.app))
    return len(first.gains), first.actions, gain, summary["actions"]


def main(
    apps: Apps = "web",
    seeds: Seeds = 3,
    seconds: Seconds = 60,
    label: Annotated[str, typer.Option(help="The first runs are the default's in `exploration`.")] = "latest",
) -> None:
    """Run once from nothing, then for half as many actions on a fresh copy from the first run's model."""
    rows = []
    for app in chosen(apps, REAL_WEB + DESKTOP):
        pairs = [pair(Trial(plain_name(label), app, DEFAULT, {}, seconds, seed + 1)) for seed in range(seeds)]
        columns = list(zip(*pairs, strict=True))
        times = ratio(median(columns[2]), median(columns[0]))
        rows.append([app, *map(spread, columns), f"{times:.2f}x", verdict(times >= 1)])
    print(table(["App", "First run's gain", "Actions", "Second run's gain", "Actions", "Ratio", "Target of 1x"], rows))


if __name__ == "__main__":
    typer.run(main)
