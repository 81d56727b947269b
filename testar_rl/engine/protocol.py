"""The class that users extend to script a login, filter actions or add oracles."""

from collections.abc import Callable, Iterable
from inspect import isfunction, signature
from typing import TYPE_CHECKING

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action
from testar_rl.core.errors import SetupError
from testar_rl.core.faults import Fault
from testar_rl.core.observation import Observation
from testar_rl.core.registry import did_you_mean
from testar_rl.engine import user_code

if TYPE_CHECKING:
    from playwright.sync_api import Page


class Protocol:
    """Every hook is optional. They are listed in the order in which they are called."""

    settings: Settings
    last_action: Action | None = None
    """The action that led to the current state; None at the start of a sequence."""
    _find_page: Callable[[], "Page | None"]

    @property
    def page(self) -> "Page":
        """The Playwright page in front."""
        page = self._find_page()
        if page is None:
            raise RuntimeError("There is a page only while a web app is running: from begin_sequence to stop_system.")
        return page

    def initialize(self) -> None:
        """Once, before anything is started."""

    def init_test_session(self) -> None:
        """Once, when the browser or desktop is up."""

    def pre_sequence_preparations(self) -> None:
        """Before each start of the app, when its data has been reset."""

    def start_system(self) -> None:
        """When the app has started."""

    def begin_sequence(self, state: Observation) -> None:
        """The place to log in. It runs on replay too, and what it does is not recorded."""

    def get_state(self, state: Observation) -> Observation:
        """Sees each state first, and may change its widgets."""
        return state

    def get_verdicts(self, state: Observation) -> Iterable[str | Fault] | str | Fault | None:
        """Your own oracles: return or yield a message for each thing that is wrong."""
        return None

    def derive_actions(self, state: Observation, actions: list[Action]) -> list[Action]:
        """Takes the actions that were found, and returns those to choose from."""
        return actions

    def pre_select_action(self, state: Observation, actions: list[Action]) -> list[Action] | Action | None:
        """An action that is returned is the only one on offer."""
        return None

    def more_actions(self, state: Observation) -> bool:
        """False ends the sequence before its length does."""
        return True

    def select_action(self, state: Observation, actions: list[Action]) -> Action | None:
        """None leaves the choice to the learner, which learns from your choices too."""
        return None

    def execute_action(self, state: Observation, action: Action) -> None:
        """Just before the action is carried out: the place to note what an oracle will compare with."""

    def finish_sequence(self) -> None:
        """After the last action, with the app still running."""

    def post_sequence_processing(self) -> None:
        """After `finish_sequence`."""

    def stop_system(self) -> None:
        """Just before the app is stopped."""

    def more_sequences(self) -> bool:
        """False ends the run before its budget does."""
        return True

    def close_test_session(self) -> None:
        """Once, at the end."""


HOOKS = [name for name, value in vars(Protocol).items() if callable(value)]


def protocol_class(settings: Settings) -> type[Protocol]:
    module = user_code.protocol_module(settings)
    if module is None or settings.protocol_class is None:
        return Protocol
    if name := user_code.split_name(settings.protocol_class)[1]:
        found = user_code.class_in(module, name)
    else:
        own = [it for it in user_code.classes_in(module).values() if it.__module__ == module.__name__]
        lookalikes = [it for it in own if any(hasattr(it, hook) for hook in HOOKS)]
        protocols = [it for it in own if issubclass(it, Protocol)] or lookalikes
        protocols = [it for it in protocols if not any(it in other.__mro__[1:] for other in protocols)]
        if len(protocols) != 1:
            raise SetupError(
                f"{module.__file__} has {len(protocols) or 'no'} subclasses of testar_rl.Protocol. "
                "It needs one, or else name the class: file.py:Class."
            )
        [found] = protocols
    _check_hooks(found)
    return found if issubclass(found, Protocol) else type(found.__name__, (found, Protocol), {})


def _check_hooks(found: type) -> None:
    for name, method in vars(found).items():
        where = f"{found.__name__}.{name}"
        if name not in HOOKS and name.replace("_", "").lower() in (hook.replace("_", "") for hook in HOOKS):
            raise SetupError(f"{where} would never be called.{did_you_mean(name, HOOKS)}")
        if name in HOOKS and isfunction(method):
            parameters = list(signature(getattr(Protocol, name)).parameters)
            try:
                signature(method).bind(*parameters)
            except TypeError:
                raise SetupError(f"{where} must take ({', '.join(parameters)}).") from None
