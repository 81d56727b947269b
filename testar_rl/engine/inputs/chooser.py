"""Makes abstract actions concrete: which of its targets, and with what values."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action, Point
from testar_rl.core.text import route
from testar_rl.core.widgets import Kind
from testar_rl.engine.derivation import BlankForm
from testar_rl.engine.inputs.fields import fields_of
from testar_rl.engine.inputs.forms import FormTries
from testar_rl.engine.inputs.seen import SeenValues
from testar_rl.engine.inputs.turns import Turns
from testar_rl.model.state import Transition

Feedback = Callable[[Transition], None]
_CANVAS_TRIES = 30


class InputChooser:
    def __init__(self, settings: Settings, rng: Random) -> None:
        self._rng = rng
        self.seen = SeenValues(rng, settings.input_values)
        self._forms: dict[tuple[str, ...], FormTries] = {}
        self._form_of: dict[str, FormTries] = {}
        """By control. The submit buttons of one form share its tries."""
        self._turns = Turns(rng)

    def least_tried(self, actions: Sequence[Action]) -> list[Action]:
        """One action for each abstract action, with `untried` set."""
        groups: defaultdict[str, list[Action]] = defaultdict(list)
        for action in actions:
            groups[action.id].append(action)
        chosen = [self._turns.next_of(group) for group in groups.values()]
        for action in chosen:
            if form := self._form_of.get(action.control):
                action.untried += form.untried
                action.mendable = form.mending is not None
            elif _needs_point(action) and action.widget and action.widget.role == "canvas":
                action.untried += max(_CANVAS_TRIES - self._turns.tries(action), 0)
        return chosen

    def complete(self, action: Action) -> tuple[Action, Feedback | None]:
        """The action with its values, and what to call with the transition that it makes."""
        if action.kind == Kind.MOVE:
            return action, None
        self._turns.count(action)
        if _needs_point(action):
            return replace(
                action, point=self._point(), onto_point=self._point() if action.kind == Kind.DRAG else None
            ), None
        if isinstance(action, BlankForm):
            *blanks, submit = action.parts
        elif action.kind in (Kind.TYPE, Kind.SELECT, Kind.UPLOAD) and action.widget and action.value is None:
            blanks, submit = [action], None
        else:
            return action, None
        fields = fields_of(blanks)
        if action.control not in self._form_of:
            address = submit and submit.widget and route(submit.widget.href).partition("?")[0]
            key = (address, *(field.id for field in fields)) if address else (action.control,)
            self._forms[key] = self._forms.get(key) or FormTries(fields, self._rng, self.seen)
            self._form_of[action.control] = self._forms[key]
        form = self._form_of[action.control]
        values, odd = form.next(fields, play_safe=action.en_route)
        self._turns.note_entry(values.values())
        learn = partial(form.learn, fields, values, odd)
        if submit is None:
            options = [option for option in fields[0].choices if option != fields[0].widget.value]
            value = values.get(fields[0].id, "")
            if options and value not in options:
                value = self._rng.choice(options)
            return replace(action, value=value), lambda _: learn(passed=True)
        parts = [part for field in fields if field.id in values and (part := field.set_to(values[field.id]))]
        filled = Action(Kind.FORM, parts=(*parts, submit), id=action.id, control=action.control)
        filled.untried, filled.en_route = action.untried, action.en_route
        return filled, lambda transition: learn(passed=_got_through(transition), shown=transition.after.widgets)

    def _point(self) -> Point:
        return round(self._rng.uniform(0.03, 0.97), 2), round(self._rng.uniform(0.03, 0.97), 2)


def _needs_point(action: Action) -> bool:
    if action.point or not action.widget or action.onto:
        return False
    return action.kind == Kind.DRAG or (action.widget.role == "canvas" and action.kind.endswith("click"))


def _got_through(transition: Transition) -> bool:
    """Whether the app took the form: it is gone, or the server said so, or a list has changed."""
    before, after = transition.before, transition.after
    if transition.faults or after.observation.ended:
        return False
    if any(request.status in (201, 204, 302, 303) for request in transition.effects.requests):
        return True
    submit = transition.action.subject
    assert submit
    shown = [{(it.role, it.name, it.row) for it in state.widgets if not it.blocked} for state in (before, after)]
    fields_gone = any(
        (it.role, it.name, it.row) not in shown[1]
        for it in before.widgets
        if it.form == submit.form and it.abilities and not it.blocked
    )
    return fields_gone or {row for *_, row in shown[0]} != {row for *_, row in shown[1]}
