"""Finished runs, kept so that a long benchmark can be done in pieces."""

import gzip
import json
import shutil
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from benchmarks.cache import CACHE
from benchmarks.contenders import Result, measure
from benchmarks.start_page import start_page_units

RESULTS = CACHE / "results"


@dataclass(frozen=True)
class Trial:
    label: str
    app: str
    contender: str
    settings: dict[str, str]
    seconds: int
    seed: int

    @property
    def folder(self) -> Path:
        """Holds the result beside the tool's own output and logs."""
        return RESULTS / self.label / self.app / f"{self.contender}-{self.seconds}s-{self.seed}"

    def stored(self) -> Result | None:
        """None if it has not been run, or only with other settings."""
        path = self.folder / "result.json.gz"
        if not path.exists():
            return None
        settings, result = _read(path)
        return result if settings == self.settings else None

    def perform(self) -> Result:
        before = start_page_units(self.app)
        result = measure(self.app, self.contender, self.settings, self.seconds, self.seed, emptied(self.folder))
        result = replace(result, gains={unit: moment for unit, moment in result.gains.items() if unit not in before})
        draft = self.folder / "result.part"
        draft.write_bytes(gzip.compress(json.dumps([self.settings, asdict(result)]).encode()))
        draft.rename(self.folder / "result.json.gz")
        for bulky in self.folder.glob("bombadil-*/screenshots"):
            shutil.rmtree(bulky)
        return result


def ceiling(app: str) -> tuple[int, int]:
    """The size of the union of every stored run on an app, whatever its label, and the number of those runs."""
    runs = [_read(path)[1] for path in RESULTS.glob(f"*/{app}/*/result.json.gz")]
    return len({unit for run in runs for unit in run.gains}), len(runs)


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def _read(path: Path) -> tuple[dict[str, str], Result]:
    settings, fields = json.loads(gzip.decompress(path.read_bytes()))
    return settings, Result(**fields)
