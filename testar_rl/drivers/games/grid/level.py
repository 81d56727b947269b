"""A map, and its plain text format."""

import re
from dataclasses import dataclass
from pathlib import Path
from string import ascii_lowercase

from testar_rl.core.errors import SetupError
from testar_rl.core.registry import did_you_mean

Cell = tuple[int, int]

WALL, FLOOR, START, GOAL, PIT = "#.SGX"
BUTTONS, DOORS = "123456789", ascii_lowercase
LONGEST_SIDE = 64
LARGEST_FILE = 100_000
SHIPPED = {path.stem: path for path in sorted(Path(__file__).with_name("maps").glob("*.txt"))}
_WIRING = re.compile(r"([1-9])\s+toggles((?:\s+[a-z])+)")


@dataclass(frozen=True)
class Level:
    rows: tuple[str, ...]
    wiring: dict[str, frozenset[str]]
    """The doors that each button toggles."""

    def __getitem__(self, cell: Cell) -> str:
        """Beyond the edge there is wall."""
        x, y = cell
        return self.rows[y][x] if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[0]) else WALL

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows[0]), len(self.rows)

    def cells(self, signs: str) -> list[Cell]:
        """Those that hold any of these signs, in the signs' order."""
        cells = [(x, y) for y, row in enumerate(self.rows) for x, sign in enumerate(row) if sign in signs]
        return sorted(cells, key=lambda cell: signs.index(self[cell]))


def read_level(name: str) -> Level:
    """A shipped map by its name, or else a file."""
    path = SHIPPED.get(name, Path(name))
    if not path.is_file():
        raise SetupError(
            f"There is no map {path.absolute()}.{did_you_mean(name, SHIPPED)} Shipped: {', '.join(SHIPPED)}."
        )
    if path.stat().st_size > LARGEST_FILE:
        raise SetupError(f"{path} is larger than the limit for a map, {LARGEST_FILE // 1000} kB.")
    return parse_level(path.read_text(encoding="utf-8-sig", errors="replace"), str(path))


def parse_level(text: str, source: str = "map") -> Level:
    rows: list[str] = []
    wires: dict[int, tuple[str, list[str]]] = {}
    for number, whole_line in enumerate(text.splitlines(), 1):
        line = whole_line.partition(";")[0].strip()
        if wire := _WIRING.fullmatch(line):
            wires[number] = wire[1], wire[2].split()
        elif line:
            if problem := _row_problem(line, rows):
                raise SetupError(f"{source}:{number}: {problem}")
            rows.append(line)
    signs = "".join(rows)
    if signs.count(START) != 1 or GOAL not in signs:
        raise SetupError(f"{source}: A map needs one start, {START}, and at least one goal, {GOAL}.")
    if twice := next((sign for sign in BUTTONS + DOORS if signs.count(sign) > 1), None):
        raise SetupError(f"{source}: {twice} is on the map more than once. Each button and door needs its own sign.")
    wiring = {button: frozenset[str]() for button in BUTTONS if button in signs}
    for number, (button, doors) in wires.items():
        if missing := next((sign for sign in (button, *doors) if sign not in signs), None):
            raise SetupError(f"{source}:{number}: There is no {missing} on the map.")
        wiring[button] |= set(doors)
    return Level(tuple(rows), wiring)


def _row_problem(row: str, earlier: list[str]) -> str:
    if strange := next((sign for sign in row if sign not in WALL + FLOOR + START + GOAL + PIT + BUTTONS + DOORS), None):
        return (
            f"{strange!r} is not a sign of a map. A row holds # . S G X, buttons 1-9 and doors a-z; "
            'wiring is written as "1 toggles a b".'
        )
    if earlier and len(row) != len(earlier[0]):
        return f"This row has {len(row)} cells, and the first has {len(earlier[0])}."
    if max(len(row), len(earlier) + 1) > LONGEST_SIDE:
        return f"A map may have up to {LONGEST_SIDE} rows and columns."
    return ""
