"""The apps under test. The module of a web app has one entry point, `create(copy)`, which returns a WSGI app."""

from dataclasses import dataclass
from pathlib import Path

from benchmarks.gains import GainLog

REAL_WEB = ("trac", "django", "tiddlywiki", "jsoneditor")
DESKTOP = ("zim", "meld")
PLANTED = ("shop", "staff", "board", "ledger")


@dataclass(frozen=True)
class Copy:
    """One running copy of an app."""

    folder: Path
    """For its data and its log."""
    log: GainLog
    measured: bool = True
    """Whether it is instrumented."""
    fixed: bool = False
    """Whether its planted faults are mended."""
