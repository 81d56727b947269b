"""Whether a long run keeps its speed and its size: `python -m benchmarks.soak`."""

import json
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import Annotated, NamedTuple

import psutil
import typer

from benchmarks import ours
from benchmarks.cache import CACHE
from benchmarks.options import Seconds
from benchmarks.processes import RunFailed, started
from benchmarks.results import emptied
from benchmarks.tables import ratio, table, verdict

_PARTS = 6


class Sample(NamedTuple):
    seconds: float
    actions: int
    states: int
    own_cpu: float
    own_memory: float
    all_memory: float


class Part(NamedTuple):
    actions: int
    states: int
    own_milliseconds: float
    wall_milliseconds: float
    own_memory: float
    all_memory: float

    @classmethod
    def of(cls, samples: list[Sample]) -> "Part":
        first, last = samples[0], samples[-1]
        actions = last.actions - first.actions
        times = (1000 * ratio(spent, actions) for spent in (last.own_cpu - first.own_cpu, last.seconds - first.seconds))
        memory = median(it.own_memory for it in samples), median(it.all_memory for it in samples)
        return cls(actions, last.states, *times, *memory)  # type: ignore[call-arg]


def watch(run: "subprocess.Popen[str]", summary: Path, pause: float) -> list[Sample]:
    samples, process = [], psutil.Process(run.pid)
    while run.poll() is None:
        with suppress(FileNotFoundError, psutil.Error):
            so_far, cpu = json.loads(summary.read_text()), sum(process.cpu_times()[:2])
            memory = [it.memory_full_info().pss / 1e6 for it in (process, *process.children(recursive=True))]
            if so_far["actions"] and not so_far["finished"]:
                samples.append(
                    Sample(so_far["seconds"], so_far["actions"], so_far["states"], cpu, memory[0], sum(memory))
                )
        time.sleep(pause)
    return samples


def main(
    app: Annotated[str, typer.Option(help="A real web or desktop app.")] = "trac", seconds: Seconds = 1800
) -> None:
    """Explore one app for long, and compare each sixth of the run."""
    folder = emptied(CACHE / "soak" / app)
    with ours.fresh_copy(app, folder / "app", "--plain") as target, (folder / "run.log").open("w") as log:
        settings = {**target, "MaxTime": seconds, "ShrinkTime": 0, "Seed": 1}
        sets = [word for key, value in settings.items() for word in ("--set", f"{key}={value}")]
        command = [sys.executable, "-m", "testar_rl", "run", "--output", str(folder / "output"), *sets]
        with started(command, stdout=log, stderr=subprocess.STDOUT) as run:
            samples = watch(run, folder / "output" / "summary.json", min(seconds / 100, 3))
    if not samples or samples[-1].seconds < 0.9 * seconds:
        raise RunFailed(f"The run ended early:\n{(folder / 'run.log').read_text()[-2000:]}")

    size = len(samples) // _PARTS
    parts = [Part.of(samples[number * size :][: size + 1]) for number in range(_PARTS)]
    header = ["Sixth", "Actions", "States", "Our CPU per step, ms", "Wall per step, ms", "Our MB", "MB with children"]
    print(f"{seconds} s on {app}. Memory is the median proportional set size.\n")
    print(
        table(
            header,
            ([number, *(f"{it:,.1f}".removesuffix(".0") for it in part)] for number, part in enumerate(parts, 1)),
        )
    )
    slowdown = ratio(parts[-1].own_milliseconds, parts[0].own_milliseconds)
    growth = ratio(parts[-1].all_memory, parts[3].all_memory)
    print(f"Our time per step, last over first: {slowdown:.2f}x. Target of 1.10x: {verdict(slowdown <= 1.1)}.")
    print(f"Memory, last over fourth: {growth:.2f}x. Level, taken as within 1.05x: {verdict(growth <= 1.05)}.")


if __name__ == "__main__":
    typer.run(main)
