"""Shares ShrinkTime among the faults, and replays each result as a user would."""

from collections.abc import Sequence
from contextlib import suppress

from testar_rl.config.schema import Settings
from testar_rl.core.events import FaultShrunk, Listener, ShrinkingStarted
from testar_rl.core.observation import Observation
from testar_rl.core.steps import Step
from testar_rl.engine.budget import Budget
from testar_rl.engine.data_reset import has_data_reset
from testar_rl.engine.replay import replay_steps
from testar_rl.engine.shrinking import Shrinker
from testar_rl.engine.workers.worker import SequenceLost, Worker

CONFIRMATIONS = 3
_MOST_PICTURED_STEPS = 30


def shrink_all(session: Worker, shrinkers: Sequence[Shrinker], budget: Budget, emit: Listener) -> None:
    """Each gets an equal share of the time, and those that need more then share what the others left."""
    for last_round in (False, True):
        waiting = [shrinker for shrinker in shrinkers if not shrinker.done]
        for index, shrinker in enumerate(waiting):
            if budget.interrupt.is_set():
                return
            emit(ShrinkingStarted(shrinker.finding))
            shares = len(waiting) - index + (not last_round) * sum(not it.done for it in waiting[:index]) / 2
            _shrink(session, shrinker, Budget(0.8 * budget.left / shares, budget.interrupt))
            if shrinker.done or last_round:
                emit(FaultShrunk(shrinker.finding, confirm(session, shrinker, budget)))


def _shrink(session: Worker, shrinker: Shrinker, share: Budget) -> None:
    """A try that was lost is made again."""
    while True:
        with suppress(SequenceLost):
            return shrinker.shrink(session, share)


def confirm(session: Worker, shrinker: Shrinker, budget: Budget) -> list[bytes]:
    """Settles the finding, and gives the pictures of its steps."""
    finding, started = shrinker.finding, budget.elapsed
    moves = shrinker.history if shrinker.best is None else shrinker.best
    steps = [move.step for move in moves]
    pictures: list[bytes] = []

    def may_go_on() -> bool:
        """What has been shrunk is replayed once even if the time is up."""
        owed = shrinker.best is not None and not finding.replays
        return not budget.spent or (owed and not budget.interrupt.is_set())

    def before_step(_number: int, _step: Step | None, seen: Observation) -> bool:
        if not finding.replays and len(steps) <= _MOST_PICTURED_STEPS:
            pictures.append(seen.screenshot)
        return may_go_on()

    finding.replays = int(shrinker.best is None and shrinker.done)  # the whole history has failed to give it once
    while finding.replays < CONFIRMATIONS and may_go_on():
        try:
            replay = replay_steps(session, steps, finding.fault, finding.seed, before_step)
        except SequenceLost:
            pictures.clear()
            continue
        if replay.stopped:
            break
        if replay.reproduced and not finding.replays:
            steps = replay.taken
        finding.replays += 1
        finding.reproductions += replay.reproduced
    finding.shrink_seconds += budget.elapsed - started
    finding.remark = _remark(shrinker, session.settings)
    if not finding.replays or finding.reproductions < finding.replays:
        return []
    finding.steps, finding.states = steps, [move.state for move in moves[: len(steps)]]
    return pictures if len(pictures) == len(steps) + 1 else []


def _remark(shrinker: Shrinker, settings: Settings) -> str:
    finding = shrinker.finding
    if not finding.replays:
        return "ShrinkTime ran out before it could be replayed."
    if finding.reproductions < finding.replays:
        came_back = finding.reproductions or shrinker.best is not None
        why = "It is flaky" if came_back else "It is flaky, or depends on data from earlier sequences"
        return f"{why}, so the full recording is kept."
    remarks = [] if shrinker.done else ["ShrinkTime ran out, so there may be a shorter way."]
    if settings.sut_connector == "WEB_DRIVER" and not has_data_reset(settings):
        remarks.append("Without a ResetCommand, any data on the server was kept between tries.")
    return " ".join(remarks)
