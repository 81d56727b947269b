"""One side of a comparison: a model without what only its own run happened to learn."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, field

from testar_rl.model.graph import StateModel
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
    page: str
    offers: dict[str, str] = field(default_factory=dict)
    """The label of each control."""
    leads: defaultdict[str, set[Screen]] = field(default_factory=lambda: defaultdict(set))
    """Where the controls that were tried led."""


class Version:
    def __init__(self, model: StateModel, collections: Container[str]) -> None:
        """`collections` are those that either run found among the app's URLs."""
        routes = Routes(collections, lambda _: None)
        names = state_names(model, model.graph)
        self.places: dict[Screen, Place] = {}
        self.outcomes: defaultdict[str, set[Screen]] = defaultdict(set)
        """Where each control led, from whichever screen."""
        self.on_page: defaultdict[str, set[str]] = defaultdict(set)
        """All features that were ever seen on each page."""
        screens = {}
        for state, node in sorted(model.graph.nodes(data=True), key=lambda it: (it[1]["location"], it[0])):
            page = routes.pattern(node["location"]).partition("?")[0]
            features = (f"page {page}" if it.startswith("page ") else it for it in node["features"])
            screen = screens[state] = frozenset(it for it in features if not it.startswith("with "))
            place = self.places.setdefault(screen, Place(state, names[state], page))
            actions = model.actions[state].values()
            place.offers |= {action.control: action.label for action in actions if action.kind not in SHORTCUTS}
            self.on_page[page] |= screen
            if node["initial"]:
                self.outcomes[START].add(screen)
        for source, target, key in model.graph.edges(keys=True):
            action = model.actions[source][key]
            if action.kind not in SHORTCUTS:
                self.places[screens[source]].leads[action.control].add(screens[target])
                self.outcomes[action.control].add(screens[target])
        self.controls = {control for place in self.places.values() for control in place.offers}
