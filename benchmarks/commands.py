"""How long each command takes, on a usual input and on one ten times as large: `python -m benchmarks.commands`."""

import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from itertools import islice, product
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory

import typer

from benchmarks import ours
from benchmarks.processes import LOOPBACK_ONLY, ROOT
from benchmarks.report_size import write_run
from benchmarks.tables import table
from testar_rl.reports.export import FORMATS

REWARDS = ("Novelty", "CounterBased", "WidgetTreeBased", "ImageRecognitionBased")
STEPS = 20
_REPLAY = "import sys, testar_rl; assert not testar_rl.replay(sys.argv[1]).obstacle"


def seconds(folder: Path, *arguments: str | Path, **settings: object) -> float:
    started = time.perf_counter()
    ours.testar_rl(list(arguments), settings, folder / "log", {0})
    return time.perf_counter() - started


def per_step(output: Path, settings: Mapping[str, object]) -> float:
    summary = ours.run({"Sequences": 1, "SequenceLength": STEPS, "Seed": 1, **settings}, output)
    return float(summary["seconds"] / summary["actions"])


def write_site(folder: Path, controls: int) -> dict[str, str]:
    """Gives its settings, and writes them too. No two controls are alike, so none is folded into another."""
    words = list(map("".join, islice(product(ascii_lowercase, repeat=3), controls // 2)))
    page = "".join(f"<a href='?{it}'>{it}</a> <button onclick='out.value+=1'>{it}</button> " for it in words)
    (folder / "index.html").write_text(f"<output id=out></output><main>{page}</main>")
    settings = {
        "SUTConnectorValue": "http://127.0.0.1:{port}/",
        "ServerCommand": f"{sys.executable} -m http.server --directory {folder} --bind 127.0.0.1 {{port}}",
        "BrowserArguments": LOOPBACK_ONLY,
        "InputValues": ";".join(words),
    }
    (folder / "test.settings").write_text("".join(f"{key} = {value}\n" for key, value in settings.items()))
    return settings


def on_a_page(folder: Path, controls: int) -> Iterator[tuple[str, float]]:
    web, file = write_site(folder, controls), folder / "test.settings"
    yield "check", seconds(folder, "check", "--settings", file)
    yield "spy", seconds(folder, "spy", "--settings", file, "--to", folder / "spy.png")
    for name in REWARDS:
        yield f"run: a step with {name}", per_step(folder / name, web | {"RewardFunction": f"{name}RewardFunction"})
    recording = folder / REWARDS[0] / "sequences/0001.jsonl"
    yield f"replay of {STEPS} steps", seconds(folder, "replay", recording)
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", _REPLAY, recording], check=True)
    yield "testar_rl.replay of them", time.perf_counter() - started


def on_a_model(folder: Path, states: int) -> Iterator[tuple[str, float]]:
    run = folder / "run"
    write_run(run, states)
    yield "report", seconds(folder, "report", run)
    for name in FORMATS.paths:
        yield f"export {name}", seconds(folder, "export", run, "--to", folder / f"graph.{name}")
    yield "diff", seconds(folder, "diff", run, run)


def starts(folder: Path) -> Iterator[tuple[str, float]]:
    yield "--help", seconds(folder, "--help")
    write_site(folder, 2)
    examples = {"web": folder, "desktop": ROOT / "settings/desktop_gtk", "game": ROOT / "settings/grid_world"}
    for name, example in examples.items():
        arguments = ("run", "--settings", example / "test.settings", "--output", folder / name)
        yield f"A whole run of one step: {name}", seconds(folder, *arguments, Sequences=1, SequenceLength=1, Seed=1)


def main() -> None:
    """Time each command once, from its start to its end."""
    with TemporaryDirectory() as name:
        print(table(["Command", "Seconds"], [(what, f"{took:.2f}") for what, took in starts(Path(name))]))
    for measure, usual, unit in ((on_a_page, 200, "controls"), (on_a_model, 200, "states")):
        with TemporaryDirectory() as one, TemporaryDirectory() as other:
            pairs = zip(measure(Path(one), usual), measure(Path(other), 10 * usual), strict=True)
            rows = [(what, f"{small:.2f}", f"{large:.2f}") for (what, small), (_, large) in pairs]
        print(table(["Seconds", f"{usual} {unit}", f"{10 * usual:,} {unit}"], rows))


if __name__ == "__main__":
    typer.run(main)
