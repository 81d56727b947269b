"""What makes a known control worth trying just now: faults hide in what came before."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from testar_rl.core.widgets import Kind
from testar_rl.learning.promise import Promise, Vector
from testar_rl.model.state import State, Transition

_LONGEST_BURST = 11
_MOST_REMEMBERED = 500_000


@dataclass
class Tried:
    """The circumstances in which each control has been tried, for all workers."""

    after: set[tuple[int, int]] = field(default_factory=set)
    on: set[tuple[int | str, int]] = field(default_factory=set)
    bursts: Counter[int] = field(default_factory=Counter)


class Circumstances:
    """Of one sequence."""

    def __init__(self, promise: Promise, tried: Tried) -> None:
        self._promise, self._tried = promise, tried
        self._last_change = -1
        self._burst = (-1, 0)
        """The control that keeps changing the screen without leaving it, and how often running it has."""
        self._built_up = 0
        """The screen that the latest burst has led to, on which every control is worth a try."""
        self.follow_up: set[str] = set()
        """What the latest try of something new has brought up, such as a wizard's next step."""
        self._followed: set[str] = set()

    def bonuses(self, state: State, indices: list[int]) -> Vector:
        tried, content = self._tried, state.observation.content
        has_built_up = self._built_up == content
        novelty = [
            0.01 * ((state.id, index) not in tried.on)
            + (0.6 if has_built_up else 0.02) * ((content, index) not in tried.on)
            + 0.06 * ((self._last_change, index) not in tried.after)
            + (0.8 if action.parts else 0.15) * (action.control in self.follow_up)
            for action, index in zip(state.actions, indices, strict=True)
        ]
        controls = self._promise.controls.take(indices)
        bonuses: Vector = np.array(novelty) * self._promise.weights(controls) * controls["caution"]
        if has_built_up:  # first those that leave it as it is
            bonuses *= 8 * controls["acts"] * (1 - controls["changes"]) ** 2
        repeated, length = self._burst
        if repeated in indices and length < _LONGEST_BURST:
            bonuses[indices.index(repeated)] += 0.5 if length > 2 else 0.08 / (1 + 2 * tried.bursts[repeated])
        return bonuses

    def learn(self, transition: Transition, *, is_new: bool) -> None:
        before, action, after = transition.before, transition.action, transition.after
        index, tried = self._promise.index[action.control], self._tried
        if len(tried.on) + len(tried.after) > _MOST_REMEMBERED:
            tried.on.clear()
            tried.after.clear()
        tried.after.add((self._last_change, index))
        tried.on.update(((before.id, index), (before.observation.content, index)))
        changes_data = self._promise.controls["changes"][index] > 0.4
        if changes_data:
            self._last_change = index

        moves_on = after.id == before.id and after.observation.content != before.observation.content
        length = self._burst[1] + 1 if self._burst[0] == index else 1
        self._burst = (index, length) if moves_on and changes_data and action.kind == Kind.CLICK else (-1, 0)
        tried.bursts[index] += length == 3
        if length == _LONGEST_BURST:
            self._built_up = after.observation.content

        follows = action.control in self.follow_up
        if not follows:
            self._followed.clear()
        if changes_data and (is_new or follows):
            self._followed.update(offered.control for offered in before.actions)
            self.follow_up = {offered.control for offered in after.actions} - self._followed
        else:
            self.follow_up = set()
