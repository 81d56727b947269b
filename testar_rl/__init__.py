"""Test a GUI without scripts. This is the API for protocols, plug-ins and generated tests."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from testar_rl.core.actions import Action
    from testar_rl.core.faults import Fault
    from testar_rl.core.observation import Observation
    from testar_rl.core.widgets import Kind, Widget
    from testar_rl.engine.protocol import Protocol
    from testar_rl.engine.replay import Replay, replay
    from testar_rl.learning.base import Policy, QFunction, RewardFunction
    from testar_rl.model.state import State, Transition

__all__ = [
    "Action",
    "Fault",
    "Kind",
    "Observation",
    "Policy",
    "Protocol",
    "QFunction",
    "Replay",
    "RewardFunction",
    "State",
    "Transition",
    "Widget",
    "replay",
]
_MODULES = ("core.actions", "core.faults", "core.observation", "engine.protocol", "learning.base", "engine.replay")


def __getattr__(name: str) -> Any:
    """Imports on first use, so that the command line starts quickly."""
    modules = (import_module(f"{__name__}.{module}") for module in _MODULES if name in __all__)
    for module in modules:
        if hasattr(module, name):
            return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
