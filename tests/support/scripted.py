"""A protocol that takes given steps, so that a test of the demo shop does not depend on what the explorer picks."""

_SELECTOR = """

from testar_rl import Protocol
from testar_rl.core.actions import Action, Kind


class Scripted({base}):
    def begin_sequence(self, state):
        self.steps = {steps!r}

    def more_actions(self, state):
        return bool(self.steps)

    def select_action(self, state, actions):
        name, _, text = self.steps.pop(0).partition("=")
        kind = Kind.TYPE if text else Kind.CLICK
        return Action(kind, next(it for it in state.widgets if it.name == name and kind in it.abilities), text or None)
"""

BAD_QUANTITY = ["Boston fern", "Add to cart", "Quantity=0", "Update"]


def scripted(steps, base="Protocol"):
    """The source of a protocol class. Each step is the name of a widget to click, or `name=text` to type."""
    return _SELECTOR.format(steps=steps, base=base)
