"""Cuts a fault's history down to the few steps that cause it, and confirms them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from testar_rl.core.events import FaultShrunk, Finding, Listener, ShrinkingStarted
from testar_rl.core.observation import Observation
from testar_rl.core.steps import Step
from testar_rl.core.text import GENERATED
from testar_rl.core.widgets import Kind
from testar_rl.engine.budget import Budget
from testar_rl.engine.data_reset import has_data_reset
from testar_rl.engine.findings import Move
from testar_rl.engine.replay import replay_steps
from testar_rl.engine.session import Session
from testar_rl.engine.trials import Roads, Trial

CONFIRMATIONS = 3
_MOST_PICTURED_STEPS = 30


class Shrinker:
    """For one fault. Every candidate is really run from a fresh start, and must give the same fault."""

    def __init__(self, session: Session, roads: Roads, finding: Finding, history: list[Move]) -> None:
        self._session, self._roads, self.finding = session, roads, finding
        self._history = history
        self._best: list[Move] | None = None
        self._refuted: set[str] = set()
        self._budget = Budget()
        self.done = False
        """Whether there is nothing left to try."""

    def shrink(self, budget: Budget) -> None:
        """Can be called again to go on where the budget ran out."""
        self._budget = budget
        if self._best is None:
            self._find_a_start()
        if self._best is not None:
            self._remove_moves(navigate=True)
            self._remove_moves(navigate=False)
            self._simplify_steps()
        self.done = not budget.spent
        self.finding.shrink_seconds += budget.elapsed

    def _find_a_start(self) -> None:
        """The model's shortest route to the last step, then to ever more of the last steps, then the whole history."""
        moves = _without_travel(self._history)
        count = 1
        while not self._try(moves[-count:], navigate=True) and count < len(moves):
            count = 2 * count if count < 8 else 4 * count
        if self._best is None:
            self._try(self._history, navigate=False)

    def _remove_moves(self, *, navigate: bool) -> None:
        def current() -> list[Move]:
            return _without_travel(self._best or []) if navigate else self._best or []

        size = len(current()) // 2 or 1
        while size and not self._budget.spent:
            end = len(current()) - 1  # the last move brings the fault on, so it stays
            while end > 0:
                moves, start = current(), max(end - size, 0)
                self._try(moves[:start] + moves[end:], navigate=navigate, shorter=True)
                end = min(start, len(current()) - 1)
            size = min(size // 2, len(current()) // 2 or 1) if size > 1 else 0

    def _simplify_steps(self) -> None:
        index = 0
        while self._best and index < len(self._best) and not self._budget.spent:
            best, move = self._best, self._best[index]
            candidates = ([*best[:index], replace(move, step=step), *best[index + 1 :]] for step in _simpler(move.step))
            index += not any(self._try(moves, navigate=False) for moves in candidates) or self._best == best

    def _try(self, moves: Sequence[Move], *, navigate: bool, shorter: bool = False) -> bool:
        key = f"{navigate} {[(str(move.step), move.step.page) for move in moves]}"
        if key in self._refuted or self._budget.spent:
            return False
        longest = len(self._history) + 5 if self._best is None else len(self._best) - shorter
        trial = Trial(self._session, self._roads, self.finding.fault.id, self._budget)
        taken = trial.run(moves, navigate=navigate, longest=longest)
        if taken is not None:
            self._best = taken
        elif not self._budget.spent:
            self._refuted.add(key)
        return taken is not None

    def confirm(self, budget: Budget) -> list[bytes]:
        """Replays the result as a user would, settles the finding, and gives the pictures of its steps."""
        finding, started = self.finding, budget.elapsed
        moves = self._history if self._best is None else self._best
        steps = [move.step for move in moves]
        pictures: list[bytes] = []
        shown = steps
        finding.replays, finding.reproductions = int(self._best is None and self.done), 0

        def before_step(_number: int, _step: Step | None, seen: Observation) -> bool:
            if not finding.reproductions and len(steps) <= _MOST_PICTURED_STEPS:
                pictures.append(seen.screenshot)
            return not budget.spent or (self._best is not None and not finding.replays and not budget.interrupt.is_set())

        while finding.replays < CONFIRMATIONS and not budget.interrupt.is_set():
            if budget.spent and (finding.replays or self._best is None):
                break
            pictures = pictures if finding.reproductions else []
            replay = replay_steps(self._session, steps, finding.fault, before_step)
            if replay.stopped:
                break
            shown = replay.taken if replay.reproduced and not finding.reproductions else shown
            finding.replays += 1
            finding.reproductions += replay.reproduced
        finding.shrink_seconds += budget.elapsed - started
        finding.remark = self._remark()
        if not finding.replays or finding.reproductions < finding.replays:
            return []
        finding.steps, finding.states = shown, [move.state for move in moves[: len(shown)]]
        return pictures if len(pictures) == len(shown) + 1 else []

    def _remark(self) -> str:
        finding, settings = self.finding, self._session.settings
        resets = has_data_reset(settings) or settings.sut_connector != "WEB_DRIVER"
        if not finding.replays:
            return "ShrinkTime ran out before it could be replayed."
        if finding.reproductions < finding.replays:
            flaky = finding.reproductions or self._best is not None
            why = "Flaky" if flaky else "Flaky, or it depends on data from earlier sequences"
            return f"{why}: the full recording is kept."
        remarks = [] if self.done else ["ShrinkTime ran out, so there may be a shorter way."]
        remarks += [] if resets else ["Without a ResetCommand, the server kept its data between tries."]
        return " ".join(remarks)


def shrink_all(shrinkers: Sequence[Shrinker], budget: Budget, emit: Listener) -> None:
    """Each gets an equal share of the time, and those that need more share what the others leave."""
    for last_round in (False, True):
        waiting = [shrinker for shrinker in shrinkers if not shrinker.done]
        for index, shrinker in enumerate(waiting):
            if budget.interrupt.is_set():
                return
            emit(ShrinkingStarted(shrinker.finding))
            shares = len(waiting) - index + (not last_round) * sum(not it.done for it in waiting[:index])
            shrinker.shrink(Budget(0.85 * budget.left / shares, budget.interrupt))
            if shrinker.done or last_round:
                emit(FaultShrunk(shrinker.finding, shrinker.confirm(budget)))


def _without_travel(moves: Sequence[Move]) -> list[Move]:
    return [*(move for move in moves[:-1] if not move.travels), *moves[-1:]]


def _simpler(step: Step) -> Iterator[Step]:
    """Fewer fields first, then plainer values."""
    if step.parts:
        *fields, submit = step.parts
        yield replace(submit, page=step.page)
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
