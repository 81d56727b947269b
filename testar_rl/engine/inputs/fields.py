"""A form's widgets as fields that take values: a group of radio buttons is one field."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from testar_rl.core.actions import Action
from testar_rl.core.widgets import Kind, Widget
from testar_rl.engine.inputs.valid import limits_of
from testar_rl.model.looks import generic

_TOGGLES = ("checkbox", "switch")
_CONSENT = re.compile(r"\b(agree|accept|terms|confirm|understand)", re.IGNORECASE)
_REPETITION = re.compile(r"confirm|repeat|again|re-?(type|enter)|verif", re.IGNORECASE)
_MOST_ALIKE = 3
"""Of like fields in the rows of a list, only so many are filled in."""


@dataclass(slots=True)
class Field:
    id: str
    kind: Kind
    widgets: list[Widget]

    @property
    def widget(self) -> Widget:
        return self.widgets[0]

    @property
    def choices(self) -> Sequence[str]:
        """Empty for a field that takes free text or a file."""
        if self.kind == Kind.SELECT:
            return limits_of(self.widget).options
        if self.kind != Kind.CLICK:
            return ()
        return ("on", "off") if self.widget.role in _TOGGLES else [str(index) for index in range(len(self.widgets))]

    @property
    def likely_choices(self) -> Sequence[str]:
        """Without those that validation is sure to refuse."""
        if self.widget.role in _TOGGLES and (limits_of(self.widget).required or _CONSENT.search(self.widget.name)):
            return ["on"]
        return [it for it in self.choices if not re.match(r"\W*$|\W*(choose|select|pick)\b", it, re.I)] or self.choices

    def repeats(self, earlier: "Field") -> bool:
        """Whether it asks for the earlier field's value once more."""
        mine, theirs = limits_of(self.widget).type, limits_of(earlier.widget).type
        said = _REPETITION.search(f"{self.widget.name} {self.widget.key}")
        return self.kind == earlier.kind == Kind.TYPE and mine == theirs and bool(said)

    def set_to(self, value: str) -> Action | None:
        """None if it has that value already."""
        if self.kind != Kind.CLICK:
            known = self.kind != Kind.SELECT or value in self.choices
            return Action(self.kind, self.widget, value) if known and value != self.widget.value else None
        if self.widget.role in _TOGGLES:
            return Action(Kind.CLICK, self.widget) if bool(self.widget.checked) != (value == "on") else None
        radio = self.widgets[int(value) % len(self.widgets)]
        return None if radio.checked else Action(Kind.CLICK, radio)


def field_kind(widget: Widget) -> Kind | None:
    """How a widget is filled in; None if it is no field."""
    if widget.role in (*_TOGGLES, "radio"):
        return Kind.CLICK
    return next((kind for kind in (Kind.TYPE, Kind.SELECT, Kind.UPLOAD) if kind in widget.abilities), None)


def fields_of(blanks: Sequence[Action]) -> list[Field]:
    fields: dict[str, Field] = {}
    alike: Counter[str] = Counter()
    for blank in blanks:
        widget = blank.widget
        assert widget
        if widget.role == "radio":
            group = f"radio {generic(widget.key) or widget.place}"
            fields.setdefault(group, Field(group, blank.kind, [])).widgets.append(widget)
            continue
        name = f"{widget.role} {generic(widget.key)} {'' if widget.row else generic(widget.name)}"
        alike[name] += 1
        if not widget.row or alike[name] <= _MOST_ALIKE:
            fields[f"{name} {alike[name]}"] = Field(f"{name} {alike[name]}", blank.kind, [widget])
    return list(fields.values())
