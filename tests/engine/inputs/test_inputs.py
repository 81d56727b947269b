import re
from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from testar_rl.core.widgets import Kind
from testar_rl.engine.inputs.boundaries import boundary_values
from testar_rl.engine.inputs.valid import valid_value
from tests.support.screens import Bench, button, field, screen, select


@pytest.mark.parametrize(
    ("widget", "expected"),
    [
        (field("Your e-mail"), r"\w+@example\.com"),
        (replace(field("First name"), key="name_email-first_name"), r"test\d+"),
        (replace(field("Reach me at"), key="user[email_address]"), r"\w+@example\.com"),
        (field("Site", type="url"), r"https://example\.com/\w+"),
        (field("Code", pattern=r"[A-Z]{3}-\d{4}"), r"[A-Z]{3}-\d{4}"),
        (field("Code", hint="e.g. AB-123"), "AB-123"),
        (field("PIN", hint="4 digits"), r"\d{4}"),
        (field("Guests", type="number", min="2", max="8", step="2"), "[2468]"),
        (field("Hours", hint="between 10 and 12"), "1[0-2]"),
        (field("Hours", hint="16 to 19"), "1[6-9]"),
        (field("Nick", min_length=12, max_length=14), ".{12,14}"),
        (field("Day", type="date", min="2001-05-01", max="2001-05-31"), r"2001-05-\d\d"),
        (field("Day", type="date", min="2999-01-01"), "2999-01-01"),
    ],
)
def test_a_valid_value_fits_its_field(widget, expected):
    for seed in range(20):
        assert re.fullmatch(expected, valid_value(widget, Random(seed)))


ODD = st.sampled_from(["", "0", "-1", "1e308", "nan", "any", "5", "0.001", "(", r"\p{L}+", "2020-13", "99 digits"])


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(["text", "number", "range", "date", "week", "email", "odd"]), ODD, ODD, ODD, ODD, ODD)
def test_nonsensical_limits_still_give_values(kind, low, high, step, pattern, hint):
    widget = field("x", type=kind, min=low, max=high, step=step, pattern=pattern, hint=hint)
    assert all(isinstance(it, str) for it in [valid_value(widget, Random(1)), *boundary_values(widget, Random(1))])


def submissions(widgets, count, accepts=lambda values: True, **settings):
    bench = Bench(**settings)
    page = screen(*widgets, button("Send", form="f", submits=True))
    for _ in range(count):
        state = bench.enter(page)
        action, feedback = bench.inputs.complete(next(it for it in state.actions if it.kind == Kind.FORM))
        values = {part.widget.name: part.value for part in action.parts[:-1]}
        feedback(bench.take(state, action, bench.enter(screen(location="/done") if accepts(values) else page)))
        yield values


@pytest.mark.parametrize(
    ("options", "is_filled"),
    [
        (("Default", "Dansk", "Deutsch", "English", "español (México)", "Français", "Polski", "Suomi"), False),
        (("Danish", "Dutch", "English", "Finnish", "French", "German", "Polish", "Spanish"), True),
        (("Deutsch", "Español", "Français"), True),
    ],
)
def test_a_long_list_of_the_apps_own_languages_is_left_alone(options, is_filled):
    tries = submissions([field("Name"), select("Language", *options)], 10)
    assert any("Language" in values for values in tries) == is_filled


def test_a_form_is_valid_first_and_then_varies_one_field_at_a_time():
    widgets = [field("Name", required=True), field("Amount", type="number", required=True)]
    first, *later = submissions(widgets, 30, input_values=("my own",))

    def is_usual(values):
        return [
            bool(re.fullmatch(r"test\d+", values.get("Name", ""))),
            bool(re.fullmatch(r"[1-9]\d{0,2}", values.get("Amount", ""))),
        ]

    assert is_usual(first) == [True, True]
    assert all(any(is_usual(values)) for values in later)
    assert {"0", "-1", "99999999999", None} <= {values.get("Amount") for values in later}
    names = [values.get("Name", "") for values in later]
    assert {"", "my own"} <= set(names)
    assert all(
        any(map(check, names)) for check in (lambda it: len(it) > 255, lambda it: "'" in it, lambda it: "日" in it)
    )


def test_a_confirmation_matches_its_field():
    widgets = [field("E-mail", required=True), field("Repeat e-mail", required=True)]
    first = next(submissions(widgets, 1))
    assert first["E-mail"] == first["Repeat e-mail"]


def test_options_are_covered_pairwise_in_far_fewer_tries_than_all_combinations():
    tries = list(submissions([select(name, *"xyz") for name in "abcd"], 20))
    for one, other in combinations("abcd", 2):
        assert {(values[one], values[other]) for values in tries} == set(product("xyz", repeat=2))


def test_enter_does_not_get_round_a_filtered_submit_button():
    save = button("Save", form="f", submits=True, tags={"Title": "Save"})
    state = Bench(click_filter="Save").enter(screen(field("Name"), save))
    assert [action.kind for action in state.actions] == [Kind.TYPE]


def test_a_pattern_that_backtracks_without_end_does_not_hang_the_run():
    first = next(submissions([field("Handle", pattern=r"([a-z0-9]+[._]?)+@[a-z]{2}")], 1))
    assert "@" in first["Handle"]
