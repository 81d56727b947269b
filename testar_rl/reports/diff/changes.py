"""What one version has that the other lacks, and whether the other run was in a position to see it."""

from dataclasses import dataclass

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
        shared = [own.places[screen] for screen in pairs]
        self._lacking = {control for place in shared for control in place.offers} - other.controls
        maybe = self._maybe_there()
        unpaired = [(screen, place) for screen, place in own.places.items() if screen not in pairs]
        self.alone = [place for screen, place in unpaired if screen not in maybe]
        self.unvisited = [place for screen, place in unpaired if screen in maybe]
        """States that the other version may well have."""
        self.controls: dict[str, tuple[str, str]] = {}
        """Those that it has alone on a state of both, with their labels and that state's name."""
        self.transitions: list[str] = []
        self.rerouted: list[tuple[Place, str]] = []
        self.untried = 0
        """How many of its transitions the other run did not try."""
        for place in shared:
            for control in place.offers.keys() & self._lacking:
                self.controls.setdefault(control, (place.offers[control], place.name))
        for screen, place in own.places.items():
            for control in place.leads:
                self._sort_transition(screen, place, control)

    def destinations(self, place: Place, control: str) -> str:
        return " or ".join(sorted({self._own.places[screen].name for screen in place.leads[control]}))

    def _sort_transition(self, screen: Screen, place: Place, control: str) -> None:
        twin = self._other.places[self._pairs[screen]] if screen in self._pairs else None
        if control in self._lacking or place in self.alone:
            self.transitions.append(f"{place.name}: {place.offers[control]} → {self.destinations(place, control)}")
        elif twin is None or control not in twin.leads:
            self.untried += len(place.leads[control])
        elif self._leads_elsewhere(control):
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
        entered = {screen for outcomes in own.outcomes.values() for screen in outcomes}
        found = {*self._pairs, *(own.places.keys() - entered)}
        if not self._leads_elsewhere(START):
            found |= own.outcomes[START]
        waiting = list(found)
        while waiting:
            for control, targets in own.places[waiting.pop()].leads.items():
                if control not in self._lacking and not self._leads_elsewhere(control):
                    waiting += targets - found
                    found |= targets
        return found


class Difference:
    def __init__(self, old_model: StateModel, new_model: StateModel) -> None:
        collections = {*old_model.memory["collections"], *new_model.memory["collections"]}
        old, new = Version(old_model, collections), Version(new_model, collections)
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
            f"{place.name}: {place.offers[control]} → {self.new.destinations(twins[place.state], control)}, "
            f"was {self.old.destinations(place, control)}"
            for place, control in self.old.rerouted
        ]

    @property
    def controls(self) -> dict[str, list[str]]:
        """One with the same label in both has changed, as a form has that got another field."""
        before, after = (dict(side.controls.values()) for side in (self.old, self.new))
        groups = {"added": after.keys() - before, "removed": before.keys() - after, "changed": before.keys() & after}
        where = before | after
        return {how: [f"{label} in {where[label]}" for label in sorted(labels)] for how, labels in groups.items()}

    @property
    def transitions(self) -> dict[str, list[str]]:
        return {"added": self.new.transitions, "removed": self.old.transitions, "changed": self.rerouted}

    @property
    def count(self) -> int:
        states = len(self.old.alone) + len(self.new.alone) + len(self.changed)
        return states + sum(map(len, [*self.controls.values(), *self.transitions.values()]))
