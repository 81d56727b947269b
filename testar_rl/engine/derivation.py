"""From the widgets on a screen to the actions that can be taken there."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action
from testar_rl.core.observation import Observation
from testar_rl.core.widgets import Kind, Widget
from testar_rl.engine.inputs.fields import field_kind
from testar_rl.engine.inputs.valid import limits_of

_KEYS = ("Enter", "Escape", "Tab")
_MOST_DROPS = 8
_RETREATS = re.compile(r"cancel|close|back|reset|discard", re.IGNORECASE)
_OWN_NAMES = re.compile("deutsch|français|español|italiano|nederlands|português|русский|日本語")
"""Of languages. A picker of the app's language shows them so, while a field of data names them in one language."""
_MANY_LANGUAGES = 8


class BlankForm(Action):
    """A form to fill in: its parts are all of its fields, without values, and then the way to submit it."""

    __slots__ = ()


def why_withheld(widget: Widget, settings: Settings) -> str:
    """Why a control gets no action; empty if it gets some."""
    pattern = settings.click_filter
    if pattern and any((text := widget.tags.get(tag)) and pattern.fullmatch(text) for tag in settings.tags_to_filter):
        return "matches ClickFilter"
    return widget.blocked or ("changes the app's language" if _picks_language(widget) else "")


def derive_actions(observation: Observation, settings: Settings, *, jumps: bool = False) -> list[Action]:
    """With `jumps`, a web app also gets a GOTO, for the learner to aim."""
    if observation.ended:
        return []
    if observation.identity is not None:  # a game lists its own moves
        return [move for move in observation.commands if not (move.widget and why_withheld(move.widget, settings))]
    usable = [widget for widget in observation.widgets if widget.abilities and not why_withheld(widget, settings)]
    drops = _drop_targets(observation, usable)
    actions = [action for widget in usable for action in _actions_on(widget, drops)]
    if settings.form_filling_action:
        buttons = [(it, why_withheld(it, settings)) for it in observation.widgets if it.submits]
        waiting = [button for button, reason in buttons if reason == "disabled"]  # until its form is filled in
        barred = {button.form for button, reason in buttons if reason not in ("", "disabled")}
        actions += _forms(usable + waiting, barred)
    actions += [replace(command) for command in observation.commands]
    if jumps and actions and settings.sut_connector == "WEB_DRIVER" and not observation.halted:
        actions.append(Action(Kind.GOTO))
    return actions


def _picks_language(widget: Widget) -> bool:
    """Each language would make the whole app look new, and get its dangerous controls past the filters."""
    options = widget.constraints.options if widget.constraints else ()
    return len(options) >= _MANY_LANGUAGES and len(set(_OWN_NAMES.findall(" ".join(options).lower()))) >= 3


def _drop_targets(observation: Observation, usable: list[Widget]) -> list[Widget]:
    """Where no widget says that it takes a drop, the parts of the screen are told by their headings and controls."""
    if not any(Kind.DRAG in widget.abilities for widget in usable):
        return []
    if declared := [widget for widget in usable if Kind.DROP in widget.abilities]:
        return declared[:_MOST_DROPS]
    areas = {widget.place.partition("/")[0] for widget in usable if Kind.DRAG in widget.abilities}
    headings = [widget for widget in observation.widgets if widget.role == "heading" and not widget.blocked]
    return [widget for widget in headings + usable[::-1] if widget.place.partition("/")[0] in areas][:_MOST_DROPS]


def _actions_on(widget: Widget, drops: list[Widget]) -> Iterator[Action]:
    for kind in widget.abilities:
        if kind == Kind.KEY:
            if Kind.TYPE not in widget.abilities or not widget.form:  # in a form, Enter presses the submit button
                keys = _KEYS if field_kind(widget) else limits_of(widget).options or _KEYS
                yield from (Action(kind, widget, key) for key in keys)
        elif kind == Kind.SCROLL:
            yield from (Action(kind, widget, direction) for direction in ("down", "up"))
        elif kind == Kind.DRAG and drops and widget.role not in ("canvas", "slider"):
            yield from (Action(kind, widget, onto=drop) for drop in drops if drop is not widget)
        elif kind != Kind.DROP and (kind != Kind.SELECT or limits_of(widget).options):
            yield Action(kind, widget)


def _forms(usable: list[Widget], barred: set[str]) -> Iterator[Action]:
    """`barred` are the forms with a submit button that must not be pressed, and so not by Enter either."""
    blanks: defaultdict[str, list[Action]] = defaultdict(list)
    submits: defaultdict[str, list[Action]] = defaultdict(list)
    for index, widget in enumerate(usable):
        if kind := field_kind(widget):
            blanks[widget.form or f"\0{index}"].append(Action(kind, widget))
        elif widget.submits:
            submits[widget.form].append(Action(Kind.CLICK, widget))
    for form, fields in blanks.items():
        lines = [it.widget for it in fields if it.kind == Kind.TYPE and it.widget and _is_one_line(it.widget)]
        by_enter = [Action(Kind.KEY, lines[-1], "Enter")] if lines and form not in barred else []
        sending = [submit for submit in submits[form] if submit.widget and not _RETREATS.fullmatch(submit.widget.name)]
        for submit in sending or submits[form] or by_enter:
            yield BlankForm(Kind.FORM, parts=(*fields, submit))


def _is_one_line(widget: Widget) -> bool:
    return limits_of(widget).type not in ("textarea", "range", "color")
