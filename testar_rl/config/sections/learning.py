"""How states are told apart and how actions are chosen."""

from typing import Annotated

from testar_rl.config.attributes import StateAttributes
from testar_rl.config.fields import Fraction, Number, Positive, Section, one_of


class LearningSettings(Section):
    """Learning"""

    abstract_state_attributes: StateAttributes = ()
    """TESTAR's widget attributes that tell states apart, separated by commas. Left out: automatic."""
    action_selection_algorithm: Annotated[str, one_of("random", "unvisited")] | None = None
    """`random` or `unvisited`; obeyed when reinforcement learning is not switched on."""
    state_model_reinforcement_learning_enabled: bool | None = None
    """Choose actions by Policy, RewardFunction and QFunction."""
    policy: str | None = None
    """How an action is picked from the Q-values: a built-in name or your own class."""
    reward_function: str | None = None
    """What a step is worth: a built-in name or your own class."""
    q_function: str | None = None
    """How Q-values are updated: a built-in name or your own class."""
    alpha: Fraction = 1.0
    """The learning rate."""
    gamma: Fraction = 0.99
    """The discount on later rewards."""
    epsilon: Fraction = 0.7
    """The chance of an exploring action."""
    epsilon_decay: Positive | None = None
    """In this many sequences, the chance's distance from FinalEpsilon shrinks by a factor e. Left out: it stays."""
    final_epsilon: Fraction = 0.01
    """Where the chance of an exploring action ends up, if EpsilonDecay is given."""
    default_value: Number = 0.0
    """The Q-value of an untried action."""
    default_reward: Number = 1.0
    """The reward when there is nothing to compare with."""
    max_q_value: Number = 1.0
    """What an untried action is worth to the optimistic policy."""
    temperature: Positive = 1.0
    """The Boltzmann policy's first temperature."""
    decay_rate: Fraction = 0.0001
    """The part of the temperature that is lost at each action."""
