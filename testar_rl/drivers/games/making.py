"""From the settings to an environment."""

import os
import sys
from contextlib import chdir
from enum import EnumType
from typing import Any

import gymnasium

from testar_rl.config.schema import Settings
from testar_rl.core.errors import AppUnavailable, SetupError
from testar_rl.core.text import shorten

Game = gymnasium.Env[Any, Any]

_PACKAGES = {
    "testar_rl/": "testar_rl.drivers.games.grid",
    "MiniGrid-": "minigrid",
    "BabyAI-": "minigrid",
    "ALE/": "ale_py",
}
"""The modules that register these ids when they are imported."""
_MOST_MOVES = 10_000


def make_game(settings: Settings) -> Game:
    name = settings.sut_connector_value
    module = next((f"{module}:" for prefix, module in _PACKAGES.items() if name.startswith(prefix)), "")
    if ":" in name and (folder := str(settings.folder_of("sut_connector_value"))) not in sys.path:
        sys.path.append(folder)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    if not settings.headed:  # or pygame looks for a display and a sound card
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
        os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    arguments = {"disable_env_checker": True, **settings.game_arguments}
    try:
        with chdir(settings.folder_of("game_arguments")):
            game = gymnasium.make(module + name, **arguments)
            modes = game.metadata.get("render_modes", ())
            mode = "human" if settings.headed and "human" in modes else "rgb_array"
            if mode in modes and not game.render_mode:
                game.close()
                game = gymnasium.make(module + name, **{**arguments, "render_mode": mode})
    except SetupError:
        raise
    except Exception as error:
        raise AppUnavailable(f"Cannot make the game {name}: {type(error).__name__}: {error}") from None
    space = game.action_space
    if not isinstance(space, gymnasium.spaces.Discrete) or space.n > _MOST_MOVES:
        game.close()
        raise SetupError(
            f"The actions of {name} are {shorten(str(space))}. Only a Discrete action space of up to "
            f"{_MOST_MOVES} moves can be played; a gymnasium.ActionWrapper can turn another kind into one."
        )
    return game


def moves_of(game: Game) -> dict[str, int]:
    """Each move's number, by the game's own name for it if it has one in the manner of Atari or of MiniGrid."""
    assert isinstance(game.action_space, gymnasium.spaces.Discrete)
    numbers = range(game.action_space.start, game.action_space.start + game.action_space.n)
    names: list[str] = []
    if meanings := getattr(game.unwrapped, "get_action_meanings", None):
        names = list(map(str, meanings()))
    elif isinstance(actions := getattr(game.unwrapped, "actions", None), EnumType):
        names = list(actions.__members__)
    if not len(set(names)) == len(names) == len(numbers) or game.action_space != game.unwrapped.action_space:
        names = [f"action {number}" for number in numbers]
    return dict(zip(names, numbers, strict=True))
