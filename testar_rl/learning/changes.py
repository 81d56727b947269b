"""Guesses from the outside whether a control changes the app's data."""

from collections import deque

from testar_rl.core.widgets import DIALOGS, Kind
from testar_rl.model.state import State, Transition

CHANGES_DATA = 0.35
"""From this chance on, a control counts as one that does."""
_REMEMBERED_SCREENS = 40


class ChangeJudge:
    def __init__(self) -> None:
        self._screens: deque[int] = deque(maxlen=_REMEMBERED_SCREENS)

    def revise(self, chance: float, transition: Transition, *, is_echo: bool) -> float:
        """The chance after one more try. `is_echo` tells that it showed just what the control's last try did."""
        action, before, after = transition.action, transition.before, transition.after
        is_familiar = self._is_familiar(after)
        writes = [it for it in transition.effects.requests if it.method != "GET" and it.status < 400]
        if writes and action.kind not in (Kind.BACK, Kind.GOTO):
            is_page = any(it.status == 200 and it.location == after.observation.location for it in writes)
            return max(chance * 0.8, 0.4) if is_page else 1  # a search, a preview or a refusal is answered with a page
        if only_opens(transition):
            return 0
        if after.observation.location != before.observation.location or after.observation.ended:
            return chance * (0.6 if action.parts else 0.2)
        if action.parts:
            return chance
        only_moved = after.id != before.id and (is_echo or is_familiar)
        if only_moved or after.observation.content == before.observation.content:
            return chance * 0.65
        return max(chance, min(1.3 * chance, 0.8))

    def _is_familiar(self, state: State) -> bool:
        """Whether exactly these controls have lately been seen, whatever the text around them said."""
        controls = hash(tuple((it.name, it.row, it.value, it.checked) for it in state.widgets if it.abilities))
        is_familiar = controls in self._screens
        self._screens.append(controls)
        return is_familiar


def only_opens(transition: Transition) -> bool:
    """Whether the step did no more than open a menu or a dialog."""

    def layers(state: State) -> int:
        return sum(it.role in DIALOGS or (it.role == "menuitem" and bool(it.checked)) for it in state.widgets)

    action = transition.action
    has_submenu = action.widget and action.widget.role == "menuitem" and action.widget.checked is not None
    return not action.parts and (bool(has_submenu) or layers(transition.after) > layers(transition.before))
