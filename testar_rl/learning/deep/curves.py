"""The training curves, as the report takes them from the model."""

import json
from itertools import accumulate
from statistics import fmean

from testar_rl.model.graph import StateModel

WINDOW = 100


def running_means(rewards: list[float]) -> list[float]:
    """The mean of the last 100 at each episode; of all so far during the first 99."""
    totals = [0.0, *accumulate(rewards)]
    return [(totals[end] - totals[max(end - WINDOW, 0)]) / min(end, WINDOW) for end in range(1, len(totals))]


class Curves:
    """They go on from those that the model holds."""

    def __init__(self, model: StateModel) -> None:
        self._model = model
        self._rewards = self._stored("Reward", "episode")
        self._losses = self._stored("Loss", "mean loss")

    def add(self, reward: float, losses: list[float]) -> None:
        self._rewards.append(reward)
        self._losses.append(fmean(losses) if losses else self._losses[-1] if self._losses else 0.0)

    def save(self) -> None:
        means = running_means(self._rewards)
        rewards = {
            "episode": self._rewards,
            "best episode": list(accumulate(self._rewards, max)),
            f"{WINDOW}-episode mean": means,
            f"best {WINDOW}-episode mean": list(accumulate(means, max)),
        }
        for title, series in (("Reward", rewards), ("Loss", {"mean loss": self._losses})):
            self._model.attach(_name(title), json.dumps(series).encode())

    def _stored(self, title: str, series: str) -> list[float]:
        stored = self._model.attachments.get(_name(title))
        return list(json.loads(stored)[series]) if stored else []


def _name(title: str) -> str:
    return f"curves: {title} by episode"
