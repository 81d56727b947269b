"""Checks that each button toggles the doors that the level's design gives it, and that nothing else moves a door."""

from collections.abc import Iterator

from testar_rl import Action, Fault, Observation, Protocol

DESIGN = {"1": {"a"}, "2": {"b"}, "3": {"c"}, "4": {"c", "d"}}


class ButtonsAndDoors(Protocol):
    def execute_action(self, state: Observation, action: Action) -> None:
        self.action, self.open_before = action, open_doors(state)

    def get_verdicts(self, state: Observation) -> Iterator[Fault]:
        if self.last_action is None or self.last_action is not self.action:  # the game did not take it
            return
        button = self.last_action.widget
        expected = DESIGN[button.name] if button else set()
        toggled = open_doors(state) ^ self.open_before
        if toggled != expected:
            culprit = f"Button {button.name}" if button else "A plain move"
            yield Fault(
                f"{culprit} toggles doors {sorted(toggled)}, but should toggle {sorted(expected)}", cause=culprit
            )


def open_doors(state: Observation) -> set[str]:
    return {widget.name for widget in state.widgets if widget.role == "door" and widget.checked}
