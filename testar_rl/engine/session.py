"""The app with its protocol and oracles. Exploring, replaying and shrinking all step through this."""

import time
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Any

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action, Effects
from testar_rl.core.errors import ActionFailed, SetupError
from testar_rl.core.faults import Fault
from testar_rl.core.observation import Observation
from testar_rl.core.steps import Step
from testar_rl.core.text import shorten
from testar_rl.drivers import DRIVERS
from testar_rl.drivers.output import LogOracle
from testar_rl.engine.data_reset import reset_data
from testar_rl.engine.derivation import derive_actions
from testar_rl.engine.oracles import ORACLES
from testar_rl.engine.protocol import Protocol, protocol_class
from testar_rl.engine.redaction import Redactor
from testar_rl.engine.workers.copies import own_copy

_NO_EFFECTS = Effects()


@dataclass(slots=True)
class Outcome:
    observation: Observation
    faults: list[Fault]
    step: Step | None = None
    delivered: bool = True
    effects: Effects = _NO_EFFECTS


class Session:
    """Used as `with Session(settings) as session`, then for each sequence `begin`, `execute`... and `end`."""

    observation: Observation
    """What the app shows now, without secrets."""
    _real: Observation
    """The same with them, for filters, oracles and the protocol."""

    def __init__(self, settings: Settings, worker: int = 1) -> None:
        if not settings.sut_connector_value:
            raise SetupError("Say what to test: give a URL, --command, or a settings file with SUTConnectorValue.")
        self.settings = settings = own_copy(settings, worker)
        self._driver = DRIVERS.load(settings.sut_connector)(settings)
        self.episodic = self._driver.episodic
        self._logs = LogOracle(settings)
        self._redactor = Redactor(settings)
        self._protocol = protocol_class(settings)()
        self._protocol.settings = settings
        self._protocol._find_page = lambda: self._driver.page
        self._cleanup = ExitStack()

    def __enter__(self) -> "Session":
        with self._cleanup as cleanup:
            self._protocol.initialize()
            cleanup.callback(self._driver.close)
            self._driver.open()
            self._protocol.init_test_session()
            cleanup.callback(self._protocol.close_test_session)
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def notes(self) -> list[str]:
        return [self._redactor.text(note) for note in self._driver.notes]

    def figures(self, values: Mapping[str, Mapping[str, float]]) -> dict[str, bytes]:
        return self._driver.figures(values)

    def more_sequences(self) -> bool:
        return self._protocol.more_sequences()

    def begin(self, seed: int = 0) -> Outcome:
        """Starts the app afresh."""
        protocol = self._protocol
        protocol.last_action = None
        reset_data(self.settings)
        protocol.pre_sequence_preparations()
        self._driver.seed = seed
        self._driver.begin()
        self._logs.begin()
        if self._scripts("start_system", "begin_sequence"):
            protocol.start_system()
            protocol.begin_sequence(self._driver.observe())
            self._driver.settle()
        return self._judge()

    def offer(self, jumps: bool = False) -> list[Action]:
        """The actions to choose from."""
        seen = self._real
        actions = derive_actions(seen, self.settings, jumps=jumps)
        if self.settings.protocol_class and not seen.ended and not seen.halted:
            actions = _listed(self._protocol.derive_actions(seen, actions), "derive_actions")
            if forced := self._protocol.pre_select_action(seen, actions):
                actions = _listed(forced, "pre_select_action")
        return actions if seen is self.observation else list(map(self._redactor.hidden, actions))

    def consult(self, actions: list[Action]) -> tuple[bool, Action | None]:
        """Whether the protocol wants the sequence to go on, and the action that it picks, if any."""
        if self.observation.halted:
            return True, None
        if not self._protocol.more_actions(self._real):
            return False, None
        picked = self._protocol.select_action(self._real, list(map(self._redactor.revealed, actions)))
        return True, picked and self._redactor.hidden(_listed(picked, "select_action")[0])

    def execute(self, action: Action) -> Outcome:
        step = Step.of(self._redactor.hidden(action), self.observation)
        action = self._redactor.revealed(action)
        if not self.observation.halted:
            self._protocol.execute_action(self._real, action)
        try:
            effects = self._driver.execute(action)
        except ActionFailed as failure:
            if not failure.done:
                return self._judge(step, delivered=False)
            self._driver.settle()  # a form that could not be sent has still been filled in, and that is the step
            return self._judge(replace(step, parts=tuple(step.parts[position] for position in failure.done)))
        self._protocol.last_action = action
        if self.settings.time_to_wait_after_action:
            time.sleep(self.settings.time_to_wait_after_action)
            self._driver.settle()
        return self._judge(step, self._redactor.effects(effects))

    def look_again(self) -> Outcome:
        """Gives the app a moment more."""
        time.sleep(0.1)
        self._driver.settle()
        return self._judge()

    def end(self, linger: bool = True) -> list[Fault]:
        """Stops the app, and gives the faults that came late."""
        faults = self._driver.faults(linger=linger) + self._logs.faults()
        self._protocol.finish_sequence()
        self._protocol.post_sequence_processing()
        self._protocol.stop_system()
        self._driver.end()
        return [self._redactor.fault(fault) for fault in faults]

    def _judge(self, step: Step | None = None, effects: Effects = _NO_EFFECTS, delivered: bool = True) -> Outcome:
        seen = self._driver.observe()
        faults: list[Fault] = []
        readable = not seen.ended or seen.identity is not None  # a game that is over still shows how it ended
        if readable and not seen.halted and self.settings.protocol_class:
            seen = self._protocol.get_state(seen) or seen
            verdicts = self._protocol.get_verdicts(seen) or ()
            for verdict in [verdicts] if isinstance(verdicts, str | Fault) else verdicts:
                faults.append(verdict if isinstance(verdict, Fault) else Fault(str(verdict)))
        for oracle in ORACLES if readable else ():
            faults += oracle(seen, self.settings)
        if faults := self._driver.faults() + self._logs.faults() + faults:
            faults = list({it.id: it for it in map(self._redactor.fault, faults)}.values())
        self._real, self.observation = seen, self._redactor.observation(seen)
        return Outcome(self.observation, faults, step, delivered, effects)

    def _scripts(self, *hooks: str) -> bool:
        return any(getattr(type(self._protocol), hook) is not getattr(Protocol, hook) for hook in hooks)


def _listed(actions: object, hook: str) -> list[Action]:
    listed: list[Any] = list(actions) if isinstance(actions, Iterable) else [actions]
    if not all(isinstance(action, Action) for action in listed):
        raise SetupError(f"The protocol's {hook} must return actions, not {shorten(repr(actions))}.")
    return listed
