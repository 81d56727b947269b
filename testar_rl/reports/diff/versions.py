"""One side of a comparison: a model without what only its own run happened to learn."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from testar_rl.core.widgets import DIALOGS
from testar_rl.model.graph import ActionRecord, StateModel
from testar_rl.model.looks import generic
from testar_rl.model.routes import Routes
from testar_rl.reports.html.layout import SHORTCUTS
from testar_rl.reports.names import state_names

Screen = frozenset[str]
"""A state by its features. States that a run split on a hint are one screen again."""
START = "start"
"""Stands for a control that leads to the initial states."""


@dataclass(eq=False)
class Place:
    state: str
    name: str
    location: str
    page: str
    offers: dict[str, ActionRecord] = field(default_factory=dict)
    leads: defaultdict[str, set[Screen]] = field(default_factory=lambda: defaultdict(set))
    """Where the controls that were tried led."""


class Version:
    """A control goes by its id if the other model has that too, and else by its label: the id of a link changes with
    what a run has learned about the app's URLs, and that of a form with its fields."""

    def __init__(self, model: StateModel, other: StateModel) -> None:
        routes = Routes({*model.memory["collections"], *other.memory["collections"]}, lambda _: None)
        names = state_names(model, model.graph)
        self._shared_ids = {action.control for actions in other.actions.values() for action in actions.values()}
        self.places: dict[Screen, Place] = {}
        self.outcomes: defaultdict[str, set[Screen]] = defaultdict(set)
        """Where each control led, from whichever screen."""
        self.on_page: defaultdict[str, set[str]] = defaultdict(set)
        """All features that were ever seen on each page."""
        screens, nodes = {}, model.graph.nodes
        for state in sorted(nodes, key=lambda state: (nodes[state]["location"], state)):
            node = nodes[state]
            page = routes.path(node["location"])
            features = (f"page {page}" if it.startswith("page ") else it for it in node["features"])
            screen = screens[state] = frozenset(it for it in features if not it.startswith("with "))
            place = self.places.setdefault(screen, Place(state, names[state], node["location"], page))
            place.offers |= {self._key(it): it for it in model.actions[state].values() if it.kind not in SHORTCUTS}
            self.on_page[page] |= screen
            if node["initial"]:
                self.outcomes[START].add(screen)
        for source, target, key in model.graph.edges(keys=True):
            action = model.actions[source][key]
            if action.kind not in SHORTCUTS:
                self.places[screens[source]].leads[self._key(action)].add(screens[target])
                self.outcomes[self._key(action)].add(screens[target])
        self.controls = {name for actions in model.actions.values() for it in actions.values() for name in _names(it)}
        """The ids and labels of all that it offered."""
        self.passing = self._find_passing()
        """The features that came and went on some page, other than behind a dialog."""

    def reachable(self, starts: Iterable[Screen], is_open: Callable[[str], bool] = lambda _: True) -> set[Screen]:
        found = set(starts)
        waiting = list(found)
        while waiting:
            for control, targets in self.places[waiting.pop()].leads.items():
                if is_open(control):
                    waiting += targets - found
                    found |= targets
        return found

    def _find_passing(self) -> set[str]:
        first: dict[str, Screen] = {}
        passing: set[str] = set()
        for screen, place in self.places.items():
            if not any(feature.partition(" ")[0] in DIALOGS for feature in screen):
                passing |= screen ^ first.setdefault(place.page, screen)
        return passing

    def _key(self, action: ActionRecord) -> str:
        control, label = _names(action)
        return control if control in self._shared_ids else label


def _names(action: ActionRecord) -> tuple[str, str]:
    return action.control, generic(action.label)
