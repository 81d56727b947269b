"""TESTAR's two ways to choose without learning: ActionSelectionAlgorithm."""

from collections import Counter, deque
from random import Random

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action
from testar_rl.learning.base import Policy
from testar_rl.model.graph import StateModel
from testar_rl.model.state import State

_MOST_DETOURS = 3
"""How often a walk to a state may go astray before the state is given up."""


class RandomPolicy(Policy):
    def select(self, state: State, values: list[float]) -> Action:
        return self.rng.choice(state.actions)


class UnvisitedPolicy(Policy):
    """An untried action, or else a step towards the nearest state that has one."""

    def __init__(self, settings: Settings, model: StateModel, rng: Random) -> None:
        super().__init__(settings, model, rng)
        self._detours: Counter[str] = Counter()
        self._goal = self._expected = ""

    def select(self, state: State, values: list[float]) -> Action:
        records = self.model.actions[state.id]
        untried = [action for action in state.actions if not records[action.id].count]
        if self._goal and (state.id != self._expected or (state.id == self._goal and not untried)):
            self._detours[self._goal] += 1
        self._goal = ""
        if untried:
            return self.rng.choice(untried)
        return self._towards_untried(state) or self.rng.choice(state.actions)

    def _towards_untried(self, state: State) -> Action | None:
        graph = self.model.graph
        offered = {action.id: action for action in state.actions}
        queue = deque((to, offered[key], to) for _, to, key in graph.out_edges(state.id, keys=True) if key in offered)
        seen = {state.id}
        while queue:
            node, first_action, first_stop = queue.popleft()
            if node in seen:
                continue
            seen.add(node)
            if self._detours[node] < _MOST_DETOURS and any(not it.count for it in self.model.actions[node].values()):
                self._goal, self._expected = node, first_stop
                return first_action
            queue.extend((successor, first_action, first_stop) for successor in graph.successors(node))
        return None
