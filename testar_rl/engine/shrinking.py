"""Cuts a fault's history down to the few steps that cause it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from testar_rl.core.events import Finding
from testar_rl.core.steps import Step
from testar_rl.core.text import GENERATED, route
from testar_rl.core.widgets import Kind
from testar_rl.engine.budget import Budget
from testar_rl.engine.findings import Move
from testar_rl.engine.trials import Roads, Trial
from testar_rl.engine.workers.worker import Worker


class Shrinker:
    """For one fault. Every candidate is really run from a fresh start, and must give the same fault."""

    def __init__(self, roads: Roads, finding: Finding, history: list[Move]) -> None:
        self._roads, self.finding = roads, finding
        self.history = history
        self.best: list[Move] | None = None
        """The shortest moves that have given the fault on a fresh start."""
        self._refuted: set[str] = set()
        self.done = False
        """Whether there is nothing left to try."""

    def shrink(self, session: Worker, budget: Budget) -> None:
        """Can be called again to go on where the budget ran out."""
        self._session, self._budget = session, budget
        if self.best is None:
            self._find_a_start()
        if self.best is not None:
            self._cut_loops()
            self._remove_moves(navigate=True)
            self._remove_moves(navigate=False)
            self._simplify_steps()
        self.done = not budget.spent
        self.finding.shrink_seconds += budget.elapsed

    def _find_a_start(self) -> None:
        """The model's shortest route to the last step, then to ever more of the last steps, then the whole history."""
        moves = _without_travel(self.history)
        page = route(moves[-1].step.page or "") if moves else ""
        on_its_page = [move for move in moves if route(move.step.page or "") == page]
        for candidate in (moves[-1:], moves[-2:], moves[-4:], on_its_page[-12:], moves[-8:], moves[-32:], moves):
            if self._try(candidate, navigate=True):
                return
        self._try(self.history, navigate=False)

    def _cut_loops(self) -> None:
        """Leaves out what lies between two visits to a state: or at least the steps that stayed in one."""
        moves = self.best or []
        straight: list[Move] = []
        for move in moves:
            states = [earlier.state for earlier in straight]
            straight = [*straight[: states.index(move.state) if move.state in states else None], move]
        if len(straight) < len(moves) and not self._try(straight, navigate=False, shorter=True):
            last_tries = [move for move, after in pairwise(moves) if after.state != move.state]
            if len(last_tries) + 1 < len(moves):
                self._try([*last_tries, moves[-1]], navigate=False, shorter=True)

    def _remove_moves(self, *, navigate: bool) -> None:
        def current() -> list[Move]:
            return _without_travel(self.best or []) if navigate else self.best or []

        size = len(current()) // 2 or 1
        while size and not self._budget.spent:
            start = 0  # the earliest moves are the likeliest to have nothing to do with it
            while start < len(moves := current()) - 1:
                end = min(start + size, len(moves) - 1)  # the last move brings the fault on, so it stays
                if not self._try(moves[:start] + moves[end:], navigate=navigate, shorter=True):
                    start = end
            size = min(size // 2, len(current()) // 2 or 1) if size > 1 else 0

    def _simplify_steps(self) -> None:
        index = 0
        while self.best and index < len(self.best) and not self._budget.spent:
            best, move = self.best, self.best[index]
            candidates = ([*best[:index], replace(move, step=step), *best[index + 1 :]] for step in _simpler(move.step))
            index += not any(self._try(moves, navigate=False) for moves in candidates) or self.best == best

    def _try(self, moves: Sequence[Move], *, navigate: bool, shorter: bool = False) -> bool:
        key = f"{navigate} {[(str(move.step), move.step.page) for move in moves]}"
        if key in self._refuted or self._budget.spent:
            return False
        longest = len(self.history) + 5 if self.best is None else len(self.best) - shorter
        trial = Trial(self._session, self._roads, self.finding, self._budget)
        taken = trial.run(moves, navigate=navigate, longest=longest)
        if taken is not None:
            self.best = taken
        elif not self._budget.spent:
            self._refuted.add(key)
        return taken is not None


def _without_travel(moves: Sequence[Move]) -> list[Move]:
    return [*(move for move in moves[:-1] if not move.travels), *moves[-1:]]


def _simpler(step: Step) -> Iterator[Step]:
    """Fewer fields first, then plainer values."""
    if step.parts:
        *fields, submit = step.parts
        yield replace(submit, page=step.page)
        if (half := len(fields) // 2) > 1:
            yield from (replace(step, parts=(*kept, submit)) for kept in (fields[half:], fields[:half]))
        for index in range(len(fields) if len(fields) > 1 else 0):
            yield replace(step, parts=(*fields[:index], *fields[index + 1 :], submit))
        for index, part in enumerate(fields):
            for plainer in _simpler(part):
                yield replace(step, parts=(*fields[:index], plainer, *fields[index + 1 :], submit))
    elif step.kind == Kind.TYPE and step.value and len(step.value) > 7:
        if re.fullmatch(r"-?\d+", step.value):
            yield replace(step, value="1")
        elif (word := GENERATED.match(step.value)) and "@" not in step.value:
            yield from (replace(step, value=it) for it in (word[0], *step.value.split()[1:]) if it != step.value)
