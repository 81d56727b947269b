"""Splits a state when one action in it leads to different places, and something on the screen tells which."""

from collections import defaultdict
from dataclasses import dataclass

from testar_rl.core.observation import Observation
from testar_rl.core.text import GENERATED, digest
from testar_rl.core.widgets import Kind
from testar_rl.model.graph import StateModel
from testar_rl.model.looks import generic
from testar_rl.model.state import Transition

_HINT = "with "
_EVIDENCE = 2
"""How often each of two outcomes must have been seen."""
_MOST_SPLITS = 6


@dataclass(slots=True)
class _Sightings:
    """The hints on the screens from which an action led to one outcome."""

    always: set[str]
    ever: set[str]
    count: int = 0


class Splitter:
    def __init__(self, model: StateModel) -> None:
        self._model = model
        self._splits: dict[str, list[str]] = model.memory["splits"]
        self._outcomes: defaultdict[tuple[str, str], dict[str, _Sightings]] = defaultdict(dict)

    def refine(self, features: frozenset[str], observation: Observation) -> frozenset[str]:
        telling = self._splits.get(_base(features)) if self._splits else None
        return features | _hints(observation).intersection(telling) if telling else features

    def learn(self, transition: Transition) -> None:
        before, widget = transition.before, transition.action.widget
        if (
            transition.action.kind != Kind.CLICK
            or not widget
            or before.observation.identity
            or widget.row
            or widget.role == "link"
        ):
            return  # the outcome may depend on the target or the input, not on the state
        hints = _hints(before.observation)
        outcomes = self._outcomes[before.id, transition.action.id]
        latest = outcomes.setdefault(transition.after.id, _Sightings(set(hints), set()))
        latest.always &= hints
        latest.ever |= hints
        latest.count += 1
        for other in outcomes.values():
            telling = (latest.always - other.ever) | (other.always - latest.ever)
            if telling and min(latest.count, other.count) >= _EVIDENCE:
                self._split(_base(before.features), min(telling))
                outcomes.clear()
                return

    def _split(self, base: str, hint: str) -> None:
        known = self._splits.get(base, [])
        if hint not in known and len(known) < _MOST_SPLITS:
            self._model.remember("splits", base, [*known, hint])


def _base(features: frozenset[str]) -> str:
    return digest(*sorted(feature for feature in features if not feature.startswith(_HINT)))


def _hints(observation: Observation) -> set[str]:
    """What the abstraction leaves out until it proves to matter."""
    hints = set()
    for widget in observation.widgets:
        if widget.row or GENERATED.search(widget.name):
            continue
        if widget.role == "heading":
            hints.add(f"{_HINT}heading {widget.name}")
        elif widget.checked:
            hints.add(f"{_HINT}{widget.role} {generic(widget.name)} on")
        elif Kind.SELECT in widget.abilities:
            hints.add(f"{_HINT}{generic(widget.name)} set to {generic(widget.value)}")
        elif Kind.TYPE in widget.abilities and widget.value:
            hints.add(f"{_HINT}{generic(widget.name)} filled in")
    return hints
