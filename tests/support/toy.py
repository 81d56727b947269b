"""Apps made of hand-made screens, explored by the real selector and input chooser."""

from testar_rl.core.actions import Action, Effects, Request
from testar_rl.core.widgets import Kind
from testar_rl.learning.selector import Selector
from tests.support.screens import Bench, screen


class Toy:
    """A subclass gives `widgets()`, and `press(name, values)` for all but links."""

    location = "/"
    text = ""
    jumps = True
    keys = ()

    def __init__(self):
        self.log = []
        """What was pressed or asked for by URL, in order."""
        self.requests = []

    def widgets(self):
        raise NotImplementedError

    def press(self, name, values):
        pass

    def load(self, location):
        self.location = location
        self.requests.append(Request("GET", location, 200))

    def post(self):
        self.requests.append(Request("POST", self.location, 302))

    def explore(self, steps, seed=1, model=None, until=lambda: False):
        """Gives the model."""
        bench = Bench(model, sut_connector="WEB_DRIVER")
        bench.rng.seed(seed)
        selector = Selector.create(bench.settings, bench.model, bench.rng, lambda *_: None)
        state = self._enter(bench)
        selector.begin_sequence(state)
        while len(self.log) < steps and not until():
            action, give_feedback = bench.inputs.complete(selector.select(state))
            self.requests = []
            self._perform(action)
            after = self._enter(bench)
            transition = bench.take(state, action, after, Effects(tuple(self.requests)))
            selector.learn(transition)
            if give_feedback:
                give_feedback(transition)
            state = after
        return bench.model

    def _enter(self, bench):
        self.text = ""
        widgets = self.widgets()
        seen = screen(*widgets, location=self.location, addressable=True, text_hash=hash(self.text))
        seen.commands = [Action(Kind.KEY, value=key) for key in self.keys]
        return bench.enter(seen, jumps=self.jumps)

    def _perform(self, action):
        name = action.subject.name if action.subject else action.value
        self.log.append(f"go to {name}" if action.kind == Kind.GOTO else name)
        if location := action.value if action.kind == Kind.GOTO else action.destination:
            self.load(location)
        elif action.parts or action.kind == Kind.CLICK or name in self.keys:
            self.press(name, {part.widget.name: part.value for part in action.parts[:-1]})
