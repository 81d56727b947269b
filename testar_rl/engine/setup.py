"""Loads the settings for a command, with the checks that need more than the settings layer."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from testar_rl.config.loading import Check, load_settings
from testar_rl.config.schema import Settings
from testar_rl.config.sections.deep import DeepSettings
from testar_rl.engine.protocol import protocol_class
from testar_rl.engine.user_code import find_class

_PARTS = ("policy", "reward_function", "q_function")
_TABLES = ("QlearningFunction", "SarsaQFunction")
_READERS = {
    "action_selection_algorithm": ("RandomPolicy", "UnvisitedPolicy"),
    "policy": ("Greedy", "Boltzmann", "Optimistic"),
    "q_function": ("PlanningQFunction", "FrontierQFunction", "DeepQFunction", *_TABLES),
    "alpha": _TABLES,
    "gamma": (*_TABLES, "DeepQFunction"),
    "default_value": (*_TABLES, "DeepQFunction"),
    "default_reward": ("WidgetTreeBased", "ImageRecognitionBased", "EnvironmentReward"),
    **dict.fromkeys(("epsilon", "epsilon_decay", "final_epsilon"), ("EpsilonGreedy",)),
    "max_q_value": ("Optimistic",),
    "temperature": ("Boltzmann",),
    "decay_rate": ("Boltzmann",),
    **dict.fromkeys(DeepSettings.model_fields, ("DeepQFunction",)),
}
"""The built-in parts that heed each setting, by a piece of their names."""


def load(file: Path | None, overrides: Sequence[str] = (), recorded: Mapping[str, Any] | None = None) -> Settings:
    checks: list[Check] = [("protocol_class", protocol_class), *((part, partial(_resolve, part)) for part in _PARTS)]
    return load_settings(file, overrides, recorded, checks, _unheeded)


def _resolve(field: str, settings: Settings) -> type:
    from testar_rl.learning.factories import POLICIES, Q_FUNCTIONS, REWARDS

    factory = {factory.field: factory for factory in (POLICIES, REWARDS, Q_FUNCTIONS)}[field]
    return factory.resolve(getattr(settings, field), partial(find_class, settings))


def _unheeded(settings: Settings) -> list[str]:
    """The learning settings that were given, and that none of the chosen parts reads. A user's class may read any."""
    given = [field for field in _READERS if field in settings.model_fields_set]
    parts = (_resolve(field, settings) for field in _PARTS if getattr(settings, field))
    if not given or not all(part.__module__.startswith("testar_rl.") for part in parts):
        return []
    from testar_rl.learning.selector import Selector
    from testar_rl.model.graph import StateModel

    chosen = Selector.create(settings, StateModel(), Random(), partial(find_class, settings))
    names = " ".join(type(part).__name__ for part in (chosen.policy, chosen.reward_function, chosen.q_function))
    return [field for field in given if not any(reader in names for reader in _READERS[field])]
