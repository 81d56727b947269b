"""How much of each app, and how many of its faults, each contender reaches: `python -m benchmarks.exploration`."""

import sys
from itertools import product
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.apps import DESKTOP, PLANTED, REAL_WEB
from benchmarks.contenders import ABLATIONS, BOMBADIL, DEFAULT, RANDOM, SETTINGS, Result
from benchmarks.options import Apps, Seconds, Seeds, chosen, plain_name, variant
from benchmarks.plots import plot
from benchmarks.processes import RunFailed
from benchmarks.results import RESULTS, Trial, ceiling
from benchmarks.scores import LONG_RANDOM, Scores


def main(
    apps: Apps = "planted,real",
    contenders: Annotated[str, typer.Option(help=f"Also {LONG_RANDOM}, and ablations or one of them.")] = ",".join(
        SETTINGS
    ),
    variants: Annotated[list[str] | None, typer.Option("--variant", help="One more: NAME:Key=Value,Key=Value.")] = None,
    seeds: Seeds = 3,
    seconds: Seconds = 60,
    label: Annotated[str, typer.Option(help="Runs stored under this label are not run again.")] = "latest",
    baselines: Annotated[str, typer.Option(help="Another label for all but the default and the variants.")] = "",
    run: Annotated[bool, typer.Option(help="With --no-run, only report what is stored.")] = True,
    picture: Annotated[Path | None, typer.Option(help="Where the plot goes.")] = None,
) -> None:
    """Compare explorers by what the apps themselves saw reached."""
    extra = dict(map(variant, variants or ()))
    known = SETTINGS | ABLATIONS | {LONG_RANDOM: SETTINGS[RANDOM]}
    if clash := extra.keys() & known.keys():
        raise typer.BadParameter(f"{', '.join(clash)} is a contender already.")
    entrants = {name: known[name] for name in chosen(contenders, known, {"ablations": tuple(ABLATIONS)})} | extra
    trials = [
        Trial(
            plain_name(label if name in (DEFAULT, *ABLATIONS, *extra) else baselines or label),
            app,
            name,
            entrants[name],
            seconds * (5 if name == LONG_RANDOM else 1),
            seed,
        )
        for seed, app, name in product(range(1, seeds + 1), chosen(apps, PLANTED + REAL_WEB + DESKTOP), entrants)
        if not ((name == BOMBADIL and app in DESKTOP) or (name == LONG_RANDOM and app in PLANTED))
    ]
    runs: dict[tuple[str, str], dict[int, Result]] = {}
    for number, trial in enumerate(trials, 1):
        if result := trial.stored() or (attempt(trial, f"{number}/{len(trials)}") if run else None):
            runs.setdefault((trial.app, trial.contender), {})[trial.seed] = result
    if runs:
        scores = Scores(runs, seconds, {app: ceiling(app) for app, _ in runs if app not in PLANTED})
        print(scores.report())
        picture = picture or RESULTS / label / "exploration.png"
        picture.parent.mkdir(parents=True, exist_ok=True)
        plot(scores, picture)
        print(f"Plot: {picture}", file=sys.stderr)
    if missing := len(trials) - sum(map(len, runs.values())):
        sys.exit(f"Incomplete: {missing} of {len(trials)} runs are missing.")


def attempt(trial: Trial, progress: str) -> Result | None:
    """A run that fails is not stored, so the next call tries it again."""
    print(f"[{progress}] {trial.app}, {trial.contender}, seed {trial.seed}: ", end="", file=sys.stderr, flush=True)
    try:
        result = trial.perform()
    except RunFailed as failure:
        print(f"FAILED in {trial.folder}\n{failure}", file=sys.stderr)
        return None
    remarks = "".join(f"\n    {remark[:150]!r}" for remark in result.remarks)
    print(f"{len(result.gains)} reached in {result.actions} actions{remarks}", file=sys.stderr)
    return result


if __name__ == "__main__":
    typer.run(main)
