"""Calls into a game, which runs in this process, and turns what goes wrong there into a fault."""

import signal
import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar

from gymnasium.error import DependencyNotInstalled

from testar_rl.core.errors import SetupError
from testar_rl.core.faults import Fault, FaultKind

T = TypeVar("T")


class GameFault(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class _Frozen(BaseException):
    """Not an Exception, which the game might catch."""


class Guard:
    """A freeze is noticed only where there are alarm signals: on the main thread, and not on Windows."""

    def __init__(self, time_to_freeze: float) -> None:
        self._seconds = time_to_freeze
        self._timed = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
        self._former_handler = signal.signal(signal.SIGALRM, _interrupt) if self._timed else None

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """Raises GameFault."""
        try:
            try:
                self._set_alarm(self._seconds)
                return function(*arguments)
            finally:
                self._set_alarm(0)
        except DependencyNotInstalled as error:
            raise SetupError(f"The game lacks a package: {error}") from None
        except _Frozen as error:
            message = f"The game did not answer within {self._seconds:g} s"
            raise GameFault(Fault(message, FaultKind.FREEZE, details=_trace(error), cause="game")) from None
        except (GameFault, SetupError):
            raise
        except (Exception, SystemExit) as error:
            raise GameFault(_fault_of(error)) from None

    def close(self) -> None:
        if self._timed:
            signal.signal(signal.SIGALRM, self._former_handler or signal.SIG_DFL)
            self._timed = False

    def _set_alarm(self, seconds: float) -> None:
        if self._timed:
            signal.setitimer(signal.ITIMER_REAL, seconds)


def _interrupt(number: int, frame: FrameType | None) -> None:
    raise _Frozen


def _fault_of(error: BaseException) -> Fault:
    """The exception's type and place are its cause, since its text may hold the game's numbers."""
    raised = traceback.extract_tb(error.__traceback__)[-1]
    source, kind = f"{Path(raised.filename).name}:{raised.lineno}", type(error).__name__
    return Fault(f"{kind}: {error}".removesuffix(": "), FaultKind.EXCEPTION, source, _trace(error), f"{kind} {source}")


def _trace(error: BaseException) -> str:
    return "".join(traceback.format_exception(error))
