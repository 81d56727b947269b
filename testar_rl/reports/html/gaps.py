"""What the explorer saw and never tried."""

from dataclasses import dataclass

from testar_rl.model.graph import StateModel
from testar_rl.reports.html.layout import SHORTCUTS
from testar_rl.reports.names import state_names


@dataclass(frozen=True)
class Gaps:
    seen: int
    untried: list[tuple[str, str]]
    """Each control's action, and the first state that offered it."""

    @classmethod
    def of(cls, model: StateModel) -> "Gaps":
        """A control counts once, however many states offer it, and is tried if it was in any of them."""
        first: dict[str, tuple[str, str]] = {}
        tried = set(model.memory["tried in forms"])
        for state, actions in model.actions.items():
            for action in actions.values():
                if action.kind not in SHORTCUTS:
                    first.setdefault(action.control, (action.label, state))
                    if action.count:
                        tried.add(action.control)
        names = state_names(model, model.graph)
        untried = [(label, names[state]) for control, (label, state) in first.items() if control not in tried]
        return cls(len(first), sorted(untried, key=lambda row: row[::-1]))

    @property
    def percent_tried(self) -> int:
        """Rounded down, so that 100 means all."""
        return 100 * (self.seen - len(self.untried)) // self.seen
