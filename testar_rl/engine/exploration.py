"""The loop: observe, abstract, judge, derive, select, execute, reward, learn."""

from collections.abc import Iterator
from functools import partial
from math import inf
from random import Random

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action
from testar_rl.core.errors import SetupError
from testar_rl.core.events import Listener, SequenceFinished, SequenceStarted, StepTaken
from testar_rl.core.widgets import Kind
from testar_rl.engine.budget import Budget
from testar_rl.engine.derivation import why_withheld
from testar_rl.engine.findings import Findings, Move
from testar_rl.engine.inputs.chooser import InputChooser
from testar_rl.engine.session import Outcome
from testar_rl.engine.user_code import find_class
from testar_rl.engine.workers.crew import worker_count
from testar_rl.engine.workers.worker import SequenceLost, Worker
from testar_rl.learning.selector import Selector
from testar_rl.model.abstraction import create_abstraction
from testar_rl.model.state import State, Transition
from testar_rl.model.store import ModelStore

DEFAULT_SEQUENCE_LENGTH = 150
_SAVE_SECONDS = 120
_MOST_EMPTY_SEQUENCES = 3
_MOST_WITHHELD = 500
_PASSING_REASONS = ("disabled", "covered", "inert", "hidden")


class Exploration:
    def __init__(self, settings: Settings, store: ModelStore, seed: int, emit: Listener) -> None:
        self.settings = settings
        self.model = store.model
        self.abstraction = create_abstraction(self.model, settings.abstraction_tags)
        self.findings = Findings(settings.known_faults_file, emit)
        self.withheld: dict[str, str] = {}
        self.actions = 0
        self._store = store
        self._emit = emit
        self._seed = seed
        self._rng = Random(seed)
        self._inputs = InputChooser(settings, self._rng)
        self._last_number = worker_count(settings)
        self._studied: set[str] = set()
        self._latest_moves: list[Action] = []

    def create_selector(self) -> Selector:
        return Selector.create(self.settings, self.model, self._rng, partial(find_class, self.settings))

    def explore(self, session: Worker, selector: Selector, budget: Budget) -> None:
        """Each worker calls it in a thread of its own. Another one may take a turn during any call to the session."""
        try:
            self._run_sequences(session, selector, budget)
        finally:
            if selector.q_function:
                selector.q_function.finish()

    def _run_sequences(self, session: Worker, selector: Selector, budget: Budget) -> None:
        empty, saved = 0, 0.0
        for number in self._sequence_numbers(session.number):
            if budget.spent or (number != session.number and not session.more_sequences()):
                return
            empty = 0 if self._run_sequence(number, session, selector, budget) else empty + 1
            if selector.q_function and budget.elapsed > saved + _SAVE_SECONDS:
                selector.q_function.save()
                saved = budget.elapsed
            if empty == _MOST_EMPTY_SEQUENCES:
                if self.actions:
                    raise SetupError("The app's first screen has stopped offering anything to operate.")
                return

    def _sequence_numbers(self, first: int) -> Iterator[int]:
        yield first
        while self._last_number != self.settings.sequences:
            self._last_number += 1
            yield self._last_number

    def _run_sequence(self, number: int, session: Worker, selector: Selector, budget: Budget) -> bool:
        """Returns False if the app offered nothing to do."""
        seed = app_seed(self._seed, number)
        outcome = session.begin(seed)
        self._emit(SequenceStarted(number, seed))
        history: list[Move] = []
        state = self._enter(session, outcome, selector, initial=True)
        selector.begin_sequence(state)
        faulty = self._report(outcome, history, seed, budget)
        taken, length = 0, self.settings.sequence_length or (inf if session.episodic else DEFAULT_SEQUENCE_LENGTH)
        while taken < length and state.actions and not state.observation.cut_short and not budget.spent:
            goes_on, action = session.consult(state.actions)
            if not goes_on or (faulty and self.settings.stop_generation_on_fault):
                break
            action = self._adopt(state, action or selector.select(state))
            selector.commit(action)
            action, give_feedback = self._inputs.complete(action)
            outcome = session.execute(action)
            assert outcome.step
            after = self._enter(session, outcome, selector)
            example = outcome.step if outcome.delivered and not action.stands_for else None
            self.model.add_transition(*action.stands_for or (state.id, action.id), after.id, example)
            transition = Transition(state, action, after, outcome.effects, outcome.faults)
            reward = selector.learn(transition)
            self.abstraction.learn(transition)
            if give_feedback:
                give_feedback(transition)
            if outcome.delivered:
                history.append(Move(outcome.step, state.id, state.observation.addressable, _travels(transition)))
                if action.parts:
                    self._note_parts(state, action)
            taken += 1
            self.actions += 1
            counts = (len(self.model), self.model.transition_count)
            self._emit(StepTaken(number, outcome.step, outcome.delivered, reward, budget.elapsed, *counts))
            if outcome.faults:
                faulty = self._report(outcome, history, seed, budget)
            state = after
        selector.end_sequence()
        try:
            late, lost = session.end(), False
        except SequenceLost:
            late, lost = [], True
        for fault in late:
            self.findings.add(fault, history, seed, None, budget.elapsed)
        self._emit(SequenceFinished(number, faulty or bool(late)))
        return taken > 0 or lost

    def _enter(self, session: Worker, outcome: Outcome, selector: Selector, *, initial: bool = False) -> State:
        seen = outcome.observation
        state = self.abstraction.state(seen)
        state.actions = self._choices(state, session.offer(jumps=selector.jumps))
        if selector.reward_function.uses_screenshots or state.id not in self.model:
            _ = seen.screenshot  # now, as after the next action is too late, and `visit` must not give up the turn
        self.model.visit(state, initial=initial)
        if state.id not in self._studied and not seen.ended:
            self._studied.add(state.id)
            self._inputs.seen.study(seen)
            for widget in seen.widgets if len(self.withheld) < _MOST_WITHHELD else ():
                reason = why_withheld(widget, self.settings) if widget.abilities else ""
                if reason and not reason.startswith(_PASSING_REASONS):
                    self.withheld[str(widget)] = reason
        return state

    def _choices(self, state: State, offered: list[Action]) -> list[Action]:
        """A game offers the very same moves step after step, and they need working out only once."""
        if not offered:
            return []
        if state.observation.identity is None:
            self.abstraction.identify(state, offered)
            return self._inputs.least_tried(offered)
        if offered != self._latest_moves:
            self.abstraction.identify(state, offered)
            self._latest_moves = offered
        return self._latest_moves.copy()

    def _adopt(self, state: State, action: Action) -> Action:
        """Makes an action that the user's code made up known to the model."""
        if not action.id:
            self.abstraction.identify(state, [action])
        if action.id not in self.model.actions[state.id]:
            self.model.offer(state.id, action)
        if action.kind == Kind.GOTO and action.value is None:
            action.value = state.observation.location
        return action

    def _note_parts(self, state: State, form: Action) -> None:
        """So that the report does not list a form's fields as never tried."""
        self.abstraction.identify(state, form.parts)
        for part in form.parts:
            self.model.remember("tried in forms", part.control, True)

    def _report(self, outcome: Outcome, history: list[Move], seed: int, budget: Budget) -> bool:
        for fault in outcome.faults:
            self.findings.add(fault, history, seed, outcome.observation, budget.elapsed)
        if outcome.faults:
            self._store.flush()
        return bool(outcome.faults)


def app_seed(run_seed: int, sequence: int) -> int:
    return run_seed * 1_000_003 + sequence


def _travels(transition: Transition) -> bool:
    action = transition.action
    if action.kind == Kind.MOVE:
        return False
    if any(request.method != "GET" or request.status in (302, 303) for request in transition.effects.requests):
        return False
    moved = transition.before.observation.location != transition.after.observation.location
    return action.kind in (Kind.GOTO, Kind.BACK, Kind.SCROLL, Kind.HOVER) or bool(action.destination and moved)
