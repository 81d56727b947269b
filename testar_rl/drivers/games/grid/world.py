"""The rules of the grid world."""

from collections.abc import Callable
from typing import Any, NamedTuple

import gymnasium
import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from testar_rl.drivers.games.grid.drawing import Painter
from testar_rl.drivers.games.grid.level import BUTTONS, DOORS, GOAL, PIT, START, WALL, Cell, read_level

Sight = NDArray[np.int64]

MOVES = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0), "stay": (0, 0)}
PRESS = "press"
STEP_REWARD = -1.0
END_REWARDS = {GOAL: 50.0, PIT: -50.0}


class Situation(NamedTuple):
    cell: Cell
    open_doors: frozenset[str] = frozenset()


class GridWorld(gymnasium.Env[Sight, int]):
    """The agent sees its x and y, and on a map with doors also which of them are open."""

    metadata: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 8}  # noqa: RUF012

    def __init__(self, map: str = "pits", render_mode: str | None = None) -> None:
        self.level = level = read_level(str(map))
        self.render_mode = render_mode
        self._doors = [level[cell] for cell in level.cells(DOORS)]
        self._moves = [*MOVES, PRESS] if level.wiring else list(MOVES)
        self._start = self._now = Situation(level.cells(START)[0])
        self._painter = Painter(level)
        self._entities = {cell: (level[cell], self._painter.bounds(cell)) for cell in level.cells(BUTTONS + DOORS)}
        self.action_space = gymnasium.spaces.Discrete(len(self._moves))  # type: ignore[assignment]
        self.observation_space = gymnasium.spaces.MultiDiscrete([*level.size, *(2 for _ in self._doors)])

    def get_action_meanings(self) -> list[str]:
        return self._moves

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Sight, dict[str, Any]]:
        super().reset(seed=seed)
        self._now = self._start
        return self._sight(self._now), self._info()

    def step(self, action: int) -> tuple[Sight, float, bool, bool, dict[str, Any]]:
        self._now = self._after(self._now, self._moves[action])
        sign = self.level[self._now.cell]
        return self._sight(self._now), STEP_REWARD + END_REWARDS.get(sign, 0), sign in END_REWARDS, False, self._info()

    def render(self) -> Any:
        return np.array(self._painter.scene(*self._now)) if self.render_mode else None

    def draw_values(self, values_at: Callable[[Sight], dict[int, float]]) -> Image:
        """The greedy path, over each cell's best value with the doors as they are when the path last gets there."""
        path = [self._start]
        while self.level[path[-1].cell] not in END_REWARDS and (values := values_at(self._sight(path[-1]))):
            following = self._after(path[-1], self._moves[max(values, key=values.__getitem__)])
            if following in path:
                break
            path.append(following)
        best: dict[Cell, float] = {}
        everywhere = list(np.ndindex(self.level.size))
        for cell, doors in [*((cell, it.open_doors) for it in path[::-1] for cell in everywhere), *path]:
            if values := values_at(self._sight(Situation(cell, doors))):
                best[cell] = max(values.values())
        return self._painter.values(best, [it.cell for it in path], path[-1].open_doors)

    def _after(self, now: Situation, move: str) -> Situation:
        if move == PRESS:
            return Situation(now.cell, now.open_doors ^ self.level.wiring.get(self.level[now.cell], set()))
        cell = now.cell[0] + MOVES[move][0], now.cell[1] + MOVES[move][1]
        sign = self.level[cell]
        return (
            now if sign == WALL or (sign in DOORS and sign not in now.open_doors) else Situation(cell, now.open_doors)
        )

    def _sight(self, now: Situation) -> Sight:
        return np.array([*now.cell, *map(now.open_doors.__contains__, self._doors)], np.int64)

    def _info(self) -> dict[str, Any]:
        entities = []
        for cell, (name, bounds) in self._entities.items():
            entity: dict[str, Any] = {"role": "door" if name in DOORS else "button", "name": name, "bounds": bounds}
            if name in DOORS:
                entity["checked"] = name in self._now.open_doors
            elif cell == self._now.cell:
                entity["move"] = PRESS
            entities.append(entity)
        return {"entities": entities}
