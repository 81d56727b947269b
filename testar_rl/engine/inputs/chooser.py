"""Makes abstract actions concrete: which of its targets, and with what values."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from random import Random

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action, Point
from testar_rl.core.text import GENERATED, route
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
        self._forms: dict[tuple[str, ...], FormTries] = {}
        self._form_of: dict[str, FormTries] = {}
        """By control. The submit buttons of one form share its tries."""
        self._entered = ""
        """The texts of the latest form."""
        self._row: tuple[str, list[str]] | None = None
        """The latest control in a row, and that row's name."""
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
            tries = [self._tries[_target(action)] for action in group]
            fewest = min(tries)
            least = [action for action, count in zip(group, tries, strict=True) if count == fewest]
            action = self._pick(least, group) if len(group) > 1 else group[0]
            action.untried = 0 if fewest or action not in least else len(set(map(_target, least)))
            if form := self._form_of.get(action.control):
                action.untried += form.untried
                action.mendable = form.mending is not None
            elif _needs_point(action) and action.widget and action.widget.role == "canvas":
                action.untried += max(_CANVAS_TRIES - fewest, 0)
            chosen.append(action)
        return chosen

    def _pick(self, least: list[Action], group: list[Action]) -> Action:
        """The row that shows what was just entered, at times the one that was last worked on, then an end."""
        ours = (it for it in least if (marks := _marks(it)) and marks[0] in self._entered)
        stays = self._row and self._row[0] != group[0].control and self._rng.random() < 0.5
        same = (it for it in group if stays and self._row and _row_name(it) == self._row[1])
        ends = (end for end in (group[0], group[-1]) if end in least and not self._tries[_target(end)])
        return next(chain(ours, same, ends), None) or self._rng.choice(least)

    def complete(self, action: Action) -> tuple[Action, Feedback | None]:
        """The action with its values, and what to call with the transition that it makes."""
        self._tries[_target(action)] += 1
        if row := _row_name(action):
            self._row = action.control, row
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
        self._entered = " ".join(values.values())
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


def _target(action: Action) -> tuple[str, str]:
    """A page counts as tried however it was asked for."""
    page = action.value if action.kind == Kind.GOTO else action.destination
    is_page = page and "#" not in page.replace("#/", "")
    return ("".join(_marks(action)), page) if page and is_page else (action.control, action.variant)


def _row_name(action: Action) -> list[str]:
    return action.widget.row.split()[:2] if action.widget else []


def _marks(action: Action) -> list[str]:
    """Of our own texts in its row. A row that shows new ones is a new target."""
    return GENERATED.findall(action.widget.row) if action.widget and action.widget.row else []


def _variant(action: Action, read: Callable[[str], str]) -> str:
    """Numbers tell targets on one screen apart, as on a keypad, but a lone control's number is only a counter."""
    widget = action.subject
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
