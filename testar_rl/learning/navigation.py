"""The cheapest way to a control: through the controls that bring it up, or by URL."""

from collections import Counter, defaultdict
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

from testar_rl.core.widgets import Kind
from testar_rl.learning.addresses import Addresses
from testar_rl.learning.promise import Promise
from testar_rl.model.graph import StateModel
from testar_rl.model.state import State

_MOST_STEPS = 200
"""Bounds one search, so that its time does not grow with the model."""
_MOST_OPENERS = 12
_MOST_STORED_EDGES = 20_000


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

    def fail(self, leg: Leg) -> None:
        assert leg.brings is not None
        if leg.control is None:
            self.addresses.forget_page(leg.brings)
        else:
            self._failures[leg.control, leg.brings] += 1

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
            if control in at_hand:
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
        return best

    def _cost(self, opener: int, control: int) -> float:
        """About the tries until it brings the control up. A form can be given values that get through."""
        is_form = self._promise.sorts[opener] == "form"
        tries = 1.2 if is_form else (self._tries[opener] / self._hits[opener][control]) ** 0.5
        changes: float = self._promise.controls["changes"][opener]
        return float(tries + 0.2 * changes) * (1 + 2 * self._failures[opener, control] ** 2)
