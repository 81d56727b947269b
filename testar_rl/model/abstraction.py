"""Which screens are one state, and which actions are one abstract action."""

from collections import Counter
from collections.abc import Sequence

from testar_rl.core.actions import Action
from testar_rl.core.observation import Observation
from testar_rl.core.text import digest
from testar_rl.core.widgets import Widget
from testar_rl.model.graph import StateModel
from testar_rl.model.looks import Looks
from testar_rl.model.splitting import Splitter
from testar_rl.model.state import State, Transition

ENDED = "the app has stopped"


class Abstraction:
    """The automatic one: a state is a kind of page with the kinds of control that can be operated on it."""

    def __init__(self, model: StateModel) -> None:
        self._looks = Looks(model.routes)
        self._splitter = Splitter(model)

    def state(self, observation: Observation) -> State:
        if observation.identity is not None:
            return State(digest(observation.identity), observation, frozenset([observation.identity]))
        if observation.ended:
            return State(digest(ENDED), observation, frozenset([ENDED]))
        self._looks.study(observation.widgets)
        return self._abstract(observation)

    def _abstract(self, observation: Observation) -> State:
        features = self._splitter.refine(self._looks.features(observation), observation)
        return State(digest(*sorted(features)), observation, features)

    def identify(self, state: State, actions: Sequence[Action]) -> None:
        """Sets each action's `id` and `control`."""
        for action, control in zip(actions, self._looks.controls(actions, state.observation), strict=True):
            action.id = action.control = control

    def learn(self, transition: Transition) -> None:
        self._splitter.learn(transition)


class AttributeAbstraction(Abstraction):
    """TESTAR's: the chosen attributes of all widgets in tree order, and actions counted off by role."""

    def __init__(self, model: StateModel, tags: Sequence[str]) -> None:
        super().__init__(model)
        self._tags = sorted(tags)

    def _abstract(self, observation: Observation) -> State:
        described = [self._describe(widget) for widget in observation.widgets]
        return State(digest(*described), observation, frozenset(described))

    def _describe(self, widget: Widget) -> str:
        return " ".join(f"{tag}={widget.tags.get(tag, '')}" for tag in self._tags)

    def identify(self, state: State, actions: Sequence[Action]) -> None:
        super().identify(state, actions)
        ordinals: Counter[str] = Counter()
        for action in actions:
            if action.widget:
                ordinals[action.widget.role] += 1
                action.id = digest(state.id, action.widget.role, str(ordinals[action.widget.role]))

    def learn(self, transition: Transition) -> None:
        """The user's attributes are final."""


def abstraction_name(tags: Sequence[str]) -> str:
    return ",".join(sorted(tags)) or "automatic"


def create_abstraction(model: StateModel, tags: Sequence[str]) -> Abstraction:
    return AttributeAbstraction(model, tags) if tags else Abstraction(model)
