"""Line charts, worked out here and drawn as SVG by a template."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor, isfinite, log10
from statistics import fmean

from pydantic import TypeAdapter, ValidationError

from testar_rl.reports.html.pictures import data_url
from testar_rl.reports.summary import Summary

Series = Sequence[tuple[float, float]]
_MOST_POINTS = 600
_CURVES = TypeAdapter(dict[str, list[float | None]])


@dataclass(frozen=True)
class Axis:
    ticks: list[float]

    @classmethod
    def spanning(cls, values: Sequence[float], least_step: float = 0) -> "Axis":
        """About five round ticks, with zero among them."""
        low, high = min([0, *values]), max([0, *values])
        rough = (high - low) / 5 or 1
        unit = 10.0 ** floor(log10(rough))
        step = max(least_step, next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough))
        first = floor(low / step)
        return cls([step * count for count in range(first, max(ceil(high / step), first + 1) + 1)])

    def share(self, value: float) -> float:
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


class Chart:
    def __init__(
        self, title: str, lines: Mapping[str, Series], unit: str = "", events: Mapping[str, float] = {}
    ) -> None:
        """`events` are marked along the x axis."""
        self.title, self.unit, self.events = title, unit, events
        self.lines = {name: _thinned([it for it in line if isfinite(it[1])]) for name, line in lines.items()}
        points = [point for line in self.lines.values() for point in line]
        self.x = Axis.spanning([*(x for x, _ in points), *events.values()], least_step=0 if unit else 1)
        self.y = Axis.spanning([y for _, y in points], least_step=all(y == round(y) for _, y in points))


def _thinned(line: Series) -> Series:
    """A long line becomes the means of its stretches."""
    size = ceil(len(line) / _MOST_POINTS) or 1
    stretches = (line[start : start + size] for start in range(0, len(line), size))
    return [(fmean(x for x, _ in stretch), fmean(y for _, y in stretch)) for stretch in stretches]


def progress_charts(summary: Summary) -> list[Chart]:
    if not summary.actions:
        return []
    found = {fault.id: fault.found_after for fault in summary.faults}
    return [
        Chart("States discovered", {"states": [(it.seconds, it.states) for it in summary.progress]}, " s", found),
        Chart("Total reward", {"reward": [(0, 0), *((it.seconds, it.reward) for it in summary.progress)]}, " s"),
    ]


def attached_charts(attachments: Mapping[str, bytes]) -> Iterator[Chart]:
    for title, content in _named("curves: ", attachments):
        try:
            curves = _CURVES.validate_json(content)
        except ValidationError:
            continue
        lines = {name: [(x, y) for x, y in enumerate(values, 1) if y is not None] for name, values in curves.items()}
        yield Chart(title, lines)


def attached_figures(attachments: Mapping[str, bytes]) -> dict[str, str]:
    return {title: data_url(content, "png") for title, content in _named("figure: ", attachments)}


def _named(prefix: str, attachments: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    return ((name.removeprefix(prefix), content) for name, content in attachments.items() if name.startswith(prefix))
