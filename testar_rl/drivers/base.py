"""The interface of every driver."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action, Effects
from testar_rl.core.faults import Fault
from testar_rl.core.observation import Observation

if TYPE_CHECKING:
    from playwright.sync_api import Page


class Driver(ABC):
    """Called as `open`, then for each sequence `begin`, `observe` and `execute` in turn and `end`, then `close`.

    Whatever the app does, no call waits much longer than `TimeToFreeze` (or `StartupTime`, when starting).
    """

    episodic: ClassVar[bool] = False
    """The app ends its own sequences, as a game does, so they have no length by default."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.seed = 0
        """Set before each `begin` and recorded, for an app that takes a seed."""
        self.notes: dict[str, None] = {}
        """An ordered set of things to tell the user that are not faults, such as a host whose writes were blocked."""

    @property
    def page(self) -> "Page | None":
        """The Playwright page in front, for protocols of web apps."""
        return None

    def figures(self, values: Mapping[str, Mapping[str, float]]) -> dict[str, bytes]:
        """PNG pictures for the report, by title, given the Q-values by `Observation.identity` and action label."""
        return {}

    @abstractmethod
    def open(self) -> None:
        """Starts what lasts for the whole run. Raises SetupError if something is missing."""

    @abstractmethod
    def begin(self) -> None:
        """Starts the app afresh, logs in if the settings say how, and settles. Raises AppUnavailable."""

    @abstractmethod
    def settle(self) -> None:
        """Waits until the app has finished reacting. For use after a protocol has operated the app by itself."""

    @abstractmethod
    def observe(self) -> Observation: ...

    @abstractmethod
    def execute(self, action: Action) -> Effects:
        """Performs an action on the latest observation, and settles. Raises ActionFailed or AppUnavailable."""

    @abstractmethod
    def faults(self, linger: bool = False) -> list[Fault]:
        """The faults noticed since the last call. With `linger`, first waits for work that the app has put off."""

    @abstractmethod
    def end(self) -> None:
        """Stops the app's session, so that its data can be reset."""

    @abstractmethod
    def close(self) -> None:
        """Ends every process that the driver started. Safe at any time, also after a failed `open`."""
