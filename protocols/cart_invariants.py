"""Oracles of your own, for the demo shop. What they report is shrunk and replayed like any other fault."""

from collections.abc import Iterator

from testar_rl import Action, Observation, Protocol


class CartInvariants(Protocol):
    def get_verdicts(self, state: Observation) -> Iterator[str]:
        # On a state. Numbers in a message do not count towards the fault's id.
        if state.location == "/cart" and (lines := self.page.locator(".line-total").all_inner_texts()):
            total = self.page.locator("#total").inner_text()
            if _cents(total) != sum(map(_cents, lines)):
                yield "The total is not the sum of the rows"

        # Across an action.
        widget = self.last_action and self.last_action.widget
        if widget and widget.name == "Remove" and self._rows() != self.rows_before - 1:
            yield "Remove did not take exactly one row away"

    def execute_action(self, state: Observation, action: Action) -> None:
        self.rows_before = self._rows()

    def _rows(self) -> int:
        return self.page.locator("tr[data-id]").count()


def _cents(price: str) -> int:
    return int("".join(filter(str.isdigit, price)))
