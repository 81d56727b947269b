"""Small apps with planted faults. Each is a slip in one function, and has its name in the app's faults.toml."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

RESET_FILE = "reset"
"""An app restores its data when this file appears in its folder: `touch FOLDER/reset`."""
UNPLANNED = "unplanned: "
"""Starts the log entry of an error that nobody planted."""


@dataclass(frozen=True)
class PlantedFault:
    name: str
    behind: str
    """What hides it: a wizard, an order of operations, a combination, a boundary value or a deep menu."""
    what: str
    steps: list[dict[str, Any]]
    """The fewest that cause it from the start page. Filling and submitting one form is one step."""
    when_fixed: str
    """Text that the mended app shows after those steps."""


def planted_faults(app: str) -> dict[str, PlantedFault]:
    table = tomllib.loads((Path(__file__).parent / app / "faults.toml").read_text())
    return {name: PlantedFault(name, **fields) for name, fields in table.items()}
