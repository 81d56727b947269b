"""The cheapest way to a control: through the controls that bring it up, or by URL."""

from collections import Counter, defaultdict
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

from testar_rl.core.actions import Action
from testar_rl.core.widgets import Kind
from testar_rl.learning.addresses import Addresses
from testar_rl.learning.promise import Promise
from testar_rl.learning.traits import is_in_pop_up
from testar_rl.model.graph import StateModel
from testar_rl.model.state import State, Transition

_MOST_STEPS = 200
"""Bounds one search, so that its time does not grow with the model."""
_MOST_OPENERS = 12
_MOST_STORED_EDGES = 20_000
_DUD = 2
"""After so many tries that left a state as it was, a control leads nowhere from there."""
_EXIT_COST = 3


class Leg(NamedTuple):
    """The first step of a route."""

    cost: float
    """Of the whole route, in steps."""
    control: int | None
    """The one to operate; None for a jump to a page."""
    address: str | None
    """Where to jump, in place of operating a control."""
    brings: int | None
    """The control that should be on offer afterwards; None if the step follows the wanted link itself."""
    stands_for: tuple[str, str] | None = None
    """As in `Action`, if the jump follows a link."""


class Navigator:
    """Knows the graph by what each control brings up, as that holds in states which have not been seen yet."""

    def __init__(self, model: StateModel, promise: Promise) -> None:
        self.addresses = Addresses(model, promise)
        self._promise = promise
        self._openers: defaultdict[int, dict[int, None]] = defaultdict(dict)
        """For each control, those that have brought it up, the latest last."""
        self._hits: defaultdict[int, Counter[int]] = defaultdict(Counter)
        """For each opener, how often each control that it has ever brought up was there after it."""
        self._tries: Counter[int] = Counter()
        self._failures: Counter[tuple[int, int]] = Counter()
        self._stays: dict[tuple[str, int], int] = {}
        """For each state and control that was tried there, how often running it has not left the state."""
        self._study(model)

    def _study(self, model: StateModel) -> None:
        index = self._promise.index

        def offers(state: str) -> set[int]:
            return {index[it.control] for it in model.actions[state].values() if it.control in index}

        for source, target, action in islice(model.graph.edges(keys=True), _MOST_STORED_EDGES):
            record = model.actions[source][action]
            if record.control in index and record.kind not in (Kind.GOTO, Kind.BACK):
                self.learn(index[record.control], offers(source), offers(target))

    def learn(self, opener: int, before: set[int], after: set[int]) -> None:
        hits = self._hits[opener]
        self._tries[opener] += 1
        for control in after - before:
            self._openers[control].pop(opener, None)
            self._openers[control][opener] = None
            self._failures.pop((opener, control), None)
        hits.update(after - before | (after & hits.keys()))

    def note_step(self, control: int, transition: Transition) -> None:
        if not transition.action.parts:  # a form may get through with other values
            key = transition.before.id, control
            self._stays[key] = (self._stays.get(key, 0) + 1) * (transition.after.id == transition.before.id)

    def fail(self, leg: Leg, offered: set[int]) -> None:
        """Whatever else the leg's control has not brought up this time would be sought in vain too."""
        assert leg.brings is not None
        if leg.control is None:
            self.addresses.forget_page(leg.brings)
        else:
            self._failures.update((leg.control, it) for it in {leg.brings, *self._hits[leg.control]} - offered)

    def route(self, start: State, at_hand: set[int], goal: int, limit: float) -> Leg | None:
        """Backs the cost up from the goal, cheapest first, to a control that is at hand or has an address."""
        addresses, best = self.addresses, None
        queue: list[tuple[float, int, int | None]] = [(0.0, goal, None)]
        costs = {goal: 0.0}
        for _ in range(_MOST_STEPS):
            if not queue or queue[0][0] >= limit:
                break
            cost, control, brings = heappop(queue)
            if cost > costs[control]:
                continue
            if control in at_hand and self._stays.get((start.id, control), 0) < _DUD:
                return Leg(cost, control, None, brings)
            legs = []
            if link := addresses.link(control):
                total = cost + addresses.cost(start, link.href) - 1
                legs.append(Leg(total, control, link.href, brings, (link.state, link.action)))
            if page := addresses.page(control):
                legs.append(Leg(cost + addresses.cost(start, page), None, page, control))
            for leg in legs:
                if leg.cost < limit:
                    best, limit = leg, leg.cost
            openers = self._openers[control]
            for opener in {*islice(reversed(openers), _MOST_OPENERS), *(at_hand & openers.keys())}:
                total = cost + self._cost(opener, control)
                if total < costs.get(opener, limit):
                    costs[opener] = total
                    heappush(queue, (total, opener, control))
        return best or (self._way_out(start, at_hand, goal) if limit > _EXIT_COST else None)

    def idle_exits(self, start: State) -> set[int]:
        """Escape brings up whatever a pop-up has covered, but only while there is one."""
        escapes = {self._promise.index[it.control] for it in start.actions if _is_exit(it) and it.value == "Escape"}
        return set() if escapes and any(is_in_pop_up(it) for it in start.widgets) else escapes

    def _way_out(self, start: State, at_hand: set[int], goal: int) -> Leg | None:
        """With no route and no jump, as in a window that nothing has closed yet, a key that has not been tried here."""
        for action in start.actions if start.actions[-1].kind != Kind.GOTO else ():
            control = self._promise.index[action.control]
            if _is_exit(action) and control in at_hand and (start.id, control) not in self._stays:
                return Leg(_EXIT_COST, control, None, goal)
        return None

    def _cost(self, opener: int, control: int) -> float:
        """About the tries until it brings the control up. A form can be given values that get through."""
        is_form = self._promise.sorts[opener] == "form"
        tries = 1.2 if is_form else (self._tries[opener] / self._hits[opener][control]) ** 0.5
        changes: float = self._promise.controls["changes"][opener]
        return float(tries + 0.2 * changes) * (1 + 2 * self._failures[opener, control] ** 2)


def _is_exit(action: Action) -> bool:
    return not action.widget and action.value in ("Escape", "Alt+F4")
