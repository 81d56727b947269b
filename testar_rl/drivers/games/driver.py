"""Plays a Gymnasium environment. A sequence is an episode."""

from collections.abc import Mapping
from importlib.util import find_spec
from typing import TYPE_CHECKING

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action, Effects
from testar_rl.core.errors import ActionFailed, SetupError
from testar_rl.core.faults import Fault
from testar_rl.core.observation import Observation
from testar_rl.core.widgets import Kind
from testar_rl.drivers.base import Driver

if TYPE_CHECKING:
    from testar_rl.drivers.games.play import Play


class GameDriver(Driver):
    episodic = True

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._opened: Play | None = None

    @property
    def _play(self) -> "Play":
        assert self._opened
        return self._opened

    def open(self) -> None:
        if not find_spec("gymnasium"):
            raise SetupError("Games need Gymnasium: pip install 'testar-rl[games]'")
        from testar_rl.drivers.games.play import Play

        self._opened = Play(self.settings)
        if self.settings.headed and not self._play.has_window:
            self.notes["Headed had no effect: the game has no window of its own."] = None

    def begin(self) -> None:
        self._play.reset(self.seed if self.settings.game_seed is None else self.settings.game_seed)

    def settle(self) -> None:
        """A game stands still between steps."""

    def observe(self) -> Observation:
        return self._play.observe()

    def execute(self, action: Action) -> Effects:
        if action.kind != Kind.MOVE or not self._play.allows(action.value, action.widget):
            raise ActionFailed(f"the game does not offer {action.value or action.kind} now")
        return Effects(reward=self._play.step(action.value or ""))

    def faults(self, linger: bool = False) -> list[Fault]:
        faults, self._play.faults = self._play.faults, []
        return faults

    def figures(self, values: Mapping[str, Mapping[str, float]]) -> dict[str, bytes]:
        return self._play.figures(values)

    def end(self) -> None:
        """The next `begin` resets the game."""

    def close(self) -> None:
        if play := self._opened:
            self._opened = None
            play.close()
