"""Playwright's sync calls, made so that none can block for ever.

A sync call waits by switching to the greenlet that runs Playwright's event loop. Run in a greenlet of its own, a call
can therefore be left waiting, as it must be on a frozen page or behind a dialog, while the caller goes on.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

from greenlet import greenlet
from playwright.sync_api import Error, Playwright

T = TypeVar("T")

_POLL = 0.02


class Stalled(Exception):
    """A call did not return in time."""


class Halted(Exception):
    """A call cannot return now, because a dialog or a crash is in its way."""


class Call(Generic[T]):
    value: T
    error: Exception | None = None
    done = False


class Pump:
    def __init__(self, playwright: Playwright) -> None:
        self._playwright = playwright
        self._sleeper: asyncio.Future[None] | None = None

    @property
    def is_alive(self) -> bool:
        return not self._playwright._dispatcher_fiber.dead

    def call(self, function: Callable[[], T], timeout: float, unless: Callable[[], object] = bool) -> T:
        """Gives up, leaving the call under way, after `timeout` seconds or as soon as `unless` holds."""
        if unless():
            raise Halted
        call = self.start(function)
        self.wait(lambda: call.done or unless(), timeout)
        if not call.done:
            raise Halted if unless() else Stalled
        if call.error:
            raise call.error
        return call.value

    def start(self, function: Callable[[], T]) -> Call[T]:
        """Has `function` called during the next wait, and does not wait for it."""
        call = Call[T]()

        def run() -> None:
            try:
                call.value = function()
            except Exception as error:
                call.error = error
            call.done = True
            self.nudge()

        self._playwright._loop.call_soon(lambda: greenlet(run).switch())
        return call

    def wait(self, condition: Callable[[], object], timeout: float) -> bool:
        """Handles the browser's events until `condition` holds. Says whether it does."""
        if not self.is_alive:
            raise Error("Playwright has gone.")
        if not condition():
            self._playwright._sync(self._until(condition, time.monotonic() + timeout))
        return bool(condition())

    def nudge(self) -> None:
        """Has a wait look at its condition now."""
        with suppress(asyncio.InvalidStateError):
            if self._sleeper:
                self._sleeper.set_result(None)

    async def _until(self, condition: Callable[[], object], deadline: float) -> None:
        loop = asyncio.get_running_loop()
        while not condition() and time.monotonic() < deadline:
            self._sleeper = loop.create_future()
            alarm = loop.call_later(_POLL, self.nudge)
            await self._sleeper
            alarm.cancel()
