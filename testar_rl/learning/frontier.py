"""The default Q-function for games, which offer the same moves everywhere: go and try the most unusual thing.

The words of a state's features are its facts, such as what lies in one cell of the view. A move that is untried in a
state is worth more the less it has been tried in the presence of those facts. A move that seldom
does anything, such as picking up, starts a new phase when it does: what was in vain before may work now.
"""

from collections import Counter, deque
from math import inf
from random import Random

import numpy as np
from numpy.typing import NDArray

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action
from testar_rl.learning.base import QFunction
from testar_rl.model.graph import StateModel
from testar_rl.model.state import State, Transition

Route = list[tuple[str, str]]
"""States, each with the action to take there. The first step comes last."""

_MOST_STATES = 3000
"""Bounds one search."""
_SELDOM = 0.4
_PATIENCE = 2
"""Added to each distance, so that a few steps do not outweigh a better target."""


class FrontierQFunction(QFunction):
    explores = True

    def __init__(self, settings: Settings, model: StateModel, rng: Random) -> None:
        super().__init__(settings, model, rng)
        self._fact_numbers: dict[tuple[str, str], int] = {}
        self._facts: dict[str, NDArray[np.intp]] = {}
        self._tries: dict[str, NDArray[np.float64]] = {}
        """For each action, how often it was first tried in a state with each fact."""
        self._changes: Counter[tuple[str, bool]] = Counter()
        """How often a first try of each action has changed the state, and how often not."""
        self._phases: dict[str, str] = {}
        """For each state, the last seldom effective action on the way by which it was found."""
        self._worths: dict[tuple[str, str], float] = {}
        """As last worked out. A worth can only fall."""
        self._leads_to: dict[str, dict[str, str]] = {}
        """The latest outcome of each action in each state."""
        self._route: Route = []
        self._wander = 0
        """Steps until it is worth searching again."""
        for source, target, action_id in model.graph.edges(keys=True):
            self._learn(source, action_id, target)

    def values(self, state: State) -> list[float]:
        if not self._route or self._route[-1][0] != state.id:
            self._route = [] if self._wander else self._search(state.id)
        planned = self._route[-1][1] if self._route else None
        records = self.model.actions[state.id]
        return [1.0 if it.id == planned else 0.5 / (1 + records[it.id].count) for it in state.actions]

    def update(self, transition: Transition, reward: float, next_action: Action | None) -> None:
        step = transition.before.id, transition.action.id
        if self._route and self._route.pop() != step:
            self._route = []
        self._wander = max(self._wander - 1, 0)
        self._learn(*step, transition.after.id)

    def _learn(self, source: str, action_id: str, target: str) -> None:
        outcomes = self._leads_to.setdefault(source, {})
        if action_id not in outcomes:
            facts = self._facts_of(source)
            self._tries_of(action_id)[facts] += 1
            self._changes[action_id, target != source] += 1
        if target not in self._phases:
            changed, in_vain = self._changes[action_id, True], self._changes[action_id, False]
            self._phases[target] = action_id if changed < _SELDOM * (changed + in_vain) else self._phases[source]
        outcomes[action_id] = target

    def _search(self, start: str) -> Route:
        """Breadth first, for the untried action with the most worth per step."""
        came_from: dict[str, tuple[str, str] | None] = {start: None}
        queue = deque([(start, _PATIENCE)])
        best, best_rate = None, 0.0
        while queue and len(came_from) < _MOST_STATES:
            state, distance = queue.popleft()
            outcomes = self._leads_to.get(state, {})
            for action_id in self.model.actions[state]:
                if action_id not in outcomes:
                    if self._worths.get((state, action_id), inf) > best_rate * distance:
                        rate = self._worth(state, action_id) * self.rng.uniform(0.9, 1) / distance
                        if rate > best_rate:
                            best, best_rate = (state, action_id), rate
                elif outcomes[action_id] not in came_from:
                    came_from[outcomes[action_id]] = state, action_id
                    queue.append((outcomes[action_id], distance + 1))
        route: Route = []
        while best:
            route.append(best)
            best = came_from[best[0]]
        self._wander = 0 if route else len(came_from) // 4
        return route

    def _worth(self, state: str, action_id: str) -> float:
        facts = self._facts_of(state)
        worth = self._worths[state, action_id] = float(((1 + self._tries_of(action_id)[facts]) ** -2).sum())
        return worth

    def _facts_of(self, state: str) -> NDArray[np.intp]:
        if state not in self._facts:
            words = " ".join(self.model.graph.nodes[state]["features"]).split() or [""]
            phase, numbers = self._phases.setdefault(state, ""), self._fact_numbers
            self._facts[state] = np.array([numbers.setdefault((phase, word), len(numbers)) for word in words])
        return self._facts[state]

    def _tries_of(self, action_id: str) -> NDArray[np.float64]:
        tries = self._tries.get(action_id)
        if tries is None or len(tries) < len(self._fact_numbers):
            known = np.zeros(0) if tries is None else tries
            tries = self._tries[action_id] = np.concatenate([known, np.zeros(len(self._fact_numbers))])
        return tries
