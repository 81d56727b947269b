"""The way to a session, wherever it runs."""

from collections.abc import Callable
from typing import Any, Protocol

from testar_rl.config.schema import Settings
from testar_rl.core.errors import AppUnavailable, SetupError
from testar_rl.engine.session import Session

Ask = Callable[..., Any]
"""Takes the name of a session's method, and its arguments."""


class Link(Protocol):
    def ask(self, name: str, *arguments: Any) -> Any:
        """Calls a method of the session, or "open". Raises AppUnavailable for what a fresh start may cure."""

    def close(self) -> None:
        """Ends the session and all that it started. Safe after any failure."""

    def abort(self) -> None:
        """Makes an `ask` in another thread fail now."""


class LocalLink(Link):
    def __init__(self, settings: Settings, worker: int) -> None:
        self._session = session = Session(settings, worker)
        self._extras: dict[str, Callable[[], Any]] = {
            "open": lambda: session.__enter__().episodic,
            "screenshot": lambda: session.observation.screenshot,
            "text": lambda: session.observation.read_text(),
            "pixels": lambda: session.observation.pixels,
        }

    def ask(self, name: str, *arguments: Any) -> Any:
        try:
            return (self._extras.get(name) or getattr(self._session, name))(*arguments)
        except SetupError as error:
            if name in ("open", "begin"):  # a login or a data reset fails too while the app is down
                raise AppUnavailable(str(error)) from None
            raise
        except Exception as error:
            if type(error).__name__ == "TargetClosedError":  # Playwright does not export the class
                raise AppUnavailable("The browser closed under a call to the page.") from None
            raise

    def close(self) -> None:
        self._session.__exit__()

    def abort(self) -> None:
        """No other thread asks this one."""
