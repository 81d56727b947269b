"""Each formula against values worked out on paper."""

from collections import Counter
from io import BytesIO
from math import e

import pytest
from PIL import Image

from testar_rl.learning import policies, rewards
from testar_rl.learning.q_functions import QlearningFunction, SarsaQFunction
from testar_rl.learning.selector import Selector
from tests.support.screens import Bench, button, screen


def two_states(bench):
    """In the second state, the Q-values are 4 and 10."""
    first = bench.enter(screen(button("a"), button("b")))
    second = bench.enter(screen(button("c"), button("d")))
    for action, q in zip(second.actions, (4, 10), strict=True):
        bench.model.set_q(second.id, action.id, q)
    return first, second


def q_of(bench, state, index=0):
    return bench.model.actions[state.id][state.actions[index].id].q


def test_q_learning_bootstraps_from_the_best_action():
    bench = Bench(alpha=0.5, gamma=0.9, default_value=2)
    first, second = two_states(bench)
    q = bench.part(QlearningFunction)
    q.update(bench.take(first, first.actions[0], second), 1, None)
    assert q_of(bench, first) == pytest.approx(6)  # 2 + 0.5 * (1 + 0.9 * 10 - 2)
    q.update(bench.take(first, first.actions[0], second), 0.5, None)
    assert q_of(bench, first) == pytest.approx(7.75)  # 6 + 0.5 * (0.5 + 9 - 6)
    assert q.value(first, first.actions[1]) == 2


def sarsa(bench):
    parts = (policies.GreedyPolicy, rewards.CounterBasedRewardFunction, SarsaQFunction)
    return Selector(*map(bench.part, parts))


def test_sarsa_bootstraps_from_the_action_that_is_really_taken():
    bench = Bench(alpha=0.5, gamma=0.9, default_value=2)
    first, second = two_states(bench)
    selector = sarsa(bench)
    selector.learn(bench.take(first, first.actions[0], second))
    assert selector.select(second) is second.actions[1]
    selector.commit(second.actions[0])  # a protocol overrules the policy
    assert q_of(bench, first) == pytest.approx(3.3)  # 2 + 0.5 * (1 + 0.9 * 4 - 2)


def test_a_sequence_that_is_cut_short_bootstraps():
    bench = Bench(alpha=0.5, gamma=0.9, default_value=2)
    first, second = two_states(bench)
    selector = sarsa(bench)
    selector.learn(bench.take(first, first.actions[0], second))
    selector.end_sequence()
    assert q_of(bench, first) == pytest.approx(6)


@pytest.mark.parametrize("kind", [QlearningFunction, SarsaQFunction])
def test_a_terminal_step_does_not_bootstrap(kind):
    bench = Bench(alpha=0.5, gamma=0.9, default_value=2)
    first, _ = two_states(bench)
    selector = sarsa(bench)
    selector.q_function = bench.part(kind)
    selector.learn(bench.take(first, first.actions[0], bench.enter(screen(ended=True))))
    assert q_of(bench, first) == pytest.approx(1.5)  # 2 + 0.5 * (1 - 2)


def test_the_counter_reward_falls_with_each_execution():
    bench = Bench()
    first, second = two_states(bench)
    reward = bench.part(rewards.CounterBasedRewardFunction).reward
    got = [reward(bench.take(first, first.actions[index], second)) for index in (0, 0, 1, 0)]
    assert got == pytest.approx([1, 1 / 2, 1, 1 / 3])


@pytest.mark.parametrize(("after", "expected"), [("abc", 0), ("abd", 2 / 4), ("abcc", 1 / 4), ("xy", 1)])
def test_the_widget_tree_reward_is_the_share_of_widgets_that_differ(after, expected):
    bench = Bench()
    first, second = (bench.enter(screen(*map(button, names))) for names in ("abc", after))
    reward = bench.part(rewards.WidgetTreeBasedRewardFunction)
    assert reward.reward(bench.take(first, first.actions[0], second)) == pytest.approx(expected)


def grey(level):
    file = BytesIO()
    Image.new("L", (640, 400), level).save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("after", "expected"),
    # Between flat images SSIM is (2xy + C) / (x² + y² + C), with C = (0.01 * 255)².
    [(grey(100), 0), (grey(200), 1 - 40006.5025 / 50006.5025), (grey(0), 1 - 6.5025 / 10006.5025), (b"", 0.25)],
    ids=["equal", "lighter", "black", "no picture"],
)
def test_the_image_reward_is_one_minus_ssim(after, expected):
    bench = Bench(default_reward=0.25)
    first, second = (bench.enter(screen(button("a"), picture=picture)) for picture in (grey(100), after))
    reward = bench.part(rewards.ImageRecognitionBasedRewardFunction)
    assert reward.reward(bench.take(first, first.actions[0], second)) == pytest.approx(expected)


TOTAL = 1 + e + e**2


@pytest.mark.parametrize(
    ("kind", "values", "shares"),
    [
        (policies.GreedyPolicy, [1, 3, 3], [0, 0.5, 0.5]),
        (policies.EpsilonGreedyPolicy, [0, 2, 4], [0.2, 0.2, 0.6]),
        (policies.BoltzmannDistributedExplorationPolicy, [0, 2, 4], [1 / TOTAL, e / TOTAL, e**2 / TOTAL]),
        (
            policies.EpsilonGreedyAndBoltzmannDistributedExplorationPolicy,
            [0, 2, 4],
            [0.6 / TOTAL, 0.6 * e / TOTAL, 0.4 + 0.6 * e**2 / TOTAL],
        ),
        (policies.OptimisticQValuesInitializationPolicy, [4, 0, 0], [0, 0.5, 0.5]),
        (policies.OptimisticQValuesInitializationPolicy, [6, 0, 0], [1, 0, 0]),
    ],
)
def test_how_often_a_policy_picks_each_action(kind, values, shares):
    bench = Bench(epsilon=0.6, temperature=2, decay_rate=0, max_q_value=5)
    state = bench.enter(screen(*map(button, "abc")))
    bench.take(state, state.actions[0], state)
    policy = bench.part(kind)
    picks = Counter(policy.select(state, values) for _ in range(10_000))
    assert [picks[action] / 10_000 for action in state.actions] == pytest.approx(shares, abs=0.015)


def test_the_temperature_decays_to_a_floor_and_never_overflows():
    bench = Bench(temperature=2, decay_rate=0.25)
    state = bench.enter(screen(*map(button, "ab")))
    policy = bench.part(policies.BoltzmannDistributedExplorationPolicy)
    temperatures = []
    for _ in range(100):
        assert policy.select(state, [-1e9, 1e9]) is state.actions[1]
        temperatures.append(policy.temperature)
    assert temperatures[:2] == [1.5, 1.125]
    assert temperatures[-1] == policies.LOWEST_TEMPERATURE
