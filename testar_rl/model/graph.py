"""The state model in memory."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import networkx as nx

from testar_rl.core.actions import Action
from testar_rl.core.steps import Step
from testar_rl.core.text import shorten
from testar_rl.model.routes import Routes
from testar_rl.model.state import State


@dataclass(slots=True)
class ActionRecord:
    """An abstract action in one state."""

    kind: str
    label: str
    control: str
    count: int = 0
    q: float | None = None


@dataclass
class Changes:
    """What the store has yet to write."""

    states: set[str] = field(default_factory=set)
    actions: set[tuple[str, str]] = field(default_factory=set)
    transitions: set[tuple[str, str, str]] = field(default_factory=set)
    memory: set[tuple[str, str]] = field(default_factory=set)
    attachments: set[str] = field(default_factory=set)
    screenshots: dict[str, bytes] = field(default_factory=dict)


class StateModel:
    """Read its attributes freely; change it only through its methods.

    Nodes of `graph` have `location`, `title`, `features`, `initial`, `visits` and `actions`. Edges are keyed by action
    id and have `count`, and `step`, the latest example, if they were taken in this run.
    """

    def __init__(self) -> None:
        self.graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
        self.actions: dict[str, dict[str, ActionRecord]] = {}
        """For each state, every action that it has offered, tried or not."""
        self.memory: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        """What the abstraction and the learners keep from run to run, by topic."""
        self.attachments: dict[str, bytes] = {}
        """Files that are kept with the model, such as a network's weights."""
        self.scratch: dict[str, Any] = {}
        """What the learners of one run share, and do not keep."""
        self.routes = Routes(self.memory["collections"], lambda parent: self.remember("collections", parent, True))
        self.transition_count = 0
        self.changes = Changes()

    def __contains__(self, state_id: str) -> bool:
        return state_id in self.actions

    def __len__(self) -> int:
        return len(self.actions)

    def add_state(self, state_id: str, location: str, title: str, features: list[str], screenshot: bytes = b"") -> None:
        actions = self.actions[state_id] = {}
        self.graph.add_node(
            state_id, location=location, title=title, features=features, initial=False, visits=0, actions=actions
        )
        if screenshot:
            self.changes.screenshots[state_id] = screenshot

    def visit(self, state: State, *, initial: bool = False) -> None:
        if state.id not in self:
            seen = state.observation
            self.add_state(state.id, seen.location, seen.title, sorted(state.features), seen.screenshot)
        node = self.graph.nodes[state.id]
        node["visits"] += 1
        node["initial"] |= initial
        self.changes.states.add(state.id)
        known = self.actions[state.id]
        for action in state.actions:
            if action.id not in known:
                self.offer(state.id, action)

    def offer(self, state_id: str, action: Action) -> None:
        self.actions[state_id].setdefault(action.id, ActionRecord(action.kind, _label(action), action.control))
        self.changes.actions.add((state_id, action.id))

    def add_transition(self, source: str, action_id: str, target: str, step: Step | None = None) -> None:
        self.actions[source][action_id].count += 1
        if edge := self.graph.get_edge_data(source, target, action_id):
            edge["count"] += 1
            edge["step"] = step or edge.get("step")
        else:
            self.graph.add_edge(source, target, action_id, count=1, step=step)
            self.transition_count += 1
        self.changes.actions.add((source, action_id))
        self.changes.transitions.add((source, action_id, target))

    def set_q(self, state_id: str, action_id: str, q: float) -> None:
        self.actions[state_id][action_id].q = q
        self.changes.actions.add((state_id, action_id))

    def values_by_feature(self) -> dict[str, dict[str, float]]:
        """The Q-values by action label, for the states that have a single feature, as a game's do."""
        return {
            node["features"][0]: {it.label: it.q for it in node["actions"].values() if it.q is not None}
            for _, node in self.graph.nodes(data=True)
            if len(node["features"]) == 1
        }

    def attach(self, name: str, content: bytes) -> None:
        self.attachments[name] = content
        self.changes.attachments.add(name)

    def remember(self, topic: str, key: str, value: Any) -> None:
        """Keeps any JSON value with the model."""
        self.memory[topic][key] = value
        self.changes.memory.add((topic, key))


def _label(action: Action) -> str:
    verb = "fill in and submit" if action.parts else "" if action.kind == "move" else action.kind.replace("_", "-")
    subject = action.subject
    detail = action.value if not subject or action.kind in ("key", "scroll", "move") else ""
    return shorten(" ".join(str(word) for word in (verb, detail, subject) if word), 100)
