import pytest

from testar_rl.core.widgets import Widget
from testar_rl.model.abstraction import AttributeAbstraction
from testar_rl.model.graph import StateModel
from tests.support.screens import Bench, button, field, link, screen


def rows(*names):
    return [
        widget
        for number, name in enumerate(names)
        for widget in (
            link(name, f"/items/{number}", row=f"{name} Edit Delete", place="table/row"),
            button("Edit", row=f"{name} Edit Delete", place="table/row"),
            button("Delete", row=f"{name} Edit Delete", place="table/row"),
        )
    ]


def heading(text):
    return Widget("heading", text)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (screen(button("Now 12:00:01")), screen(button("Now 13:41:59"))),
        (screen(button("Cart (1 item)")), screen(button("Cart (12 items)"))),
        (screen(link("Go", "/a?t=9f8e7d6c"), location="/p/1"), screen(link("Go", "/a?t=1a2b3c4d"), location="/p/22")),
        (screen(field("Name")), screen(field("Name", value="typed"))),
        (screen(button("Edit test123")), screen(button('Edit test999 O\'Neil "a"'))),
        (screen(location="/wiki/test123"), screen(location="/wiki/Test456%20x")),
        (screen(*rows("Milk")), screen(*rows("Tea", "Bread", "Eggs"))),
    ],
)
def test_incidental_differences_make_no_new_state(one, other):
    bench = Bench()
    assert bench.enter(one).id == bench.enter(other).id


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (screen(button("OK")), screen(Widget("dialog", "Sure?"), button("OK"))),
        (screen(heading("Step 1 of 3"), button("Next")), screen(heading("Step 2 of 3"), button("Next"))),
        (screen(button("OK")), screen(button("OK"), field("Name"))),
        (screen(button("OK")), screen(button("OK", blocked="disabled"))),
        (screen(location="/about"), screen(location="/help")),
        (screen(location="/#/about"), screen(location="/#/help")),
    ],
)
def test_real_differences_make_a_new_state(one, other):
    bench = Bench()
    assert bench.enter(one).id != bench.enter(other).id


def test_rows_are_one_action_whose_targets_take_turns_but_menu_entries_are_not():
    bench = Bench()
    page = screen(link("Home", "/", place="nav"), link("Help", "/help", place="nav"), *rows("Milk", "Tea", "Eggs"))
    deleted = set()
    for _ in range(3):
        state = bench.enter(page)
        assert len(state.actions) == 5
        deleted.add(bench.inputs.complete(state.actions[-1])[0].widget.row)
    assert len(deleted) == 3


def test_the_slugs_of_a_listed_collection_are_one_page():
    bench = Bench()
    bench.enter(screen(*(link(name, f"/plants/{name}", row=name) for name in ("ivy", "fig", "fern", "oak", "yew"))))
    assert bench.enter(screen(location="/plants/ivy")).id == bench.enter(screen(location="/plants/elm")).id


def test_sections_that_hold_records_are_not_a_collection():
    bench, names = Bench(), ("books", "authors", "orders", "genres", "stores", "prices")
    links = [link(name, f"/admin/{name}/{end}", row=name) for name in names for end in ("", "add")]
    assert len(bench.enter(screen(*links)).actions) == len(links)


def test_a_state_is_split_by_what_explains_its_different_outcomes():
    bench = Bench()

    def page(gift):
        return screen(button("Next"), Widget("checkbox", "Gift", checked=gift))

    assert bench.enter(page(True)).id == bench.enter(page(False)).id
    for gift in (True, False, True, False):
        state = bench.enter(page(gift))
        bench.take(state, state.actions[0], bench.enter(screen(location="/wrap" if gift else "/pay")))
    assert bench.enter(page(True)).id != bench.enter(page(False)).id


def test_chosen_attributes_hash_every_widget_in_order():
    abstraction = AttributeAbstraction(StateModel(), ["ControlType"])

    def state(*tags):
        return abstraction.state(screen(*(Widget("generic", tag * 2, tags={"ControlType": tag}) for tag in tags))).id

    assert state("ul", "li") == state("ul", "li")
    assert len({state("ul", "li"), state("li", "ul"), state("ul", "li", "li")}) == 3
