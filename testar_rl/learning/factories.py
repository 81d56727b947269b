"""The three factories: from a name in the settings to a policy, a reward or a Q-function."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import isabstract
from typing import Generic, TypeVar

from testar_rl.core.errors import SetupError
from testar_rl.core.registry import Registry
from testar_rl.learning.base import Part, Policy, QFunction, RewardFunction

P = TypeVar("P", bound=Part)

FindClass = Callable[[str, str], type | None]
"""From a settings field and the name in it to the user's class; None if the name is not of their code."""


@dataclass(frozen=True)
class Factory(Generic[P]):
    field: str
    base: type[P]
    built_in: Registry[type[P]]

    def resolve(self, name: str, find_users_class: FindClass) -> type[P]:
        found = None if name in self.built_in else find_users_class(self.field, name)
        if found is None:
            return self.built_in.load(name)
        if not issubclass(found, self.base):
            raise SetupError(f"{name} must be a subclass of testar_rl.{self.base.__name__}.")
        if isabstract(found):
            raise SetupError(f"{name} must define {', '.join(sorted(vars(found)['__abstractmethods__']))}.")
        return found


def _factory(field: str, base: type[P], **modules: str) -> Factory[P]:
    paths = {name: f"testar_rl.learning.{module}:{name}" for name, module in modules.items()}
    return Factory(field, base, Registry(base.__name__, **paths))


POLICIES = _factory(
    "policy",
    Policy,  # type: ignore[type-abstract]
    GreedyPolicy="policies",
    EpsilonGreedyPolicy="policies",
    BoltzmannDistributedExplorationPolicy="policies",
    EpsilonGreedyAndBoltzmannDistributedExplorationPolicy="policies",
    OptimisticQValuesInitializationPolicy="policies",
)
REWARDS = _factory(
    "reward_function",
    RewardFunction,  # type: ignore[type-abstract]
    NoveltyRewardFunction="novelty",
    CounterBasedRewardFunction="rewards",
    WidgetTreeBasedRewardFunction="rewards",
    ImageRecognitionBasedRewardFunction="rewards",
    EnvironmentRewardFunction="environment",
)
Q_FUNCTIONS = _factory(
    "q_function",
    QFunction,  # type: ignore[type-abstract]
    PlanningQFunction="planning",
    QlearningFunction="q_functions",
    SarsaQFunction="q_functions",
    FrontierQFunction="frontier",
    DeepQFunction="deep.q_function",
)
