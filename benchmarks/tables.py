"""Markdown tables."""

import math
from collections.abc import Iterable, Sequence
from statistics import median


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = (header, ["---"] * len(header), *rows)
    return "".join(f"| {' | '.join(map(_cell, line))} |\n" for line in lines)


def spread(values: Sequence[float], digits: int = 0) -> str:
    """The median, with the lowest and the highest."""
    if not values:
        return "-"
    middle = median(values)
    text = f"{middle:,.{digits or int(middle < 100 and middle % 1 > 0)}f}"
    return f"{text} ({min(values):,.{digits}f} to {max(values):,.{digits}f})" if len(values) > 1 else text


def ratio(ours: float, theirs: float) -> float:
    return ours / theirs if theirs else math.inf if ours else 1


def share(part: float, whole: float) -> str:
    return f"{part:g} of {whole:g} ({part / whole:.0%})" if whole else "none to count"


def verdict(met: bool) -> str:
    return "met" if met else "NOT met"


def _cell(value: object) -> str:
    return " ".join(str(value).split()).replace("|", "\\|")
