"""Made-up models of any size, written through the product's own store."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random

from testar_rl.core.actions import Action
from testar_rl.core.text import digest
from testar_rl.core.widgets import Kind, Widget
from testar_rl.model.store import ModelStore

TRANSITIONS_PER_STATE = 10
_CONTROLS = 5000
_FLUSH_STATES = 500


def state_id(number: int) -> str:
    return digest(str(number))


def write_model(path: Path, states: int, untried: int = 0, screenshot: Callable[[int], bytes] = lambda _: b"") -> None:
    """A tree with three children to a state, and further transitions to random states."""
    random = Random(1)
    widgets = [Widget("button", f"Control {digest(str(number), size=3)}") for number in range(_CONTROLS)]
    controls = [Action(Kind.CLICK, it, id=digest(it.name), control=digest(it.name)) for it in widgets]
    with closing(ModelStore(path, "automatic")) as store:
        model, offers = store.model, []
        for number in range(states):
            offers.append(random.sample(controls, TRANSITIONS_PER_STATE + untried))
            features = [str(action.widget) for action in offers[-1]]
            model.add_state(state_id(number), f"/page/{number}", f"Page {number} | App", features, screenshot(number))
            model.graph.nodes[state_id(number)].update(initial=number == 0, visits=1)
            model.changes.states.add(state_id(number))
            if number % _FLUSH_STATES == 0:
                store.flush()
        for number, actions in enumerate(offers):
            source = state_id(number)
            for action in actions:
                model.offer(source, action)
            for index, action in enumerate(actions[:TRANSITIONS_PER_STATE]):
                child = 3 * number + index + 1
                target = child if index < 3 and child < states else random.randrange(states)
                model.add_transition(source, action.id, state_id(target))
                model.set_q(source, action.id, random.random())
            if number % _FLUSH_STATES == 0:
                store.flush()
