"""Steps per second against a plain loop, start-up, and a huge table: `python -m benchmarks.desktop_speed`."""

import os
import shlex
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path
from statistics import median

import typer

from benchmarks import ours
from benchmarks.cache import CACHE
from benchmarks.options import Apps, Seconds, Seeds, chosen
from benchmarks.processes import ROOT, RunFailed
from benchmarks.results import emptied
from benchmarks.tables import ratio, spread, table, verdict
from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action
from testar_rl.core.widgets import Kind
from testar_rl.drivers.desktop.driver import DesktopDriver
from testar_rl.drivers.desktop.rig import Rig
from testar_rl.drivers.processes import Child

AIMS = {"galculator": 10, "mousepad": 6, "featherpad": 6}
SYSTEM_PYTHON = "/usr/bin/python3"
TABLES = {"GTK 3": ["gtk3_app.py"], "GTK 4": ["gtk4_app.py"], "Qt 5": ["qt_app.py", "5"], "Qt 6": ["qt_app.py", "6"]}
CONTENDERS: dict[str, dict[str, object]] = {
    "default": {},
    "random, no forms": {"ActionSelectionAlgorithm": "random", "FormFillingAction": "false"},
}


def our_rate(app: str, seconds: int, seed: int, more: dict[str, object]) -> float:
    settings = {"SUTConnector": "COMMAND_LINE", "SUTConnectorValue": app, "MaxTime": seconds}
    summary = ours.run(settings | {"Seed": seed} | more, emptied(CACHE / "desktop_speed" / app) / "run")
    return ratio(summary["actions"], summary["seconds"])


def plain_rate(app: str, seconds: int, seed: int) -> float:
    """On our own private screen and in our sandbox. The app is started again whenever it ends."""
    libraries = emptied(CACHE / "desktop_speed" / "libraries")
    for name in ("pyautogui", "Xlib"):
        spec = find_spec(name)
        assert spec and spec.origin
        (libraries / name).symlink_to(Path(spec.origin).parent)
    with ExitStack() as stack:
        rig = Rig(Settings(sut_connector_value=app), stack)
        env = {**os.environ, **rig.desktop.variables, "PYTHONPATH": str(libraries), "PYTHONDONTWRITEBYTECODE": "1"}
        loop = Child([SYSTEM_PYTHON, str(Path(__file__).with_name("desktop_plain_loop.py")), str(seed)], env=env)
        stack.callback(loop.stop)
        while loop.poll() is None and "ready" not in loop.last_output():
            time.sleep(0.01)
        deadline = time.monotonic() + seconds
        rig.app.start()
        while loop.poll() is None and time.monotonic() < deadline:
            if rig.app.status() is not None:
                rig.app.start()
            time.sleep(0.05)
        if loop.poll() is not None:
            raise RunFailed(f"The plain loop failed:\n{loop.last_output()}")
        return loop.read().splitlines().count(b"step") / seconds


def start_up(app: str) -> float:
    """Seconds from the command until the run has read the app's first screen, and so writes its first summary."""
    output = emptied(CACHE / "desktop_speed" / "start") / "run"
    started = time.perf_counter()
    with ThreadPoolExecutor() as threads:
        run = threads.submit(ours.run, {"SUTConnectorValue": app, "MaxTime": 0.5}, output)
        while not (output / "summary.json").exists() and not run.done():
            time.sleep(0.005)
        seconds = time.perf_counter() - started
        run.result()
    return seconds


def table_snapshots(command: list[str]) -> list[float]:
    """Milliseconds for each of 15 observations with the table in view, the wait for a still screen included."""
    driver = DesktopDriver(Settings(sut_connector_value=shlex.join(command)))
    with ExitStack() as stack:
        stack.callback(driver.close)
        driver.open()
        driver.begin()
        driver.execute(Action(Kind.CLICK, next(it for it in driver.observe().widgets if it.name == "Stock")))
        times = []
        for _ in range(15):
            started = time.perf_counter()
            driver.settle()
            if not any(widget.name == "Item 9" for widget in driver.observe().widgets):
                raise RunFailed(f"{command} shows no table")
            times.append((time.perf_counter() - started) * 1000)
        return times


def main(
    apps: Apps = "galculator,mousepad,featherpad", seeds: Seeds = 3, seconds: Seconds = 20, tables: bool = True
) -> None:
    """Compare steps per second. The contenders take turns, so that a change in load hits all alike."""
    rows, starts = [], []
    for app in chosen(apps, AIMS):
        rates: dict[str, list[float]] = {name: [] for name in (*CONTENDERS, "plain")}
        for seed in range(1, seeds + 1):
            for name, more in CONTENDERS.items():
                rates[name].append(our_rate(app, seconds, seed, more))
            rates["plain"].append(plain_rate(app, seconds, seed))
        rate = median(rates["default"])
        times = ratio(rate, median(rates["plain"]))
        aim = f"{AIMS[app]}: {verdict(rate >= AIMS[app])}"
        rows.append([app, *(spread(it, 1) for it in rates.values()), f"{times:.1f}x", verdict(times >= 2), aim])
        durations = [start_up(app) for _ in range(seeds)]
        starts.append([app, spread(durations, 2), verdict(median(durations) < 1.5)])
    print(f"Steps per second in {seeds} runs of {seconds} s, restarts included. A whole form is one step of ours.\n")
    print(table(["App", *CONTENDERS, "plain loop", "Default over plain", "Target of 2x", "Aim"], rows), end="\n\n")
    print(table(["App", "Seconds to start", "Under 1.5 s"], starts), end="\n\n")
    if tables:
        folder = ROOT / "tests" / "apps"
        commands = {name: [SYSTEM_PYTHON, str(folder / file), *more] for name, (file, *more) in TABLES.items()}
        commands["Swing"] = ["java", str(folder / "SwingApp.java")]
        snapshots = {name: table_snapshots(command) for name, command in commands.items()}
        lines = [[name, spread(times), verdict(median(times) < 150)] for name, times in snapshots.items()]
        print(table(["Toolkit", "Milliseconds per snapshot with 2,000 rows", "Under 150 ms"], lines))


if __name__ == "__main__":
    typer.run(main)
