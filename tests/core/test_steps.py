"""A recorded step finds its own widget again, or none."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from testar_rl.core.actions import Action
from testar_rl.core.errors import CannotFollow
from testar_rl.core.steps import Step
from testar_rl.core.widgets import Kind
from tests.support.screens import button, field, link, screen


def refind(before, index, after, location="/"):
    step = Step.of(Action(Kind.CLICK, before[index]), screen(*before))
    return after.index(step.resolve(screen(*after, location=location)).widget)


def deletes(*rows):
    return [button("Delete", row=row) for row in rows]


@pytest.mark.parametrize(
    ("before", "index", "after", "expected"),
    [
        ([button("Save", key="a1", place="main")], 0, [button("New"), button("Save", key="b2", place="footer")], 1),
        (deletes("Milk", "Tea"), 0, deletes("Eggs", "Tea", "Milk"), 2),
        (deletes("Item 1 at 10:01", "Item 2 at 10:02"), 0, deletes("Item 2 at 11:15", "Item 1 at 11:16"), 1),
        ([button("Menu", row="Home Menu")], 0, [button("Menu", row="Home Menu 10:01")], 0),
        ([link("Order 17", "/orders/17")], 0, [link("Order 1", "/orders/1")], 0),
        ([button("Go", key="up"), button("Go", key="down")], 1, [button("Go", key="down"), button("Go", key="up")], 0),
        ([button("+"), button("+")], 1, [button("+"), button("+")], 1),
    ],
)
def test_it_survives_new_ids_layout_and_row_order(before, index, after, expected):
    assert refind(before, index, after) == expected


@pytest.mark.parametrize(
    ("before", "after", "location", "reason"),
    [
        ([button("Save")], [button("Save as")], "/", 'button "Save" is not there'),
        (deletes("Milk"), deletes("Tea"), "/", "is not there"),
        (deletes("Milk", "Tea"), deletes("Tea"), "/", 'in row "Milk" is not there'),
        ([button("Page 1"), button("Page 2")], [button("Page 2")], "/", "is not there"),
        ([button("Go", key="up"), button("Go", key="down")], [button("Go", key="down")], "/", "is not there"),
        ([button("+"), button("+")], [button("+")], "/", "cannot be told"),
        ([button("Save")], [button("Save", blocked="covered")], "/", "covered"),
        ([button("Save")], [button("Save")], "/billing", "the app is at /billing"),
        ([link("Edit", "/user/edit")], [link("Edit", "/group/edit")], "/", "leads to /group/edit"),
    ],
)
def test_it_never_takes_a_stand_in(before, after, location, reason):
    with pytest.raises(CannotFollow, match=reason):
        refind(before, 0, after, location)


WORDS = st.sampled_from(["", "Save", "Row 1", "Row 2"])


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(WORDS, WORDS, WORDS, WORDS), min_size=1, max_size=8))
def test_on_an_unchanged_screen_every_widget_is_found_again(traits):
    widgets = [button(name, row=row, key=key, place=place) for name, row, key, place in traits]
    assert [refind(widgets, index, widgets) for index in range(len(widgets))] == list(range(len(widgets)))


def test_a_form_reads_as_its_parts():
    quantity, update = field("Quantity"), button("Update")
    form = Action(Kind.FORM, parts=(Action(Kind.TYPE, quantity, "-1"), Action(Kind.CLICK, update)))
    assert str(Step.of(form, screen(quantity, update))) == 'type "-1" into "Quantity", click button "Update"'
