"""Coverage and faults against time."""

import math
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from benchmarks.apps import PLANTED
from benchmarks.scores import Scores


def plot(scores: Scores, path: Path) -> None:
    """One panel for each real app and one for the planted suite: medians, in a band from lowest to highest."""
    panels = {app: [app] for app in scores.apps if app not in PLANTED}
    if planted := [app for app in scores.apps if app in PLANTED]:
        panels["planted faults"] = planted
    columns = min(len(panels), 4)
    rows = math.ceil(len(panels) / columns)
    figure = Figure(figsize=(4 * columns, 3.2 * rows + 0.6), layout="constrained")
    moments = np.linspace(0, scores.seconds, 61)
    lines = {}
    for place, (title, apps) in enumerate(panels.items(), 1):
        axes = figure.add_subplot(rows, columns, place, title=title, xlabel="seconds")
        axes.set_ylabel("found" if apps is planted else "coverage gained")
        for colour, contender in enumerate(scores.contenders):
            counts = np.array([scores.counts(apps, contender, moment) for moment in moments])
            if counts.size:
                [lines[contender]] = axes.plot(moments, np.median(counts, axis=1), color=f"C{colour}")
                axes.fill_between(moments, counts.min(axis=1), counts.max(axis=1), color=f"C{colour}", alpha=0.15)
    figure.legend(lines.values(), lines.keys(), loc="outside lower center", ncols=columns + 1, frameon=False)
    figure.savefig(path, dpi=110)
