"""A screen as the learner sees it, and a step from one to the next."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from testar_rl.core.actions import Action, Effects
from testar_rl.core.faults import Fault
from testar_rl.core.observation import Observation
from testar_rl.core.widgets import Widget


@dataclass(slots=True, eq=False)
class State:
    id: str
    observation: Observation
    features: frozenset[str]
    """What it was abstracted from."""
    actions: list[Action] = field(default_factory=list)
    """One for each abstract action on offer, aimed at its least-tried target."""

    @property
    def widgets(self) -> Sequence[Widget]:
        return self.observation.widgets


@dataclass(slots=True, eq=False)
class Transition:
    before: State
    action: Action
    after: State
    effects: Effects = field(default_factory=Effects)
    faults: Sequence[Fault] = ()

    @property
    def terminal(self) -> bool:
        """Nothing can follow it. A sequence that is merely cut short by its length does not end in a terminal step."""
        return self.after.observation.ended or not self.after.actions
