"""Selectors on a maze of hand-made screens."""

from itertools import product

import pytest

from testar_rl.core.errors import SetupError
from testar_rl.learning.factories import POLICIES, REWARDS
from testar_rl.learning.selector import Selector
from tests.support.screens import Bench, button, link, screen

ROOMS = "abcdefgh"


def room(index):
    """Each room has a big shared menu that leads back to the first, and one door to the next."""
    menu = [link(f"Menu {a}{b}", f"/{a}{b}", place="nav") for a, b in product("vwxyz", "klmn")]
    return screen(*menu, button(f"Door {ROOMS[index]}"), location=f"/{ROOMS[index]}")


def walk(steps, **settings):
    """The rooms in the order of the visits."""
    bench = Bench(**settings)
    selector = Selector.create(bench.settings, bench.model, bench.rng, lambda *_: None)
    visits, state = [0], bench.enter(room(0))
    selector.begin_sequence(state)
    for _ in range(steps):
        action = selector.select(state)
        selector.commit(action)
        bench.inputs.complete(action)
        visits.append((visits[-1] + 1) % len(ROOMS) if action.widget.role == "button" else 0)
        after = bench.enter(room(visits[-1]))
        selector.learn(bench.take(state, action, after))
        state = after
    selector.end_sequence()
    return visits, bench.model


GUI_REWARDS = [name for name in REWARDS.built_in.paths if name != "EnvironmentRewardFunction"]
TABLES = ["QlearningFunction", "SarsaQFunction", "PlanningQFunction"]


@pytest.mark.parametrize("names", list(product(POLICIES.built_in.paths, GUI_REWARDS, TABLES)))
def test_every_combination_learns_a_value_for_each_action_that_it_tries(names):
    _, model = walk(30, **dict(zip(("policy", "reward_function", "q_function"), names, strict=True)))
    tried = [record for records in model.actions.values() for record in records.values() if record.count]
    assert sum(record.count for record in tried) == 30
    assert all(record.q is not None for record in tried)


def test_the_default_gets_past_a_shared_menu_and_random_does_not():
    assert set(walk(60)[0]) == set(range(len(ROOMS)))
    assert max(walk(60, action_selection_algorithm="random")[0]) <= 2


def test_unvisited_walks_to_every_untried_action():
    _, model = walk(800, action_selection_algorithm="unvisited")
    assert len(model) == len(ROOMS)
    assert all(record.count for records in model.actions.values() for record in records.values())


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, "GreedyPolicy, NoveltyRewardFunction, PlanningQFunction"),
        ({"q_function": "sarsaqfunction"}, "EpsilonGreedyPolicy, NoveltyRewardFunction, SarsaQFunction"),
        ({"action_selection_algorithm": "unvisited"}, "UnvisitedPolicy"),
        ({"action_selection_algorithm": "random", "policy": "GreedyPolicy"}, "GreedyPolicy, Novelty"),
        ({"state_model_reinforcement_learning_enabled": False}, "RandomPolicy"),
    ],
)
def test_which_parts_the_settings_select(settings, expected):
    bench = Bench(**settings)
    assert str(Selector.create(bench.settings, bench.model, bench.rng, lambda *_: None)).startswith(expected)


def test_an_unknown_name_is_told_what_is_allowed():
    with pytest.raises(SetupError, match=r"Did you mean GreedyPolicy\? Allowed: GreedyPolicy, Epsilon"):
        POLICIES.resolve("GredyPolicy", lambda *_: None)
    with pytest.raises(SetupError, match=r"must be a subclass of testar_rl\.Policy"):
        POLICIES.resolve("Mine", lambda *_: dict)
