"""A game in progress, and the oracles on what it answers."""

import random
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from itertools import compress
from math import isfinite
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action
from testar_rl.core.errors import SetupError
from testar_rl.core.faults import Fault
from testar_rl.core.observation import Observation
from testar_rl.core.text import shorten
from testar_rl.core.widgets import NOWHERE, Kind, Rect, Widget
from testar_rl.drivers.games.guard import GameFault, Guard
from testar_rl.drivers.games.identity import identify, is_within
from testar_rl.drivers.games.making import make_game, moves_of

Pixels = NDArray[np.uint8]
_MOST_REMEMBERED = 100_000


@dataclass(slots=True)
class Answer:
    """The `handle` of a game's first widget, for protocols to read."""

    observation: Any
    info: Mapping[str, Any]
    reward: float | None = None
    terminated: bool = False
    truncated: bool = False

    @property
    def entities(self) -> list[dict[str, Any]]:
        """Another game may use the key for something else."""
        listed = self.info.get("entities")
        return [it for it in listed if isinstance(it, dict)] if isinstance(listed, list | tuple) else []


_NO_ANSWER = Answer(None, {})


class Play:
    def __init__(self, settings: Settings) -> None:
        self.faults: list[Fault] = []
        self._settings = settings
        self._game = make_game(settings)
        self._space = self._game.observation_space
        self._draws = self._game.render_mode == "rgb_array"
        self.has_window = self._game.render_mode == "human"
        self._moves = moves_of(self._game)
        self._guard = Guard(settings.time_to_freeze)
        self._commands = {move: Action(Kind.MOVE, value=move) for move in self._moves}
        self._answer = _NO_ANSWER
        self._aims: dict[str | None, tuple[int, str]] = {}
        """For each move that operates an entity now, the index and name of its widget."""
        self._identity: str | None = None
        """None when the game has failed."""
        self._failed = False
        self._pixels: Pixels | None = None
        self._identities: dict[Hashable, str] = {}
        self._drawn: set[int] = set()

    def reset(self, seed: int) -> None:
        if self._failed:  # whatever state that left it in must not carry over
            self._close_game()
            self._game, self._failed = make_game(self._settings), False
        random.seed(seed)  # for a game that uses the global generators
        np.random.seed(seed % 2**32)
        self._advance(self._reset, seed)

    def step(self, move: str) -> float | None:
        self._advance(self._step, self._moves[move])
        return self._answer.reward

    def allows(self, move: str | None, target: Widget | None) -> bool:
        answer = self._answer
        if self._identity is None or answer.terminated or answer.truncated or move not in self._legal_moves():
            return False
        return (target and target.name) == (self._aims[move][1] if move in self._aims else None)

    def observe(self) -> Observation:
        answer, identity = self._answer, self._identity
        if identity is None:
            return Observation(list, bytes, ended=True)
        seen = Observation(
            partial(_widgets, self._settings.sut_connector_value, identity, answer),
            self._screenshot,
            title=identity[:60],
            commands=[*self._legal_moves().values()],
            ended=answer.terminated,
            cut_short=answer.truncated,
            identity=f"{identity} (over)" if answer.terminated else identity,
            read_pixels=self._read_pixels,
        )
        if aims := self._aims:
            seen.commands = [
                Action(Kind.MOVE, seen.widgets[aims[it.value][0]], it.value) if it.value in aims else it
                for it in seen.commands
            ]
        return seen

    def figures(self, values: Mapping[str, Mapping[str, float]]) -> dict[str, bytes]:
        draw = getattr(self._game.unwrapped, "draw_values", None)
        if not draw or not any(values.values()) or self._space != self._game.unwrapped.observation_space:
            return {}

        def values_at(observation: Any) -> dict[int, float]:
            labelled = values.get(self._identify(observation), {}).items()
            return {
                n: q for move, n in self._moves.items() for label, q in labelled if f"{label} ".startswith(f"{move} ")
            }

        return {"Learned values and path": _encoded(draw(values_at), "PNG")}

    def close(self) -> None:
        self._close_game()
        self._guard.close()

    def _close_game(self) -> None:
        with suppress(GameFault):
            self._guard.call(self._game.close)

    def _legal_moves(self) -> dict[str, Action]:
        mask = self._answer.info.get("action_mask")
        return self._commands if mask is None else dict(compress(self._commands.items(), mask))

    def _reset(self, seed: int) -> Answer:
        return Answer(*self._game.reset(seed=seed))

    def _step(self, number: int) -> Answer:
        observation, reward, terminated, truncated, info = self._game.step(number)
        if not isfinite(reward := float(reward)):
            raise GameFault(Fault(f"The reward is {reward}", cause="reward"))
        return Answer(observation, info, reward, bool(terminated), bool(truncated))

    def _advance(self, ask: Callable[[int], Answer], argument: int) -> None:
        self._answer, self._identity, self._pixels = _NO_ANSWER, None, None
        self._guarded(self._take, ask, argument)

    def _take(self, ask: Callable[[int], Answer], argument: int) -> None:
        self._answer = answer = ask(argument)
        self._aims = {}
        for index, entity in enumerate(answer.entities, 1):
            if "move" in entity:
                self._aims[entity["move"]] = index, str(entity.get("name", ""))
        identity = self._identify(answer.observation)
        if self._draws and hash(identity) not in self._drawn:  # now, so that a failure is blamed on the right step
            self._render()
            self._drawn.add(hash(identity))
        self._identity = identity

    def _guarded(self, function: Callable[..., None], *arguments: Any) -> None:
        try:
            self._guard.call(function, *arguments)
        except GameFault as failure:
            self.faults.append(failure.fault)
            self._failed = True

    def _identify(self, observation: Any) -> str:
        key = _key(observation)
        if (identity := self._identities.get(key)) is None:
            if not is_within(observation, self._space):
                shown, space = (" ".join(str(it).split()) for it in (observation, self._space))
                message = f"The observation {shorten(shown)} is outside its space, {shorten(space, 120)}"
                raise GameFault(Fault(message, details=f"{observation!r}\n{self._space}", cause="observation"))
            identity = identify(observation, self._space, self._settings.observation_bins)
            if key is not None and len(self._identities) < _MOST_REMEMBERED:
                self._identities[key] = identity
        return identity

    def _render(self) -> None:
        self._pixels = np.asarray(self._game.render(), np.uint8)

    def _read_pixels(self) -> Pixels | None:
        if not self._draws:
            raise SetupError("The game gives no pixels: that takes the render mode rgb_array, and Headed off.")
        if self._pixels is None:
            self._guarded(self._render)
        return self._pixels

    def _screenshot(self) -> bytes:
        pixels = self._read_pixels() if self._draws else None
        return b"" if pixels is None else _encoded(Image.fromarray(pixels).convert("RGB"), "JPEG")


def _key(observation: Any) -> Hashable | None:
    """Equal for equal small, discrete observations, which come again and again; None for others."""
    if isinstance(observation, np.ndarray) and observation.dtype.kind in "iub" and observation.size <= 64:
        return observation.dtype, observation.shape, observation.tobytes()
    return int(observation) if isinstance(observation, int | np.integer) else None


def _widgets(name: str, identity: str, answer: Answer) -> list[Widget]:
    widgets = [Widget("application", name, value=identity, tags={"Title": name, "Role": "application"}, handle=answer)]
    for entity in answer.entities:
        role, label = str(entity.get("role", "generic")), str(entity.get("name", ""))
        bounds, tags = Rect(*entity.get("bounds", NOWHERE)), {"Title": label, "Role": role}
        blocked = "" if "move" in entity else "out of reach"
        widgets.append(Widget(role, label, (), blocked, bounds, checked=entity.get("checked"), parent=0, tags=tags))
    return widgets


def _encoded(image: Image.Image, kind: str) -> bytes:
    file = BytesIO()
    image.save(file, kind)
    return file.getvalue()
