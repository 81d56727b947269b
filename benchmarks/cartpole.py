"""How soon `settings/cartpole_dqn` learns CartPole from pixels: `python -m benchmarks.cartpole`."""

import signal
import time
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from testar_rl.core.events import Event, SequenceFinished, SequenceStarted, StepTaken
from testar_rl.engine import setup
from testar_rl.engine.run import Run

EXAMPLE = Path(__file__).parent.parent / "settings" / "cartpole_dqn" / "test.settings"
WINDOW, GOAL = 100, 200


class Watch:
    """Stops the run when the mean reward of 100 whole episodes has reached the goal."""

    def __init__(self, verbose: bool) -> None:
        self.rewards: list[float] = []
        self.solved = False
        self._verbose = verbose

    def __call__(self, event: Event) -> None:
        if self.solved:
            return
        if isinstance(event, SequenceStarted):
            self.rewards.append(0)
        elif isinstance(event, StepTaken):
            self.rewards[-1] += event.reward
        elif isinstance(event, SequenceFinished):
            if self._verbose and len(self.rewards) % 10 == 0:
                print(f"  {len(self.rewards)}: {fmean(self.rewards[-10:]):.0f}", end="", flush=True)
            if len(self.rewards) >= WINDOW and fmean(self.rewards[-WINDOW:]) >= GOAL:
                self.solved = True
                signal.raise_signal(signal.SIGINT)


def main(
    seeds: int = 5,
    first_seed: int = 1,
    episodes: int = 230,
    overrides: Annotated[list[str] | None, typer.Option("--set")] = None,
    verbose: Annotated[bool, typer.Option(help="Show the mean of every ten episodes.")] = False,
) -> None:
    print("| Seed | Episodes to a mean of 200 | Steps | Seconds | CPU seconds |\n|---|---|---|---|---|")
    needed = []
    for seed in range(first_seed, first_seed + seeds):
        watch, started, cpu_started = Watch(verbose), time.monotonic(), time.process_time()
        with TemporaryDirectory() as folder:
            settings = setup.load(EXAMPLE, [f"Seed={seed}", f"Sequences={episodes}", *(overrides or ())])
            Run(settings, Path(folder), [watch]).perform()
        seconds, cpu = time.monotonic() - started, time.process_time() - cpu_started
        result = len(watch.rewards) if watch.solved else f"not in {len(watch.rewards)}"
        needed.append(len(watch.rewards) if watch.solved else float("inf"))
        print(f"| {seed} | {result} | {sum(watch.rewards):.0f} | {seconds:.0f} | {cpu:.0f} |", flush=True)
    print(f"\nMedian {median(needed):g} episodes, worst {max(needed):g}.")


if __name__ == "__main__":
    typer.run(main)
