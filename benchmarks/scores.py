"""The exploration benchmark's tables and targets."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from benchmarks.apps import PLANTED, REAL_WEB
from benchmarks.apps.planted import UNPLANNED, planted_faults
from benchmarks.contenders import ABLATIONS, BOMBADIL, DEFAULT, RANDOM, Result
from benchmarks.tables import ratio, share, spread, table, verdict

LONG_RANDOM = "random-5x"
"""Our random, given five times as long."""


@dataclass
class Scores:
    runs: dict[tuple[str, str], dict[int, Result]]
    """By app and contender, then by seed. No entry is empty."""
    seconds: int
    ceilings: dict[str, tuple[int, int]]

    @property
    def apps(self) -> list[str]:
        return list(dict.fromkeys(app for app, _ in self.runs))

    @property
    def contenders(self) -> list[str]:
        return list(dict.fromkeys(contender for _, contender in self.runs))

    def counts(self, apps: Sequence[str], contender: str, by: float = math.inf) -> list[int]:
        """For each seed that ran on all these apps, their total of lines, statements or planted faults."""
        runs = [self.runs.get((app, contender), {}) for app in apps]
        seeds = sorted(set.intersection(*map(set, runs))) if runs else []
        return [sum(not unit.startswith(UNPLANNED) for run in runs for unit in run[seed].reached(by)) for seed in seeds]

    def report(self) -> str:
        planted = [app for app in self.apps if app in PLANTED]
        real = [app for app in self.apps if app not in PLANTED]
        parts = [f"Runs of {self.seconds} s. Medians over the seeds, with the lowest and the highest.\n"]
        if planted:
            parts += ["### Planted faults\n", self._fault_counts(planted), self._faults_one_by_one(planted)]
        if real:
            parts += ["### Coverage gained over the start page\n", self._coverage(real)]
        parts += ["### Actions\n", self._actions()]
        if targets := [*self._fault_targets(planted), *self._coverage_targets(real)]:
            parts += [
                "### Targets\n",
                table(["Target", "Measured", ""], [(*row, verdict(met)) for *row, met in targets]),
            ]
        if strays := sorted({(app, unit[:200]) for app in planted for unit in self._units(app) if UNPLANNED in unit}):
            parts += ["### Errors that nobody planted (not counted)\n", table(["App", "Error"], strays)]
        return "\n".join(parts)

    def _units(self, app: str) -> set[str]:
        return {unit for name in self.contenders for run in self._runs(app, name) for unit in run.gains}

    def _runs(self, app: str, contender: str) -> list[Result]:
        return list(self.runs.get((app, contender), {}).values())

    def _row(self, apps: Sequence[str]) -> list[str]:
        return [spread(self.counts(apps, contender)) for contender in self.contenders]

    def _fault_counts(self, apps: list[str]) -> str:
        rows = [[app, len(planted_faults(app)), *self._row([app])] for app in apps]
        return table(["App", "Planted", *self.contenders], [*rows, ["All", _planted(apps), *self._row(apps)]])

    def _faults_one_by_one(self, apps: list[str]) -> str:
        def found(app: str, name: str, contender: str) -> str:
            runs = self._runs(app, contender)
            moments = [run.gains[name] for run in runs if name in run.gains]
            return f"{len(moments)}/{len(runs)} at {median(moments):.0f} s" if moments else "missed" if runs else "-"

        rows = [
            [f"{app} `{name}`", fault.behind, len(fault.steps), *(found(app, name, who) for who in self.contenders)]
            for app in apps
            for name, fault in planted_faults(app).items()
        ]
        return table(["Fault", "Behind", "Steps", *self.contenders], rows)

    def _coverage(self, apps: list[str]) -> str:
        def of_ceiling(app: str) -> list[str]:
            (size, runs), ours = self.ceilings[app], self.counts([app], DEFAULT)
            return [f"{size:,} ({runs} runs)", f"{median(ours) / size:.0%}" if ours and size else "-"]

        rows = [[app, *self._row([app]), *of_ceiling(app)] for app in apps]
        return table(["App", *self.contenders, "Union", "Default's share"], rows)

    def _actions(self) -> str:
        rows = [
            [app, *(spread([run.actions for run in self._runs(app, who)]) for who in self.contenders)]
            for app in self.apps
        ]
        return table(["App", *self.contenders], rows)

    def _fault_targets(self, apps: list[str]) -> Iterator[tuple[str, str, bool]]:
        if not (counts := self.counts(apps, DEFAULT)):
            return
        ours, planted = median(counts), _planted(apps)
        yield "95% of the planted faults", share(ours, planted), ours >= 0.95 * planted
        if peer := self.counts(apps, BOMBADIL):
            yield "2x Bombadil's faults", f"{ours:g} against {median(peer):g}", ratio(ours, median(peer)) >= 2
        if random := self.counts(apps, RANDOM):
            early = median(self.counts(apps, DEFAULT, self.seconds / 5))
            yield (
                "Random's faults in a fifth of the time",
                f"{early:g} against {median(random):g}",
                early >= median(random),
            )

    def _coverage_targets(self, apps: list[str]) -> Iterator[tuple[str, str, bool]]:
        def lead(app: str, rival: str) -> float | None:
            ours, theirs = self.counts([app], DEFAULT), self.counts([app], rival)
            return ratio(median(ours), median(theirs)) if ours and theirs else None

        over_peer = {app: times for app in apps if app in REAL_WEB and (times := lead(app, BOMBADIL)) is not None}
        if over_peer:
            mean = math.prod(over_peer.values()) ** (1 / len(over_peer))
            each = ", ".join(f"{app} {times:.2f}x" for app, times in over_peer.items())
            yield "2x Bombadil's coverage (geometric mean)", f"{mean:.2f}x: {each}", mean >= 2
        for app in apps:
            rivals = [name for name in self.contenders if name not in (DEFAULT, LONG_RANDOM, *ABLATIONS)]
            if leads := [(times, name) for name in rivals if (times := lead(app, name)) is not None]:
                times, best = min(leads)
                yield f"Ahead of every contender on {app}", f"{times:.2f}x {best}", times > 1
            if (times := lead(app, LONG_RANDOM)) is not None:
                yield f"Random's coverage in a fifth of the time on {app}", f"{times:.2f}x", times >= 1


def _planted(apps: list[str]) -> int:
    return sum(len(planted_faults(app)) for app in apps)
