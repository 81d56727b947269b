"""Where a jump by URL leads to each control, and what such a jump costs in this app."""

from collections import defaultdict
from math import inf
from typing import NamedTuple

from testar_rl.core.text import ROUTING_FRAGMENT
from testar_rl.core.widgets import DIALOGS, Kind
from testar_rl.learning.promise import Promise
from testar_rl.model.graph import StateModel
from testar_rl.model.state import State, Transition

_JUMP = 1.15
"""A little more than a click, which also runs what the app has attached to the link."""
_RESTART = 5.0
"""For loading an app that lives in one page, which is slow and loses what it holds in memory."""


class Link(NamedTuple):
    """As it was last seen."""

    href: str
    state: str
    action: str


class Addresses:
    def __init__(self, model: StateModel, promise: Promise) -> None:
        self._model, self._promise = model, promise
        self._links: dict[int, Link] = {}
        self._pages: dict[int, str] = {}
        """The latest location that offered each control as soon as it was loaded."""
        self._residents: defaultdict[str, set[int]] = defaultdict(set)
        self._needs_click: set[int] = set()
        self._loads = self._routings = 0
        """How many links have loaded a page, and how many have changed the location without."""
        for control, (link, page, loads) in model.memory["addresses"].items():
            self._loads += loads
            self._pages[promise.index[control]] = page
            if link:
                self._links[promise.index[control]] = Link(*link)

    def link(self, control: int) -> Link | None:
        """A link that has targets to try is better clicked where they are."""
        it = self._promise.controls[control]
        return None if control in self._needs_click or (it["tries"] and it["untried"] > 0) else self._links.get(control)

    def page(self, control: int) -> str | None:
        return self._pages.get(control)

    def cost(self, start: State, address: str) -> float:
        seen = start.observation
        if start.actions[-1].kind != Kind.GOTO or start.actions[-1].value:
            return inf  # no jump is on offer
        if address != seen.location and "#" in address and address.partition("#")[0] == seen.location.partition("#")[0]:
            stays_open = any(widget.role in DIALOGS for widget in seen.widgets)
            return _JUMP if ROUTING_FRAGMENT.search(address) and not stays_open else inf
        return _JUMP + (address == seen.location) / 2 if self._loads > self._routings else _RESTART

    def study(self, state: State, indices: list[int], *, is_loaded: bool) -> None:
        """`is_loaded` tells that the state is what its location shows by itself."""
        seen, sorts = state.observation, self._promise.sorts
        page = seen.location if is_loaded and seen.addressable else ""
        if page:
            for gone in self._residents[page].difference(indices):
                del self._pages[gone]
            self._residents[page] = set(indices)
        for action, index in zip(state.actions, indices, strict=True):
            is_new = index not in self._links and index not in self._pages
            if is_plain := sorts[index] == "link" and action.widget and not action.widget.scripted:
                self._links[index] = Link(action.destination, state.id, action.id)
            if page and (earlier := self._pages.get(index, "")) != page:
                self._residents[earlier].discard(index)
                self._pages[index] = page
                if not self._residents[earlier]:
                    del self._residents[earlier]
            if is_new and (page or is_plain):
                self._store(index)

    def learn(self, control: int, transition: Transition) -> None:
        action, seen = transition.action, transition.after.observation
        link, landed = action.destination, seen.location
        if landed == transition.before.observation.location or action.kind != Kind.CLICK:
            return
        if not link and seen.addressable and all(request.method == "GET" for request in transition.effects.requests):
            self._links[control] = Link(landed, transition.before.id, action.id)  # a menu entry, say
        elif link == landed:
            loaded = any(it.location == link.partition("#")[0] for it in transition.effects.requests)
            self._loads += loaded
            self._routings += not loaded

    def distrust_link(self, control: int) -> None:
        self._needs_click.add(control)

    def forget_page(self, control: int) -> None:
        self._residents[self._pages.pop(control, "")].discard(control)

    def _store(self, control: int) -> None:
        places = [self._links.get(control), self._pages.get(control, ""), self._loads > self._routings]
        self._model.remember("addresses", self._promise.names[control], places)
