"""The pages, in a real browser."""

import json
from contextlib import closing
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from testar_rl.drivers.web.browser import Browser
from testar_rl.model.store import ModelStore
from testar_rl.reports.diff.show import show_difference
from testar_rl.reports.export import export
from testar_rl.reports.folder import write_reports
from testar_rl.reports.html import graph
from tests.support.results import HOSTILE, settings, write_model
from tests.support.site import LOOPBACK_ONLY

DRAWN_LINKS = "document.getElementById('drawing')._cyreg.cy.edges().length"


@pytest.fixture(scope="module")
def browser():
    with closing(Browser(settings(BrowserArguments=LOOPBACK_ONLY))) as browser:
        yield browser.process


@pytest.fixture
def show(browser):
    """Opens a copy of a file with nothing beside it. No page may throw, load anything or run the app's text."""
    context = browser.new_context(viewport={"width": 1280, "height": 900}, bypass_csp=True)
    page, trouble = context.new_page(), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda it: it.is_navigation_request() or it.url.startswith("data:") or trouble.append(it))

    def show(path):
        page.set_content(path.read_text(encoding="utf-8"))
        return page

    yield show
    assert (trouble, page.evaluate("window.hacked")) == ([], None)
    context.close()


@pytest.fixture
def report(run, show):
    write_reports(run)
    page = show(run / "report.html")
    page.wait_for_selector("[data-drawn='4']")
    return page


def test_a_fault_comes_first_with_its_steps_trace_and_command(report):
    expect(report.get_by_role("heading", level=1)).to_have_text("1 new fault found")
    fault = report.get_by_role("article").first
    expect(fault.get_by_role("heading")).to_have_text(f"Error: {HOSTILE} cart.js:8")
    expect(fault.get_by_role("listitem")).to_have_text(
        ['1click button "Shop"', '2click button "</script><b>"', "!The fault"]
    )
    expect(fault.locator("pre")).to_contain_text(f"{HOSTILE}\\x1b[2J")
    expect(fault.locator(".command")).to_contain_text("testar-rl replay ")
    assert fault.bounding_box()["y"] < report.locator("#graph").bounding_box()["y"]


def test_the_mark_lies_on_the_target_also_when_enlarged(report):
    report.get_by_role("button", name="Enlarge: Step 1").click()
    viewer = report.get_by_role("dialog")
    picture, mark = viewer.locator("img").bounding_box(), viewer.locator(".mark").bounding_box()
    scale = picture["width"] / 320
    on_picture = [mark["x"] - picture["x"], mark["y"] - picture["y"], mark["width"], mark["height"]]
    assert [size / scale for size in on_picture] == pytest.approx([80, 50, 160, 20], abs=0.5)
    report.keyboard.press("ArrowRight")
    expect(viewer).to_contain_text("Step 2")
    expect(viewer.locator(".mark.outside")).to_be_visible()


def test_the_graph_can_be_searched_clicked_and_followed_to_a_fault(report):
    panel = report.locator("#panel")
    report.get_by_role("searchbox").fill("onerror")
    expect(panel.get_by_role("heading")).to_have_text("2 states found")
    panel.get_by_role("link").first.click()
    expect(panel).to_contain_text(f"/{HOSTILE}")

    report.get_by_role("searchbox").fill("/shop")  # which centres it
    report.locator("#drawing").scroll_into_view_if_needed()
    report.evaluate("new Promise(requestAnimationFrame)")  # only the scroll event tells the drawing where it now is
    report.locator("#drawing").click()
    expect(panel.get_by_role("heading", level=3)).to_have_text("/shop")
    expect(panel.get_by_role("row", name="Stay").get_by_role("cell")).to_have_text(['click button "Stay"', "2", "0.25"])
    expect(panel.locator("img")).to_have_js_property("naturalWidth", 320)

    report.get_by_role("link", name="Show in the graph").click()
    expect(panel.get_by_role("listitem")).to_have_text(["/", "/shop"])


def test_jumps_by_url_are_drawn_only_when_asked_for(report):
    assert report.evaluate(DRAWN_LINKS) == 4
    report.get_by_label("Jumps by URL").check()
    assert report.evaluate(DRAWN_LINKS) == 5


def test_the_report_says_what_was_not_tested(report):
    untried, withheld = report.locator("#gaps tbody").all()
    expect(untried.get_by_role("cell")).to_have_text(['click button "Never"', "/", 'click button "Pay"', "/cart"])
    expect(withheld.get_by_role("cell")).to_have_text([HOSTILE, "disabled"])
    expect(report.locator("#gaps .banner")).to_have_text(HOSTILE)


def test_a_models_figures_and_curves_are_shown(run, show):
    figure = BytesIO()
    Image.new("RGB", (30, 20)).save(figure, "png")
    with closing(ModelStore(run / "model.db", "automatic")) as store:
        store.model.attach("figure: Values", figure.getvalue())
        store.model.attach("curves: Training", json.dumps({"loss": [3, float("nan"), -1], HOSTILE: []}).encode())
        store.model.attach("weights", b"\0")
    write_reports(run)
    page = show(run / "report.html")
    expect(page.locator("#progress h3")).to_have_text(["States discovered", "Total reward", "Training", "Values"])
    expect(page.get_by_alt_text("Values")).to_have_js_property("naturalWidth", 30)
    line = page.get_by_role("img", name="Training").locator("polyline").first
    assert line.get_attribute("points").split() == ["208.7,12.0", "522.0,192.0"]


def test_the_graph_alone_says_when_it_is_cut(run, show, tmp_path, monkeypatch):
    monkeypatch.setattr(graph, "MOST_STATES", 3)
    export(run, tmp_path / "graph.html")
    page = show(tmp_path / "graph.html")
    page.wait_for_selector("[data-drawn='3']")
    expect(page.get_by_role("main")).to_contain_text("out of 4")
    expect(page.get_by_role("article")).to_have_count(0)


def test_a_comparison_shows_the_old_and_the_new_screen(show, tmp_path):
    write_model(tmp_path / "old.db", {"/": ["Shop", "Help"]}, ["/"])
    write_model(tmp_path / "new.db", {"/": ["Shop", "Help", HOSTILE]}, ["/"])
    show_difference(tmp_path / "old.db", tmp_path / "new.db", tmp_path / "diff.html")
    change = show(tmp_path / "diff.html").get_by_role("article")
    expect(change.get_by_role("listitem")).to_contain_text('+ button "</script><img src=x')
    expect(change.locator("img")).to_have_count(2)
