"""The steps that random play is expected to need in DoorKey, worked out exactly from the game's own transitions.

Playing it out takes too long: the number is spread as widely as it is large, and can be hundreds of thousands.
"""

from typing import Any

import gymnasium
import numpy as np

GAME = "MiniGrid-DoorKey-8x8-v0"
_GOAL, _START = 0, 1


def expected_steps(layout: int) -> float:
    """Over as many episodes as it takes to reach the goal once."""
    game: Any = gymnasium.make(f"minigrid:{GAME}").unwrapped
    game.reset(seed=layout)
    table = _transitions(game)
    states, moves = table.shape
    chances, episode_length = np.eye(1, states, _START)[0], 0.0
    for _ in range(game.max_steps):
        episode_length += 1 - chances[_GOAL]
        chances = np.bincount(table.ravel(), np.repeat(chances, moves) / moves, states)
    return float(episode_length / chances[_GOAL])


def _transitions(game: Any) -> Any:
    """For each whole state of the game and each move, the number of the next state."""
    game.gen_obs = lambda: None  # most of a step's time
    cells, moves = game.grid.grid, range(game.action_space.n)
    key, door = (next(it for it in cells if it and it.type == kind) for kind in ("key", "door"))

    def read() -> tuple[Any, ...]:
        key_cell = None if game.carrying else cells.index(key)
        return tuple(game.agent_pos), game.agent_dir, key_cell, door.is_locked, door.is_open

    def following(state: tuple[Any, ...], move: int) -> int:
        if not game.carrying:
            cells[cells.index(key)] = None
        game.agent_pos, game.agent_dir, key_cell, door.is_locked, door.is_open = state
        game.carrying, game.step_count = key if key_cell is None else None, 0
        if key_cell is not None:
            cells[key_cell] = key
        if game.step(move)[1]:
            return _GOAL
        if (after := read()) not in numbers:
            numbers[after] = len(numbers) + 1
            found.append(after)
        return numbers[after]

    found, numbers = [read()], {read(): _START}
    return np.array([[_GOAL for _ in moves], *([following(state, move) for move in moves] for state in found)])
