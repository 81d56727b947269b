"""What one version has that the other lacks, and whether the other run was in a position to see it."""

from dataclasses import dataclass

from testar_rl.core.widgets import Kind
from testar_rl.model.graph import StateModel
from testar_rl.reports.diff.pairing import pair_screens
from testar_rl.reports.diff.versions import START, Place, Screen, Version


@dataclass(frozen=True)
class ChangedState:
    old: Place
    new: Place
    removed: list[str]
    added: list[str]


class Side:
    """One version seen from the other. What it has `alone` was removed if it is the old one, and else added."""

    def __init__(self, own: Version, other: Version, pairs: dict[Screen, Screen]) -> None:
        self._own, self._other, self._pairs = own, other, pairs
        self.controls: dict[str, str] = {}
        """The controls that it has alone on a state of both, each with that state's name."""
        self._lacking: set[str] = set()
        for screen, twin in pairs.items():
            self._find_lacking_controls(own.places[screen], screen - twin)
        # From different states one control may well lead to different pages, as one that opens a menu does.
        tried = (own.places[screen].leads.keys() & other.places[twin].leads for screen, twin in pairs.items())
        self._diverted = set(filter(self._leads_elsewhere, {START}.union(*tried)))
        maybe = self._maybe_there()
        self.alone = [place for screen, place in own.places.items() if screen not in maybe]
        self.unvisited = [place for screen, place in own.places.items() if screen in maybe and screen not in pairs]
        """States that the other version may well have."""
        self.transitions: list[str] = []
        self.rerouted: list[tuple[Place, str]] = []
        self.untried = 0
        """How many of its transitions the other run did not try."""
        for screen, place in own.places.items():
            for control in place.leads:
                self._sort_transition(screen, control, screen not in maybe)

    def destinations(self, place: Place, control: str) -> str:
        return " or ".join(sorted({self._own.places[screen].name for screen in place.leads[control]}))

    def _find_lacking_controls(self, place: Place, own_features: Screen) -> None:
        """A link that is no feature of its state is one to the app's data."""
        for control, action in place.offers.items():
            is_data = action.label.startswith("click link") and not any(it.startswith('link "') for it in own_features)
            if control not in self._other.controls and not is_data:
                self._lacking.add(control)
                self.controls.setdefault(action.label, place.name)

    def _sort_transition(self, screen: Screen, control: str, is_alone: bool) -> None:
        place = self._own.places[screen]
        twin = self._other.places[self._pairs[screen]] if screen in self._pairs else None
        if is_alone or control in self._lacking:
            self.transitions.append(
                f"{place.name}: {place.offers[control].label} → {self.destinations(place, control)}"
            )
        elif twin is None or control not in twin.leads:
            self.untried += len(place.leads[control])
        elif control in self._diverted:
            self.rerouted.append((place, control))

    def _leads_elsewhere(self, control: str) -> bool:
        """Whether both runs tried it, and it never took them to the same page or state."""
        own, other = self._own.outcomes[control], self._other.outcomes.get(control)
        if not other or any(self._pairs.get(screen) in other for screen in own):
            return False
        return {self._own.places[it].page for it in own}.isdisjoint(self._other.places[it].page for it in other)

    def _maybe_there(self) -> set[Screen]:
        """All but the screens to which every known way is closed in the other version."""
        own = self._own
        only_jumped_to = own.places.keys() - own.reachable(own.outcomes[START])
        starts = () if START in self._diverted else own.outcomes[START]
        return own.reachable(
            [*self._pairs, *only_jumped_to, *starts],
            lambda control: control not in self._lacking and control not in self._diverted,
        )


class Difference:
    def __init__(self, old_model: StateModel, new_model: StateModel) -> None:
        old, new = Version(old_model, new_model), Version(new_model, old_model)
        pairs = pair_screens(old, new)
        self.old = Side(old, new, pairs)
        self.new = Side(new, old, {after: before for before, after in pairs.items()})
        self.changed = [
            ChangedState(old.places[before], new.places[after], sorted(before - after), sorted(after - before))
            for before, after in pairs.items()
            if before != after
        ]
        self.same = len(pairs) - len(self.changed)
        twins = {old.places[before].state: new.places[after] for before, after in pairs.items()}
        self.rerouted = [
            f"{place.name}: {place.offers[control].label} → {self.new.destinations(twins[place.state], control)}, "
            f"was {self.old.destinations(place, control)}"
            for place, control in self.old.rerouted
        ]

    @property
    def controls(self) -> dict[str, list[str]]:
        changed = {
            action.label: change.new.name
            for change in self.changed
            for control, action in change.new.offers.items()
            if action.kind == Kind.FORM and change.old.offers.get(control, action).control != action.control
        }
        groups = {"added": self.new.controls, "removed": self.old.controls, "changed": changed}
        return {how: [f"{label} in {group[label]}" for label in sorted(group)] for how, group in groups.items()}

    @property
    def transitions(self) -> dict[str, list[str]]:
        groups = {"added": self.new.transitions, "removed": self.old.transitions, "changed": self.rerouted}
        return {how: sorted(set(lines)) for how, lines in groups.items()}

    @property
    def count(self) -> int:
        states = len(self.old.alone) + len(self.new.alone) + len(self.changed)
        return states + sum(map(len, [*self.controls.values(), *self.transitions.values()]))
