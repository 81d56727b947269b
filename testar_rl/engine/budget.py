"""When to stop: the time limit, and Ctrl-C."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import inf

_ECHO_SECONDS = 0.5
"""A signal this soon after another is the same one, passed on by `timeout`, make or the like."""


@dataclass
class Budget:
    seconds: float = inf
    interrupt: threading.Event = field(default_factory=threading.Event)
    started: float = field(default_factory=time.monotonic)

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self.started

    @property
    def left(self) -> float:
        return self.seconds - self.elapsed

    @property
    def spent(self) -> bool:
        return self.left <= 0 or self.interrupt.is_set()


@contextmanager
def catching_interrupts() -> Iterator[threading.Event]:
    """The first Ctrl-C or SIGTERM only sets the event, so that the current step ends whole. The second one raises."""
    interrupt = threading.Event()
    latest = -inf

    def handle(*_: object) -> None:
        nonlocal latest
        earlier, latest = latest, time.monotonic()
        if earlier == -inf:
            interrupt.set()
        elif latest - earlier > _ECHO_SECONDS:
            raise KeyboardInterrupt

    signals = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    previous = {number: signal.signal(number, handle) for number in signals}
    try:
        yield interrupt
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
