"""The explorer and the speed of the loop on games: `python -m benchmarks.games doorkey|speed`."""

import json
import signal
import subprocess
import sys
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from unittest.mock import patch

import typer

from benchmarks.random_doorkey import GAME, expected_steps
from testar_rl.core.actions import Action, Effects
from testar_rl.drivers.games.driver import GameDriver
from testar_rl.drivers.games.grid.level import SHIPPED
from testar_rl.engine import setup
from testar_rl.engine.run import Run

GRID_WORLD = Path(__file__).parent.parent / "settings" / "grid_world" / "test.settings"
DOOR_KEY = ["SUTConnector=GYMNASIUM", f"SUTConnectorValue={GAME}", "MaxTime=3600"]

app = typer.Typer(add_completion=False)


def steps_to_goal(overrides: list[str]) -> int:
    """The steps of all episodes up to the game's first reward, which it gives only at the goal behind the door."""
    rewards: list[float | None] = []
    execute = GameDriver.execute

    def watched(driver: GameDriver, action: Action) -> Effects:
        effects = execute(driver, action)
        rewards.append(effects.reward)
        if effects.reward:
            signal.raise_signal(signal.SIGINT)
        return effects

    with TemporaryDirectory() as folder, patch.object(GameDriver, "execute", watched):
        Run(setup.load(None, [*DOOR_KEY, *overrides]), Path(folder), []).perform()
    if not rewards[-1]:
        raise RuntimeError(f"No goal in {len(rewards)} steps.")
    return len(rewards)


@app.command()
def doorkey(seeds: int = 5, layouts: int = 4) -> None:
    """Steps until the goal of MiniGrid DoorKey 8x8 is first reached, on each of the first few layouts."""
    print("| GameSeed | Default, each seed | Default, mean | Random, expected | Share |\n|---|---|---|---|---|")
    for layout in range(layouts):
        steps = [steps_to_goal([f"GameSeed={layout}", f"Seed={seed}"]) for seed in range(1, seeds + 1)]
        each, mean, random = " ".join(map(str, steps)), fmean(steps), expected_steps(layout)
        print(f"| {layout} | {each} | {mean:.0f} | {random:.0f} | {mean / random:.3f} |", flush=True)


@app.command()
def speed(seconds: float = 10) -> None:
    """Steps a second of tabular Q-learning through the command line, with every episode recorded."""
    print("| Map | Steps a second | Steps an episode |\n|---|---|---|")
    for name in SHIPPED:
        with TemporaryDirectory() as folder:
            command = [sys.executable, "-m", "testar_rl", "run", "--settings", str(GRID_WORLD), "--output", folder]
            given = [f"GameArguments=map={name}", "Sequences=", f"MaxTime={seconds}", "Seed=1"]
            subprocess.run([*command, *(f"--set={it}" for it in given)], check=True, stdout=subprocess.DEVNULL)
            summary = json.loads(Path(folder, "summary.json").read_bytes())
        actions = summary["actions"]
        print(
            f"| {name} | {actions / summary['seconds']:.0f} | {actions / len(summary['sequences']):.0f} |", flush=True
        )


if __name__ == "__main__":
    app()
