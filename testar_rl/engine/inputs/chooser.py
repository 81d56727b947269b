"""Makes abstract actions concrete: which of its targets, and with what values."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action, Point
from testar_rl.core.widgets import Kind
from testar_rl.engine.derivation import BlankForm
from testar_rl.engine.inputs.fields import fields_of
from testar_rl.engine.inputs.forms import FormTries
from testar_rl.engine.inputs.seen import SeenValues
from testar_rl.model.looks import generic
from testar_rl.model.state import Transition

Feedback = Callable[[Transition], None]
_CANVAS_TRIES = 30


class InputChooser:
    def __init__(self, settings: Settings, rng: Random) -> None:
        self._rng = rng
        self.seen = SeenValues(rng, settings.input_values)
        self._forms: dict[str, FormTries] = {}
        self._tries: Counter[tuple[str, str]] = Counter()

    def least_tried(self, actions: Sequence[Action]) -> list[Action]:
        """One action for each abstract action, with `untried` set."""
        groups: defaultdict[str, list[Action]] = defaultdict(list)
        for action in actions:
            groups[action.id].append(action)
        chosen = []
        for group in groups.values():
            for action in group:
                action.variant = _variant(action, str if len(group) > 1 else generic)
            group[-1].variant += " last" * (len(group) > 1)  # the end of a list is a boundary too
            tries = [self._tries[action.control, action.variant] for action in group]
            fewest = min(tries)
            least = [action for action, count in zip(group, tries, strict=True) if count == fewest]
            action = least[0] if len(least) == 1 else self._rng.choice(least)
            action.untried = 0 if fewest else len({it.variant for it in least})
            if form := self._forms.get(action.control):
                action.untried += form.untried
            elif _needs_point(action) and action.widget and action.widget.role == "canvas":
                action.untried += max(_CANVAS_TRIES - fewest, 0)
            chosen.append(action)
        return chosen

    def complete(self, action: Action) -> tuple[Action, Feedback | None]:
        """The action with its values, and what to call with the transition that it makes."""
        self._tries[action.control, action.variant] += 1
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
        if action.control not in self._forms:
            self._forms[action.control] = FormTries(fields, self._rng, self.seen)
        form = self._forms[action.control]
        values, odd = form.next(fields, play_safe=action.en_route)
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
        return filled, lambda transition: learn(passed=_got_through(transition))

    def _point(self) -> Point:
        return round(self._rng.uniform(0.03, 0.97), 2), round(self._rng.uniform(0.03, 0.97), 2)


def _variant(action: Action, read: Callable[[str], str]) -> str:
    """Numbers tell targets on one screen apart, as on a keypad, but a lone control's number is only a counter."""
    widget = action.parts[-1].widget if action.parts else action.widget
    if widget is None:
        return ""
    if action.onto:
        return f"{action.onto.place} {generic(action.onto.name or action.onto.key)}"
    return f"{read(widget.name)} {read(widget.href)} {generic(widget.row)} {widget.checked}"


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
    submit = transition.action.parts[-1].widget
    assert submit
    shown = [{(it.role, it.name, it.row) for it in state.widgets if not it.blocked} for state in (before, after)]
    fields_gone = any(
        (it.role, it.name, it.row) not in shown[1]
        for it in before.widgets
        if it.form == submit.form and it.abilities and not it.blocked
    )
    return fields_gone or {row for *_, row in shown[0]} != {row for *_, row in shown[1]}
