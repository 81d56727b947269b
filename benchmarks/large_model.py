"""Time and memory to open and export a large model: `python -m benchmarks.large_model`."""

import resource
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.synthetic import TRANSITIONS_PER_STATE, write_model
from benchmarks.tables import table, verdict
from testar_rl.model.store import ModelReader
from testar_rl.reports.export import FORMATS, export

SMALLER_BY = 4


def open_model(path: Path) -> None:
    with closing(ModelReader(path)) as reader:
        reader.load()


def _measured(work: Callable[..., object], *arguments: object) -> tuple[float, float]:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9


def apart(work: Callable[..., object], *arguments: object) -> tuple[float, float]:
    """Seconds, and the most memory in GB, in a process of its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_measured, work, *arguments).result()


def main(states: Annotated[int, typer.Option(min=SMALLER_BY)] = 100_000) -> None:
    """Open and export a made-up model with ten transitions to a state, and one of a quarter of its size."""
    sizes = (states // SMALLER_BY, states)
    with TemporaryDirectory() as name:
        folder = Path(name)
        models = [folder / f"{size}.db" for size in sizes]
        for model, size in zip(models, sizes, strict=True):
            apart(write_model, model, size)
        results = {"open": [apart(open_model, model) for model in models]}
        for each in FORMATS.paths:
            results[f"export {each}"] = [apart(export, model, folder / "export", each) for model in models]
    rows = [
        [task, f"{small:.1f} s", f"{large:.1f} s", f"{large / small:.1f}x", f"{memory:.2f} GB"]
        for task, ((small, _), (large, memory)) in results.items()
    ]
    print(table(["", *(f"{size:,} states" for size in sizes), f"Growth (linear is {SMALLER_BY}x)", "Memory"], rows))
    seconds, memory = results["open"][1]
    size_in_words = f"{states:,} states and {states * TRANSITIONS_PER_STATE:,} transitions"
    print(f"Opening {size_in_words} in under 10 s and 2 GB: {verdict(seconds < 10 and memory < 2)}")


if __name__ == "__main__":
    typer.run(main)
