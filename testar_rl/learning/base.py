"""The three plug-in points."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from random import Random
from typing import ClassVar, TypeVar, cast

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action
from testar_rl.model.graph import StateModel
from testar_rl.model.state import State, Transition

T = TypeVar("T")


class Part:
    def __init__(self, settings: Settings, model: StateModel, rng: Random) -> None:
        self.settings = settings
        self.model = model
        self.rng = rng
        """The run's seeded source of chance."""

    def shared(self, name: str, create: Callable[[], T]) -> T:
        """One object for the whole run, however many workers have a part like this one."""
        if name not in self.model.scratch:
            self.model.scratch[name] = create()
        return cast(T, self.model.scratch[name])


class RewardFunction(Part, ABC):
    uses_screenshots: ClassVar[bool] = False
    """Has a screenshot taken before every action."""

    @abstractmethod
    def reward(self, transition: Transition) -> float:
        """Called once for each step, when the model has counted it."""


class QFunction(Part, ABC):
    """A table of Q-values, kept in the model. A subclass says how they are updated."""

    on_policy: ClassVar[bool] = False
    """Delays each update until the next action is known."""
    jumps: ClassVar[bool] = False
    """Asks for a GOTO action in each state, whose location `values` fills in."""
    explores: ClassVar[bool] = False
    """Its values already favour the unknown, so the default policy is the greedy one."""

    def value(self, state: State, action: Action) -> float:
        q = self.model.actions[state.id][action.id].q
        return self.settings.default_value if q is None else q

    def values(self, state: State) -> list[float]:
        """One for each of `state.actions`."""
        return [self.value(state, action) for action in state.actions]

    def begin_sequence(self, state: State) -> None:
        """Called with the first state of each sequence."""

    def save(self) -> None:
        """Puts into the model whatever it has learned outside it. Called every few minutes."""

    def finish(self) -> None:
        """Called when exploring is over, however it ended."""
        self.save()

    @abstractmethod
    def update(self, transition: Transition, reward: float, next_action: Action | None) -> None:
        """`next_action` is given only if `on_policy` is set and the step is not terminal."""

    def move_towards(self, transition: Transition, reward: float, next_value: float) -> None:
        """Q += Alpha * (reward + Gamma * next_value - Q)"""
        q = self.value(transition.before, transition.action)
        q += self.settings.alpha * (reward + self.settings.gamma * next_value - q)
        self.model.set_q(transition.before.id, transition.action.id, q)


class Policy(Part, ABC):
    def begin_sequence(self) -> None:
        """Called at the start of each sequence."""

    @abstractmethod
    def select(self, state: State, values: list[float]) -> Action:
        """Picks one of `state.actions`, whose Q-values are `values`."""
