"""Actions per second of testar-rl and Bombadil on the same uninstrumented apps: `python -m benchmarks.speed`."""

from statistics import median

import typer

from benchmarks import bombadil
from benchmarks.apps import PLANTED, REAL_WEB
from benchmarks.cache import CACHE
from benchmarks.contenders import BOMBADIL, DEFAULT, RANDOM, SETTINGS, measure
from benchmarks.options import Apps, Seconds, Seeds, chosen
from benchmarks.results import emptied
from benchmarks.tables import ratio, spread, table, verdict

CONTENDERS = (DEFAULT, RANDOM, BOMBADIL)
NOT_TYPING = "bombadil, typing left out"
"""It pauses between characters, which says nothing about its own speed."""


def main(apps: Apps = "shop,trac", seeds: Seeds = 3, seconds: Seconds = 30) -> None:
    """Compare actions per second. The contenders take turns, so that a change in load hits all alike."""
    rows = []
    for app in chosen(apps, PLANTED + REAL_WEB):
        rates: dict[str, list[float]] = {name: [] for name in (*CONTENDERS, NOT_TYPING)}
        for seed in range(1, seeds + 1):
            for name in CONTENDERS:
                folder = emptied(CACHE / "speed" / app / name)
                result = measure(app, name, SETTINGS[name], seconds, seed, folder, "--plain", "--fixed")
                rates[name].append(result.actions / result.seconds)
            rates[NOT_TYPING].append(ratio(*bombadil.tally(CACHE / "speed" / app / BOMBADIL, typing=False)))
        times, strictly = (ratio(median(rates[DEFAULT]), median(rates[name])) for name in (BOMBADIL, NOT_TYPING))
        spreads = (spread(values, 1) for values in rates.values())
        rows.append([app, *spreads, f"{times:.1f}x ({strictly:.1f}x)", verdict(times >= 2)])
    print(f"Actions per second in {seeds} runs of {seconds} s. Filling and sending a form is one action.\n")
    print(table(["App", *CONTENDERS, NOT_TYPING, "Default over Bombadil (typing left out)", "Target of 2x"], rows))


if __name__ == "__main__":
    typer.run(main)
