"""Tries out a selection of moves on a fresh start, finding its own way between them through the model."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import networkx as nx

from testar_rl.core.errors import CannotFollow
from testar_rl.core.events import Finding
from testar_rl.core.steps import Step
from testar_rl.core.text import route
from testar_rl.core.widgets import Kind
from testar_rl.engine.budget import Budget
from testar_rl.engine.findings import Move
from testar_rl.engine.workers.worker import Worker
from testar_rl.model.abstraction import Abstraction
from testar_rl.model.graph import StateModel

_MOST_HOPS = 12


class Roads:
    """The transitions of this run that can be walked again."""

    def __init__(self, model: StateModel, abstraction: Abstraction) -> None:
        self.abstraction = abstraction
        locations: set[str] = {node["location"] for node in model.graph.nodes.values()}
        self._graph: nx.DiGraph[str] = nx.DiGraph()
        for source, target, action, edge in model.graph.edges(keys=True, data=True):
            step = edge.get("step")
            if step and step.page:
                locations.add(step.page)
                if step.target and step.target.role == "link":
                    locations.add(step.target.href)
            if step and source != target and step.kind not in (Kind.GOTO, Kind.BACK):
                weight = (model.actions[source][action].count / edge["count"]) ** 0.5 if not step.parts else 1.1
                if weight < self._graph.get_edge_data(source, target, {"weight": 1e9})["weight"]:
                    self._graph.add_edge(source, target, step=step, weight=weight)
        self._oldest = {route(it): it for it in sorted(locations, key=lambda it: (len(it), it), reverse=True)}

    def oldest_like(self, location: str) -> str:
        """The known location of its kind with the lowest record id, which is likeliest to exist in fresh data."""
        return self._oldest.get(route(location), location)

    def between(self, source: str, target: str) -> list[Step]:
        with suppress(nx.NetworkXException):
            _, path = nx.bidirectional_dijkstra(self._graph, source, target)
            return [self._graph.edges[edge]["step"] for edge in nx.utils.pairwise(path)]
        return []


class Trial:
    def __init__(self, session: Worker, roads: Roads, finding: Finding, budget: Budget) -> None:
        self._session, self._roads, self._budget = session, roads, budget
        self._fault_id, self._seed = finding.fault.id, finding.seed
        self._taken: list[Move] = []
        self._hit = False

    def run(self, moves: Sequence[Move], *, navigate: bool, longest: int) -> list[Move] | None:
        """What was really done, if it gave the fault within `longest` steps. Moves not on offer are skipped."""
        self._hit = any(fault.id == self._fault_id for fault in self._session.begin(self._seed).faults)
        for move in moves:
            if self._hit or self._budget.spent or self._session.observation.ended or len(self._taken) >= longest:
                break
            if navigate:
                self._approach(move)
            self._take(move.step, move.travels)
        late = self._session.end(linger=not self._hit and not self._budget.spent)
        hit = self._hit or any(fault.id == self._fault_id for fault in late)
        return self._taken if hit and len(self._taken) <= longest else None

    def _approach(self, move: Move) -> None:
        page = move.step.page or ""
        addresses = list(dict.fromkeys((page, self._roads.oldest_like(page)))) * move.addressable
        for _ in range(_MOST_HOPS):
            if self._hit or self._session.observation.ended or self._is_at_hand(move):
                return
            road = self._roads.between(self._state(), move.state)
            addresses = [address for address in addresses if address != self._session.observation.location]
            if addresses and len(road) != 1:
                road = [Step(Kind.GOTO, value=addresses.pop(0))]
            if not road or not self._take(road[0], travels=True):
                return

    def _is_at_hand(self, move: Move) -> bool:
        seen = self._session.observation
        with suppress(CannotFollow):
            move.step.resolve(seen, loosely=True)
            return not move.step.is_elsewhere(seen.location)
        return False

    def _take(self, step: Step, travels: bool) -> bool:
        seen = self._session.observation
        if self._hit or seen.ended:
            return False
        parts = [part for part in step.parts[:-1] if self._is_at_hand(Move(part, ""))]
        try:
            action = replace(step, parts=(*parts, *step.parts[-1:])).resolve(seen, loosely=True)
        except CannotFollow:
            return False
        state = self._state()
        outcome = self._session.execute(action)
        self._hit = any(fault.id == self._fault_id for fault in outcome.faults)
        if outcome.step and outcome.delivered:
            self._taken.append(Move(outcome.step, state, seen.addressable, travels))
        return outcome.delivered

    def _state(self) -> str:
        return self._roads.abstraction.state(self._session.observation).id
