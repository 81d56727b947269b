"""The share of recordings on the real apps that replay to their end: `python -m benchmarks.replaying`."""

from typing import Annotated

import typer

from benchmarks import ours
from benchmarks.apps import DESKTOP, PLANTED, REAL_WEB
from benchmarks.cache import CACHE
from benchmarks.options import Apps, Seeds, chosen
from benchmarks.results import emptied
from benchmarks.tables import share, spread, table, verdict

CANNOT_FOLLOW = 3


def record_and_replay(app: str, seed: int, steps: int) -> tuple[int, bool]:
    """The recording's length, and whether it could be followed. Each of the two gets a fresh copy."""
    folder = emptied(CACHE / "replaying" / f"{app}-{seed}")
    with ours.fresh_copy(app, folder / "recorded", "--plain") as target:
        summary = ours.run({**target, "Sequences": 1, "SequenceLength": steps, "Seed": seed}, folder / "output")
    [sequence] = summary["sequences"]
    with ours.fresh_copy(app, folder / "replayed", "--plain") as target:
        code = ours.replay(folder / "output" / sequence["recording"], target, folder / "replay.log")
    return sequence["actions"], code != CANNOT_FOLLOW


def main(apps: Apps = "real", seeds: Seeds = 10, steps: Annotated[int, typer.Option(min=1)] = 50) -> None:
    """Record one sequence for each seed, and replay it."""
    rows = []
    outcomes: list[bool] = []
    for app in chosen(apps, REAL_WEB + DESKTOP + PLANTED):
        lengths, followed = zip(*(record_and_replay(app, seed, steps) for seed in range(1, seeds + 1)), strict=True)
        lost = ", ".join(str(seed) for seed, well in enumerate(followed, 1) if not well)
        rows.append([app, spread(lengths), share(sum(followed), seeds), lost or "-"])
        outcomes += followed
    print(table(["App", "Steps recorded", "Replayed to the end", "Seeds that were not"], rows))
    print(
        f"All: {share(sum(outcomes), len(outcomes))}. Target of 95%: {verdict(sum(outcomes) >= 0.95 * len(outcomes))}."
    )


if __name__ == "__main__":
    typer.run(main)
