"""Mends a refused form by what the app says beside its fields."""

import re
from collections import defaultdict
from collections.abc import Sequence

from testar_rl.core.widgets import Kind, Widget
from testar_rl.engine.inputs.fields import Field
from testar_rl.engine.inputs.valid import limits_of, meaning

EMPTY = "empty"
_GUESSES = (EMPTY, "number", "date", "time", "email", "url", "text")
_COMPLAINT = re.compile(r"required|valid|must|should|enter|cannot|can't|please|too \w+|exists|taken|format", re.I)
_MISSING = re.compile(r"required|blank|empty|missing", re.IGNORECASE)


class Complaints:
    def __init__(self) -> None:
        self.advice: dict[str, str] = {}
        """By field id, the kind of value to give it from now on."""
        self._refused: defaultdict[str, list[str]] = defaultdict(list)

    def hear(self, fields: Sequence[Field], values: dict[str, str], shown: Sequence[Widget]) -> bool:
        """Takes the widgets on show after a refusal, and tells whether there is something new to try."""
        now = {(it.key, it.name): it for it in shown if it.constraints}
        has_advice = False
        for field in fields:
            before = field.widget
            after = now.get((before.key, before.name))
            if not after or not self._is_faulted(field, after):
                continue
            refused = self._refused[field.id]
            was_empty = not values.get(field.id, before.value)
            refused.append(EMPTY if was_empty else self.advice.get(field.id) or meaning(before))
            if _MISSING.search(limits_of(after).hint) or limits_of(after).required:
                refused.append(EMPTY)
            guesses = (meaning(after), *_GUESSES) if field.kind == Kind.TYPE else ("any",)
            if guess := next((kind for kind in guesses if kind not in refused), None):
                self.advice[field.id], has_advice = guess, True
        return has_advice

    def _is_faulted(self, field: Field, after: Widget) -> bool:
        hint = limits_of(after).hint
        return bool(_COMPLAINT.search(hint)) and (hint != limits_of(field.widget).hint or field.id in self.advice)
