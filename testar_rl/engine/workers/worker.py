"""A session that outlives its browser, its desktop and its process."""

import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from typing import Any, TypeVar

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action
from testar_rl.core.errors import AppUnavailable
from testar_rl.core.faults import Fault
from testar_rl.core.observation import Observation
from testar_rl.core.steps import Step
from testar_rl.engine.budget import Budget
from testar_rl.engine.redaction import Redactor
from testar_rl.engine.session import Outcome
from testar_rl.engine.workers.link import Ask, Link

T = TypeVar("T")
Connect = Callable[[int, Ask], Link]
"""Takes a worker's number, and the way for an observation to ask for its lazy parts."""

MOST_LOSSES_IN_A_ROW = 5
_FIRST_PAUSE = 0.25
_LONGEST_PAUSE = 8


class SequenceLost(Exception):
    """Raised by `end`: what the sequence did not show says nothing about the app."""


class Worker:
    """Has the methods of a `Session`. To its user, a loss looks like an app that ended without a fault.

    The next `begin` starts a new session. Whoever calls it holds `turn`, the lock on all that the workers share, and
    gives it up while waiting.
    """

    observation: Observation
    episodic: bool

    def __init__(self, settings: Settings, number: int, connect: Connect, turn: threading.RLock) -> None:
        self.settings = settings
        self.number = number
        self.budget = Budget()
        """Ends the wait for an app that is down."""
        self._connect = connect
        self._turn = turn
        self._link: Link | None = None
        self._prepared: dict[int, Outcome] = {}
        self._notes: dict[str, None] = {}
        self._loss = ""
        """Why the session is of no more use; empty while it works."""
        self._losses = self._losses_in_a_row = 0
        self._last_loss = ""

    def prepare(self, seed: int) -> None:
        """Starts the app ahead of the first `begin`. What fails now is a mistake in the set-up, and is not retried."""
        self._waiting(self._restart)
        self._prepared = {seed: self._start(seed)}

    def begin(self, seed: int = 0) -> Outcome:
        prepared, self._prepared = self._prepared, {}
        if seed in prepared:
            return prepared[seed]
        if prepared:
            self._ask("end", False)
        give_up = time.monotonic() + self.settings.startup_time
        for attempt in count():
            try:
                if self._loss:
                    self._waiting(self._restart)
                return self._start(seed)
            except AppUnavailable as error:
                self._lose(error)
            left = min(give_up - time.monotonic(), self.budget.left)
            if attempt and left <= 0:
                break
            if self._waiting(self.budget.interrupt.wait, min(_FIRST_PAUSE * 2**attempt, _LONGEST_PAUSE, left)):
                raise KeyboardInterrupt
        raise AppUnavailable(f"The app stayed down. {self._loss}")

    def offer(self, jumps: bool = False) -> list[Action]:
        return self._ask("offer", jumps) or []

    def consult(self, actions: list[Action]) -> tuple[bool, Action | None]:
        if not self.settings.protocol_class:
            return True, None
        return self._ask("consult", actions) or (False, None)

    def execute(self, action: Action) -> Outcome:
        outcome = self._ask("execute", action)
        step = None if outcome else Step.of(Redactor(self.settings).hidden(action), self.observation)
        return self._seeing(outcome, step)

    def look_again(self) -> Outcome:
        return self._seeing(self._ask("look_again"))

    def end(self, linger: bool = True) -> list[Fault]:
        faults: list[Fault] | None = self._ask("end", linger)
        self._losses_in_a_row = 0 if faults is not None else self._losses_in_a_row + 1
        if self._losses_in_a_row == MOST_LOSSES_IN_A_ROW and not self.budget.interrupt.is_set():
            raise AppUnavailable(f"{MOST_LOSSES_IN_A_ROW} sequences in a row were lost. {self._loss}")
        if faults is None:
            raise SequenceLost
        self.notes()  # so that a later loss does not take them along
        return faults

    def more_sequences(self) -> bool:
        return self._ask("more_sequences") or bool(self._loss)

    def check_alive(self) -> None:
        """Raises AppUnavailable if the last sequence was lost and no other could follow."""
        if self._loss and not self.budget.interrupt.is_set():
            self._prepared = {0: self.begin(0)}

    def notes(self) -> list[str]:
        self._notes |= dict.fromkeys(self._ask("notes") or ())
        times = "once" if self._losses == 1 else f"{self._losses} times"
        losses = [f"Worker {self.number} lost its session {times}. The last cause: {self._last_loss}"]
        return [*self._notes, *(losses if self._losses else ())]

    def figures(self, values: Mapping[str, Mapping[str, float]]) -> dict[str, bytes]:
        return self._ask("figures", values) or {}

    def abort(self) -> None:
        if link := self._link:
            link.abort()

    def close(self) -> None:
        self._waiting(self._disconnect)

    def _start(self, seed: int) -> Outcome:
        assert self._link
        outcome = self._waiting(self._link.ask, "begin", seed)
        self._loss = ""
        return self._seeing(outcome)

    def _restart(self) -> None:
        self._disconnect()
        self._link = self._connect(self.number, self._ask)
        self.episodic = self._link.ask("open")

    def _disconnect(self) -> None:
        link, self._link = self._link, None
        if link:
            with suppress(Exception if self._loss else AppUnavailable):  # what is broken may not close in good order
                link.close()

    def _seeing(self, outcome: Outcome | None, step: Step | None = None) -> Outcome:
        outcome = outcome or Outcome(Observation(list, bytes, ended=True), [], step, delivered=False)
        self.observation = outcome.observation
        return outcome

    def _ask(self, name: str, *arguments: Any) -> Any:
        """None if the session is lost."""
        try:
            return self._waiting(self._link.ask, name, *arguments) if self._link and not self._loss else None
        except AppUnavailable as error:
            return self._lose(error)

    def _lose(self, error: AppUnavailable) -> None:
        self._losses += not self._loss
        self._loss = self._last_loss = self.settings.redact(str(error)) or "The app is unavailable."

    def _waiting(self, function: Callable[..., T], *arguments: Any) -> T:
        self._turn.release()
        try:
            return function(*arguments)
        finally:
            self._turn.acquire()
