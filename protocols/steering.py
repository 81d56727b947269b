"""Narrows down what the explorer may do in the demo shop, and takes over in one place."""

from testar_rl import Action, Kind, Observation, Protocol


class Steering(Protocol):
    def derive_actions(self, state: Observation, actions: list[Action]) -> list[Action]:
        # Keep away from the contact form.
        return [action for action in actions if not (action.widget and action.widget.name == "Contact")]

    def select_action(self, state: Observation, actions: list[Action]) -> Action | None:
        # Open the shop first in every sequence. Returning None leaves the choice to the learner.
        if self.last_action is None:
            return Action(Kind.CLICK, next(widget for widget in state.widgets if widget.name == "Shop"))
        return None
