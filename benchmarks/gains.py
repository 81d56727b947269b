"""The app's own log of what was reached and when: lines, statements or planted faults.

Desktop apps load a copy of this file with the system's Python, so it imports nothing else from this project.
"""

import atexit
import json
import threading
import time
from collections.abc import Iterable
from pathlib import Path

FILE_NAME = "gains.jsonl"
START = "start"
"""Logged at a web app's first request or a desktop app's launch. The clock of a run starts here."""
SAMPLE_SECONDS = 0.1


class GainLog:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._seen: set[str] = set()
        self._lock = threading.Lock()

    def add(self, units: Iterable[str]) -> None:
        with self._lock:
            if new := set(units) - self._seen:
                self._seen |= new
                with self._path.open("a") as file:
                    file.write(json.dumps([time.time(), sorted(new)]) + "\n")


def read_gains(folder: Path) -> dict[str, float]:
    """Each unit with the seconds from the start until it was first reached, negative for the app's own start-up."""
    path = folder / FILE_NAME
    first: dict[str, float] = {}
    for line in path.read_text().splitlines() if path.exists() else ():
        try:
            moment, units = json.loads(line)
        except ValueError:  # The app was killed as it wrote.
            continue
        for unit in units:
            first.setdefault(unit, moment)
    start = first.pop(START, None)
    return {} if start is None else {unit: round(moment - start, 2) for unit, moment in first.items()}


def log_python_lines(package: Path, log: GainLog) -> None:
    """From now on, logs each line of a package as coverage.py first sees it run."""
    import coverage

    measure = coverage.Coverage(data_file=None, config_file=False, include=[f"{package}/*"])
    measure.start()
    # The public get_data() goes through SQLite and drops lines that other threads run meanwhile.
    lines_by_file = measure._collector.data  # type: ignore[union-attr]
    sizes: dict[str, int] = {}

    def sample() -> None:
        for file, lines in lines_by_file.copy().items():
            if len(lines) != sizes.get(file, 0) and file.endswith(".py"):
                snapshot = lines.copy()
                sizes[file] = len(snapshot)
                name = Path(file).relative_to(package)
                log.add(f"{name}:{line}" for line in snapshot)

    def keep_sampling() -> None:
        while True:
            time.sleep(SAMPLE_SECONDS)
            sample()

    threading.Thread(target=keep_sampling, daemon=True).start()
    atexit.register(sample)
