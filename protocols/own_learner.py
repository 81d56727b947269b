"""A policy, a reward and a Q-function of your own. The settings name them by class."""

from testar_rl import Action, Policy, Protocol, QFunction, RewardFunction, State, Transition


class Plain(Protocol):
    """No hook is needed. Naming this file as ProtocolClass makes its other classes known."""


class NewPageReward(RewardFunction):
    def reward(self, transition: Transition) -> float:
        # `self.model.graph` is the networkx graph, with this step already counted.
        return 1.0 / self.model.graph.nodes[transition.after.id]["visits"]


class ExpectedSarsa(QFunction):
    def update(self, transition: Transition, reward: float, next_action: Action | None) -> None:
        values = [0.0] if transition.terminal else self.values(transition.after)
        self.move_towards(transition, reward, sum(values) / len(values))


class BetterOfTwoPolicy(Policy):
    def select(self, state: State, values: list[float]) -> Action:
        # Draw from `self.rng`, so that a seed repeats the run.
        drawn = self.rng.choices(range(len(values)), k=2)
        return state.actions[max(drawn, key=lambda index: values[index])]
