import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from testar_rl.core.errors import SetupError
from testar_rl.model.graph import ActionRecord, StateModel
from testar_rl.reports.diff.changes import Difference
from testar_rl.reports.diff.show import show_difference
from tests.support.command import command
from tests.support.results import walk, write_model

APP = {
    "/": ["Shop", "Blog", "Help"],
    "/shop": ["Home", "Help", "Buy"],
    "/cart": ["Home", "Help", "Pay"],
    "/blog": ["Home", "Read"],
    "/post": ["Home"],
    "/help": ["Home"],
}
LEADS = {"Home": "/", "Shop": "/shop", "Blog": "/blog", "Help": "/help", "Buy": "/cart", "Read": "/post", "Pay": "/"}
SHOPPING = ["/", "Shop", "/shop", "Buy", "/cart"]
READING = ["/", "Blog", "/blog", "Read", "/post"]
ASKING = ["/", "Help", "/help"]
WITHOUT_BLOG = APP | {"/": ["Shop", "Help"]}


def model_of(pages, *routes):
    model = StateModel()
    walk(model, pages, *routes)
    return model


def pages(places):
    return sorted(place.page for place in places)


def test_gone_is_told_from_not_visited():
    difference = Difference(model_of(APP, SHOPPING, READING, ASKING), model_of(WITHOUT_BLOG, ASKING))
    assert pages(difference.old.alone) == ["/blog", "/post"]
    assert pages(difference.old.unvisited) == ["/cart", "/shop"]
    assert [(it.new.page, it.removed, it.added) for it in difference.changed] == [("/", ['button "Blog"'], [])]
    assert difference.controls == {"added": [], "removed": ['click button "Blog" in /'], "changed": []}
    assert difference.transitions["removed"] == ['/: click button "Blog" → /blog', '/blog: click button "Read" → /post']
    assert difference.old.untried == 2


def test_added_is_told_from_not_visited_before():
    difference = Difference(model_of(WITHOUT_BLOG, ASKING), model_of(APP, SHOPPING, READING))
    assert pages(difference.new.alone) == ["/blog", "/post"]
    assert pages(difference.new.unvisited) == ["/cart", "/shop"]
    assert pages(difference.old.alone) == []


def test_a_state_with_another_open_way_is_not_called_gone():
    both = {"/help": ["Home", "News"]}
    old = model_of(APP | both, READING, [*ASKING, "News", "/blog"])
    assert pages(Difference(old, model_of(WITHOUT_BLOG | both, ASKING)).old.alone) == []


def test_a_control_that_leads_elsewhere():
    new = model_of(APP | {"/login": ["Enter"]}, ["/", "Shop", "/shop", "Buy", "/login"])
    difference = Difference(model_of(APP, SHOPPING), new)
    assert difference.transitions["changed"] == ['/shop: click button "Buy" → /login, was /cart']
    assert (pages(difference.old.alone), pages(difference.new.alone)) == (["/cart"], ["/login"])


def test_a_new_menu_entry_changes_every_state_and_adds_none():
    with_news = {page: [*buttons, "News"] for page, buttons in APP.items()}
    difference = Difference(model_of(APP, SHOPPING), model_of(with_news, ["/", "goto", "/cart", "goto", "/shop"]))
    assert pages(change.new for change in difference.changed) == ["/", "/cart", "/shop"]
    assert difference.controls["added"] == ['click button "News" in /']
    assert difference.count == 4


def test_two_states_of_one_page_are_not_taken_for_a_change():
    app = APP | {"/cart~coupon": [*APP["/cart"], "Undo"], "/cart~gift": [*APP["/cart"], "Wrap"]}
    old, new = (model_of(app, SHOPPING, [*SHOPPING[:-1], page]) for page in ("/cart~coupon", "/cart~gift"))
    difference = Difference(old, new)
    assert (difference.count, len(difference.old.unvisited), len(difference.new.unvisited)) == (0, 1, 1)


def test_a_control_that_comes_and_goes_is_no_difference_but_one_that_left_a_page_is():
    app = APP | {"/~quiet": ["Shop", "Blog"], "/shop~quiet": ["Home", "Buy"]}
    old = model_of(app, ["/", "Shop", "/shop"])
    assert Difference(old, model_of(app, ["/", "Blog", "/~quiet", "Shop", "/shop~quiet"])).count == 0
    [change] = Difference(old, model_of(app, ["/", "Shop", "/shop~quiet"])).changed
    assert change.removed == ['button "Help"']


def test_a_page_that_each_run_saw_under_other_filters_is_no_difference():
    app = APP | {"/shop?red=1": [*APP["/shop"], "Any colour"], "/shop?sort=a": [*APP["/shop"], "Next page"]}
    old, new = (model_of(app, ["/", "Shop", page]) for page in ("/shop?red=1", "/shop?sort=a"))
    assert Difference(old, new).count == 0


def test_a_state_that_was_only_jumped_to_is_not_called_gone():
    old = model_of(APP, ["/", "goto", "/blog", "Read", "/blog", "Read", "/post"])
    assert Difference(old, model_of(APP, ["/"])).count == 0


def test_a_menu_that_each_run_opened_on_another_page_is_no_difference():
    app = {page: [*buttons, "Menu"] for page, buttons in APP.items()} | {"/~menu": ["Close"], "/help~menu": ["Close"]}
    old, new = model_of(app, ASKING, ["/", "Menu", "/~menu"]), model_of(app, [*ASKING, "Menu", "/help~menu"])
    assert Difference(old, new).count == 0


def test_a_control_whose_id_depends_on_the_run_is_known_by_its_label():
    old, new = model_of(APP, SHOPPING, READING), model_of(APP, SHOPPING)
    for actions in new.actions.values():
        for action in actions.values():
            action.control += "x"
    assert Difference(old, new).count == 0


def test_a_form_with_another_field_has_changed():
    old, new = model_of({"/": ["Save"]}, ["/"]), model_of({"/": ["Save", "Extra"]}, ["/"])
    for number, model in enumerate([old, new]):
        [actions] = model.actions.values()
        actions["form"] = ActionRecord("form", "fill in Save", f"fields {number}")
    assert Difference(old, new).controls["changed"] == ["fill in Save in /"]


def test_what_one_run_learned_about_states_is_no_difference():
    old, new = model_of(APP, SHOPPING), model_of(APP, SHOPPING)
    for _, node in new.graph.nodes(data=True):
        node["features"].append("with heading Welcome")
    assert Difference(old, new).same == 3


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.integers(0, 5), max_size=12), st.lists(st.integers(0, 5), max_size=12))
def test_any_two_runs_of_one_version_do_not_differ(first, second):
    def explored(choices):
        route = ["/"]
        for choice in choices:
            button = APP[route[-1]][choice % len(APP[route[-1]])]
            route += [button, LEADS[button]]
        return model_of(APP, route)

    assert Difference(explored(first), explored(second)).count == 0


def test_the_command_prints_the_differences_and_writes_the_page(tmp_path):
    write_model(tmp_path / "old/model.db", APP, SHOPPING, READING)
    write_model(tmp_path / "new/model.db", WITHOUT_BLOG, ["/"])
    code, output = command("diff", "old", "new", cwd=tmp_path)
    assert code == 0
    assert "2 states gone\n  - /blog\n  - /post\n" in output
    assert "2 states not visited by the new run\n  ? /cart\n  ? /shop\n" in output
    assert "States gone" in (tmp_path / "new/diff.html").read_text()


def test_models_of_different_abstractions_are_refused(tmp_path):
    write_model(tmp_path / "old.db", APP, SHOPPING)
    write_model(tmp_path / "new.db", APP, SHOPPING, abstraction="Role")
    with pytest.raises(SetupError, match="different abstractions"):
        show_difference(tmp_path / "old.db", tmp_path / "new.db", None)
