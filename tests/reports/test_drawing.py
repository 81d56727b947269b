import random
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from testar_rl.core.actions import Action
from testar_rl.core.widgets import Kind
from testar_rl.model.graph import StateModel
from testar_rl.reports.html.charts import Axis
from testar_rl.reports.html.gaps import Gaps
from testar_rl.reports.html.layout import positions, shortest_ways
from testar_rl.reports.html.pictures import Album
from testar_rl.reports.names import state_names
from tests.support.results import walk

quick = settings(derandomize=True, deadline=None, max_examples=40)


def test_a_jump_is_not_a_way_where_clicks_lead_too():
    model, pages = StateModel(), {"/": ["A"], "/a": ["B"], "/b": [], "/hidden": []}
    ids = walk(model, pages, ["/", "goto", "/b", "goto", "/hidden"], ["/", "A", "/a", "B", "/b"])
    ways = shortest_ways(model)
    assert [ways[ids[page]].depth for page in pages] == [0, 1, 2, 3]


@quick
@given(st.lists(st.lists(st.sampled_from("abcdefghijklmnopqrstuvwxyz"), max_size=4), max_size=30))
def test_no_two_states_overlap(routes):
    model, pages = StateModel(), {f"/{name}": ["Go"] for route in [[""], *routes] for name in route}
    walk(model, pages, *(["/", *(word for name in route for word in ("Go", f"/{name}"))] for route in routes))
    model.add_state("island", "", "", [])
    spots = list(positions(model.graph, shortest_ways(model)).values())
    assert len(spots) == len(model)
    assert all(abs(x - u) > 144 or abs(y - v) > 110 for at, (x, y) in enumerate(spots) for u, v in spots[:at])


@quick
@given(st.lists(st.floats(-1e12, 1e12)))
def test_an_axis_holds_its_values_with_a_few_ticks(values):
    axis = Axis.spanning(values)
    assert 2 <= len(axis.ticks) <= 8
    assert all(-1e-9 <= axis.share(value) <= 1 + 1e-9 for value in values)


@pytest.mark.parametrize("count", [10, 2000])
def test_pictures_keep_within_their_budget_and_their_coordinates(count):
    file = BytesIO()
    Image.frombytes("L", (640, 400), random.Random(1).randbytes(640 * 400)).save(file, "jpeg")
    picture = Album(14_000_000, count).add(file.getvalue())
    assert (picture.width, picture.height) == (640, 400)
    assert len(picture.url) - len("data:image/webp;base64,") <= 14_000_000 / count


def test_names_leave_out_the_site_and_tell_namesakes_apart():
    model = StateModel()
    model.add_state("a", "/", "Home | Shop", ['link "Cart"'])
    model.add_state("b", "/cart", "Cart | Shop", ['link "Cart"'])
    model.add_state("c", "/cart", "Cart | Shop", ['button "Yes"', "dialog Are you sure?", 'link "Cart"'])
    model.add_state("d", "/raw", "", [])
    assert state_names(model, "abcd") == {"a": "Home", "b": "Cart", "c": "Cart: Are you sure?", "d": "/raw"}


def test_a_control_is_tried_if_it_was_anywhere_or_as_part_of_a_form():
    model = StateModel()
    ids = walk(model, {"/": ["Next", "Field", "Never"], "/b": []}, ["/", "Next", "/b"])
    model.offer(ids["/b"], Action(Kind.CLICK, id="next", control=next(iter(model.actions[ids["/"]].values())).control))
    field = next(it for it in model.actions[ids["/"]].values() if "Field" in it.label)
    model.remember("tried in forms", field.control, True)
    gaps = Gaps.of(model)
    assert (gaps.untried, gaps.percent_tried) == ([('click button "Never"', "/")], 66)
