"""Hand-made screens, for testing the logic that is above the drivers."""

from random import Random

from testar_rl.config.schema import Settings
from testar_rl.core.observation import Observation
from testar_rl.core.widgets import Constraints, Kind, Widget
from testar_rl.engine.derivation import derive_actions
from testar_rl.engine.inputs.chooser import InputChooser
from testar_rl.model.abstraction import Abstraction
from testar_rl.model.graph import StateModel
from testar_rl.model.state import Transition


def button(name, **rest):
    return Widget("button", name, (Kind.CLICK,), **rest)


def link(name, href, **rest):
    return Widget("link", name, (Kind.CLICK,), href=href, **rest)


def field(name, form="f", value="", **limits):
    return Widget("textbox", name, (Kind.TYPE,), form=form, value=value, constraints=Constraints(**limits))


def select(name, *options):
    return Widget("combobox", name, (Kind.SELECT,), form="f", constraints=Constraints("select", options=options))


def screen(*widgets, location="/", picture=b"", **rest):
    return Observation(lambda: widgets, lambda: picture, location, **rest)


class Bench:
    """A model with what feeds it."""

    def __init__(self, model=None, **settings):
        self.settings = Settings(**settings)
        self.model = model or StateModel()
        self.rng = Random(1)
        self.abstraction = Abstraction(self.model)
        self.inputs = InputChooser(self.settings, self.rng)

    def part(self, kind):
        return kind(self.settings, self.model, self.rng)

    def enter(self, observation, jumps=False):
        state = self.abstraction.state(observation)
        actions = derive_actions(observation, self.settings, jumps=jumps)
        self.abstraction.identify(state, actions)
        state.actions = self.inputs.least_tried(actions)
        self.model.visit(state)
        return state

    def take(self, before, action, after, *effects):
        self.model.add_transition(*action.stands_for or (before.id, action.id), after.id)
        transition = Transition(before, action, after, *effects)
        self.abstraction.learn(transition)
        return transition
