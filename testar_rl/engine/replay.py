"""Follows recorded steps on a fresh start of the app."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from testar_rl.config.schema import Settings
from testar_rl.core.actions import OTHER_WINDOW, Action
from testar_rl.core.errors import CannotFollow, ExitCode, SetupError
from testar_rl.core.faults import Fault
from testar_rl.core.observation import Observation
from testar_rl.core.steps import Step
from testar_rl.engine import setup
from testar_rl.engine.recording import Recording
from testar_rl.engine.session import Session
from testar_rl.engine.user_code import blaming_user_code
from testar_rl.engine.workers.worker import Worker

BeforeStep = Callable[[int, Step | None, Observation], bool]
"""Called with each step's number before it is taken, and with None for the step at the end. False stops the replay."""


@dataclass
class Replay:
    """How a replay went."""

    expected: Fault | None = None
    taken: list[Step] = field(default_factory=list)
    faults: dict[str, Fault] = field(default_factory=dict)
    last_faults: list[Fault] = field(default_factory=list)
    """Those that the last step brought for the first time; or the start, if there are no steps."""
    obstacle: str = ""
    """Which step could not be followed, and why."""
    stopped: bool = False

    @property
    def reproduced(self) -> bool:
        return self.expected is not None and self.expected.id in self.faults

    @property
    def exit_code(self) -> ExitCode:
        if self.reproduced or (self.faults and not self.expected):
            return ExitCode.FAULT
        if self.obstacle:
            return ExitCode.CANNOT_FOLLOW
        return ExitCode.FAULT if self.last_faults and not self.stopped else ExitCode.OK

    def note(self, faults: Sequence[Fault]) -> None:
        self.last_faults += [fault for fault in faults if fault.id not in self.faults]
        self.faults |= {fault.id: fault for fault in faults}


def replay_steps(
    session: Session | Worker,
    steps: Sequence[Step],
    expected: Fault | None,
    seed: int,
    before_step: BeforeStep = lambda *_: True,
) -> Replay:
    replay = Replay(expected)
    replay.note(session.begin(seed).faults)
    for number, step in enumerate(steps, 1):
        if replay.reproduced:
            break
        if not before_step(number, step, session.observation):
            replay.stopped = True
            break
        try:
            _follow(session, step, replay)
        except CannotFollow as error:
            replay.obstacle = f"step {number} ({step}): {error}"
            break
    else:
        before_step(len(steps) + 1, None, session.observation)
    replay.note(session.end(linger=not replay.reproduced))
    return replay


def _follow(session: Session | Worker, step: Step, replay: Replay) -> None:
    patience = session.settings.replay_retry_time
    give_up = time.monotonic() + patience
    while not session.observation.ended:
        try:
            outcome = session.execute(step.resolve(session.observation))
            if outcome.delivered and outcome.step and len(outcome.step.parts) == len(step.parts):
                replay.taken.append(outcome.step)
                replay.last_faults = []
                return replay.note(outcome.faults)
            replay.note(outcome.faults)
            raise CannotFollow("the app did not take it")
        except CannotFollow:
            if time.monotonic() >= give_up or replay.reproduced:
                raise
            switch = _to_other_window(step, session.observation) if time.monotonic() > give_up - patience / 2 else None
            replay.note((session.execute(switch) if switch else session.look_again()).faults)
    raise CannotFollow("the app has stopped")


def _to_other_window(step: Step, seen: Observation) -> Action | None:
    """Which window gets the keyboard when a dialog closes can be a matter of chance."""
    switches = (command for command in seen.commands if command.value == OTHER_WINDOW)
    return next(switches, None) if step.is_elsewhere(seen.location) else None


def find_recordings(path: Path) -> list[Path]:
    """A recording itself, the one in a fault's folder, or those of a run's faults or else of its sequences."""
    if not path.is_dir():
        return [path]
    for pattern in ("replay.jsonl", "faults/*/replay.jsonl", "*/replay.jsonl", "sequences/*.jsonl", "*.jsonl"):
        if found := sorted(path.glob(pattern)):
            return found
    raise SetupError(f"There is no recording in {path}.")


def settings_of(recording: Recording, file: Path | None = None, overrides: Sequence[str] = ()) -> Settings:
    """The recorded settings with the protocol's copy, unless a settings file is given, which brings its own."""
    copy = recording.header.protocol
    protocol = [f"ProtocolClass={recording.path.resolve().parent / copy}"] if copy and not file else []
    return setup.load(file, [*protocol, *overrides], recording.header.settings)


def replay(recording: str | Path, **settings: object) -> Replay:
    """Replays a recording, with any settings given by key: `replay(path, SUTConnectorValue=url)`."""
    read = Recording.read(Path(recording))
    overrides = [f"{key}={value}" for key, value in settings.items()]
    with blaming_user_code(), Session(settings_of(read, overrides=overrides)) as session:
        return replay_steps(session, read.steps, read.header.fault, read.header.seed)
