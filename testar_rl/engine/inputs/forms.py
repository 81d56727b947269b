"""The tries of one form: valid until it gets through, then one odd value at a time, and the options pairwise."""

from collections import Counter, deque
from collections.abc import Sequence
from itertools import combinations, pairwise, zip_longest
from random import Random

from testar_rl.core.text import GENERATED
from testar_rl.core.widgets import Kind, Widget
from testar_rl.engine.inputs.boundaries import boundary_values, file_names, is_declared_invalid
from testar_rl.engine.inputs.complaints import EMPTY, Complaints
from testar_rl.engine.inputs.fields import Field
from testar_rl.engine.inputs.seen import SeenValues, wants_code
from testar_rl.engine.inputs.valid import NUMERIC, TEMPORAL, limits_of, mark, meaning, valid_value

Values = dict[str, str]
"""By field id. A field that is left out is not touched."""
_Choice = tuple[str, str]

_SEEN, _REPEATED, _AS_NEIGHBOUR, _SWAPPED = "\0seen", "\0repeated", "\0as neighbour", "\0swapped"
"""Variations whose value is only known when their turn comes."""
_BLIND_TRIES = 3
"""A form may get through without showing it, so the variations start after so many tries in any case."""
_MOST_OPTION_TRIES = 40
_MOST_INVALID = 2
"""Of the values that a field says it will not take. The app seldom gets to see them."""


class FormTries:
    def __init__(self, fields: Sequence[Field], rng: Random, seen: SeenValues) -> None:
        self._rng, self._seen = rng, seen
        self._tries = 0
        self._complaints = Complaints()
        self.mending: Values | None = None
        """The values of a refused try, if the app's complaints suggest better ones."""
        self._passed: list[Values] = []
        self._optional: set[str] = set()
        """The fields that have been empty in a try that got through."""
        self._odd_but_passed: list[_Choice] = []
        self._covered: Counter[tuple[_Choice, ...]] = Counter()
        self._refusals: Counter[_Choice] = Counter()
        ranks = zip_longest(*([(field.id, value) for value in self._variations(field, fields)] for field in fields))
        widgets = {field.id: field.widget for field in fields}
        variations = [variation for rank in ranks for variation in rank if variation]
        self._queue = deque(
            sorted(variations, key=lambda it: it[1][:1] != "\0" and is_declared_invalid(widgets[it[0]], it[1]))
        )
        sizes = sorted((len(field.choices) for field in fields if field.choices), reverse=True)
        needed = sizes[0] * sizes[1] + 2 * (len(sizes) - 2) if len(sizes) > 1 else sum(sizes)
        self._option_tries = min(needed, _MOST_OPTION_TRIES)

    @property
    def untried(self) -> int:
        return len(self._queue) + self._option_tries

    def next(self, fields: Sequence[Field], *, play_safe: bool) -> tuple[Values, _Choice | None]:
        """The values for one try, and the odd one among them."""
        self._tries += 1
        if self.mending is not None:
            return self._mended(fields, self.mending), None
        ready = bool(self._passed) or (self._tries > _BLIND_TRIES and self._tries % 3 > 0)
        options_due = self._option_tries > 0 and (self._tries % 2 == 0 or not self._queue)
        odd = None
        if ready and not play_safe and not options_due:
            if self._queue:
                odd = self._queue.popleft()
            elif self._odd_but_passed and self._rng.random() < 0.5:
                odd = self._rng.choice(self._odd_but_passed)
        known_good = self._rng.choice(self._passed) if self._passed else None
        values = self._texts(fields, known_good if odd or play_safe or self._rng.random() < 0.5 else None)
        if known_good and (odd or play_safe) and self._rng.random() < 0.5:
            values |= {field.id: known_good[field.id] for field in fields if field.choices and field.id in known_good}
        elif known_good or self._tries % 3 != 2:
            values |= self._options(fields, daring=not odd and not play_safe)
        if not odd and not play_safe:
            self._option_tries = max(self._option_tries - 1, 0)
        if odd:
            self._apply(odd, fields, values)
        return _with_repetitions(fields, values, but=odd[0] if odd else ""), odd

    def learn(
        self,
        fields: Sequence[Field],
        values: Values,
        odd: _Choice | None,
        *,
        passed: bool,
        shown: Sequence[Widget] = (),
    ) -> None:
        """`shown` is what the screen held afterwards."""
        can_mend = not passed and not odd and self._complaints.hear(fields, values, shown)
        self.mending = values if can_mend and not self._passed else None
        chosen = [(field.id, values[field.id]) for field in fields if field.choices and field.id in values]
        if passed or not odd:
            self._covered.update([*combinations(chosen, 1), *combinations(chosen, 2)])
        if odd:
            self._odd_but_passed += [odd] if passed and odd not in self._odd_but_passed else []
        elif passed:
            self._optional.update(it.id for it in fields if not values.get(it.id, it.widget.value))
            self._passed = [*self._passed[-19:], values]
        for choice in chosen:
            if passed:
                self._refusals[choice] = -1000  # it has proved acceptable
            elif not odd and self._passed:
                self._refusals[choice] += 1

    def _mended(self, fields: Sequence[Field], refused: Values) -> Values:
        values = dict(refused)
        for position, field in enumerate(fields):
            if field.id in self._complaints.advice:
                values[field.id] = self._rng.choice(field.likely_choices or [self._fitting(field, position)])
        return _with_repetitions(fields, values)

    def _fitting(self, field: Field, position: int) -> str:
        if field.kind == Kind.UPLOAD:
            return file_names(field.widget, self._rng)[0]
        kind = self._complaints.advice.get(field.id, "")
        return "" if kind == EMPTY else valid_value(field.widget, self._rng, position, kind)

    def _variations(self, field: Field, fields: Sequence[Field]) -> list[str]:
        if field.kind == Kind.UPLOAD:
            return file_names(field.widget, self._rng)[1:]
        if field.choices:
            return []
        values, kind = boundary_values(field.widget, self._rng), meaning(field.widget)
        for surplus in [value for value in values if is_declared_invalid(field.widget, value)][_MOST_INVALID:]:
            values.remove(surplus)
        if kind in (*NUMERIC, *TEMPORAL, "time"):
            if sum(not other.choices and meaning(other.widget) == kind for other in fields) > 1:
                values[1:1] = [_SWAPPED, _AS_NEIGHBOUR]
        elif kind != "password":
            values[3:3] = [_REPEATED, _SEEN] if kind == "text" else [_REPEATED]
            values[:0] = [_SEEN] * 2 * wants_code(field.widget)
        return [*self._seen.users_own, *values]

    def _texts(self, fields: Sequence[Field], known_good: Values | None) -> Values:
        """All empty fields the first time, then only the needed ones, then some."""
        share = 1.0 if self._tries == 1 else 0.0 if self._tries == 2 else self._rng.choice((0.5, 1.0, 1.0, 1.0))
        values = {}
        for position, field in enumerate(field for field in fields if not field.choices):
            widget = field.widget
            if known_good is not None:
                if field.id in known_good:
                    values[field.id] = GENERATED.sub(lambda _: mark(self._rng), known_good[field.id])
                elif field.kind == Kind.TYPE and not widget.value and field.id not in self._optional:
                    values[field.id] = self._fitting(field, position)
            elif field.kind == Kind.UPLOAD or field.id in self._complaints.advice:
                values[field.id] = self._fitting(field, position)
            elif (
                (limits_of(widget).required and (not widget.value or self._tries > 2))
                or not position
                or self._rng.random() < share / (2 if widget.value and self._tries < 3 else 1)
            ):
                reuse = not self._passed and self._tries > 2 and meaning(widget) == "text" and self._rng.random() < 0.3
                values[field.id] = self._seen.pick(widget) if reuse else valid_value(widget, self._rng, position)
        return values

    def _options(self, fields: Sequence[Field], *, daring: bool) -> Values:
        """Field by field, the choice that adds most pairs that have not been tried."""
        order = {field.id: index for index, field in enumerate(fields)}
        chosen: list[_Choice] = []
        with_choices = [field for field in fields if field.choices]
        for field in self._rng.sample(with_choices, min(len(with_choices), 12)):
            labels = field.choices if daring and self._passed and self._rng.random() < 0.15 else field.likely_choices

            def gain(choice: _Choice) -> float:
                pairs = (tuple(sorted((choice, other), key=lambda it: order[it[0]])) for other in chosen)
                new = sum(1 / (1 + self._covered[pair]) for pair in pairs) + 2 * (not self._covered[choice,])
                return new - 3 * max(self._refusals[choice], 0) + self._rng.random() / 10

            chosen.append(max(((field.id, label) for label in labels[:200]), key=gain))
        return dict(chosen)

    def _apply(self, odd: _Choice, fields: Sequence[Field], values: Values) -> None:
        field_id, value = odd
        field = next((field for field in fields if field.id == field_id), None)
        if field is None:
            return
        if value == _SEEN:
            value = self._seen.pick(field.widget)
        elif value == _REPEATED:
            value = self._passed[-1].get(field_id, "") if self._passed else self._seen.pick(field.widget)
        elif value in (_AS_NEIGHBOUR, _SWAPPED):
            kind = meaning(field.widget)
            own = values.get(field_id) or valid_value(field.widget, self._rng)
            neighbours = [it for it in fields if it is not field and not it.choices and meaning(it.widget) == kind]
            if not neighbours:
                value = valid_value(field.widget, self._rng)
            else:
                other = self._rng.choice(neighbours)
                theirs = values.get(other.id) or other.widget.value or own
                values[other.id], value = (own if value == _SWAPPED else theirs), theirs
        values[field_id] = value


def _with_repetitions(fields: Sequence[Field], values: Values, but: str = "") -> Values:
    """Has a field that asks for an entry once more agree with it."""
    for earlier, field in pairwise(fields):
        if field.repeats(earlier) and earlier.id in values and field.id != but:
            values[field.id] = values[earlier.id]
    return values
