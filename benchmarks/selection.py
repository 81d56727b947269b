"""The default explorer's own time per step as the model grows: `python -m benchmarks.selection`."""

import time
from random import Random
from statistics import mean

from benchmarks.tables import table
from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action
from testar_rl.core.observation import Observation
from testar_rl.core.widgets import Kind, Widget
from testar_rl.learning.selector import Selector
from testar_rl.model.graph import StateModel
from testar_rl.model.state import State, Transition

_SHARED, _OWN = 30, 10
_MEASURED_STEPS = 500


def page(number: int, tried: set[str]) -> State:
    """Of an endless app: a menu that all pages share, and buttons of its own that lead to other pages."""
    targets = [*range(_SHARED), *(Random(number).sample(range(100_000), _OWN))]
    widgets = [Widget("button", str(target), (Kind.CLICK,)) for target in targets]
    seen = Observation(lambda: widgets, bytes, f"/{number}", addressable=number % 3 == 0)
    actions = [Action(Kind.CLICK, it, id=it.name, control=it.name, untried=it.name not in tried) for it in widgets]
    return State(str(number), seen, frozenset(), [*actions, Action(Kind.GOTO, id="jump", control="jump")])


def main() -> None:
    model, tried = StateModel(), set[str]()
    selector = Selector.create(Settings(), model, Random(1), lambda *_: None)
    state, seconds, rows = page(0, tried), [], []
    model.visit(state)
    for size in (1000, 10_000):
        while len(model) < size:
            started = time.process_time()
            action = selector.select(state)
            selecting = time.process_time() - started
            tried.add(action.control)
            after = page(int(action.widget.name if action.widget else str(action.value)[1:]), tried)
            model.visit(after)
            model.add_transition(state.id, action.id, after.id)
            started = time.process_time()
            selector.learn(Transition(state, action, after))
            seconds.append(selecting + time.process_time() - started)
            state = after
        rows.append([f"{size:,}", f"{1000 * mean(seconds[-_MEASURED_STEPS:]):.2f}"])
    print(table(["States", "Selecting and learning, ms a step"], rows))


if __name__ == "__main__":
    main()
