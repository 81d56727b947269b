"""The same app in five toolkits."""

from contextlib import ExitStack

import pytest

from testar_rl.core.actions import Action
from testar_rl.core.widgets import Kind
from tests.support.desktop import Use, open_driver


@pytest.fixture(scope="module", params=["gtk3", "gtk4", "qt5", "qt6", "swing"])
def running(request):
    with ExitStack() as stack:
        yield Use(open_driver(stack, request.param))


@pytest.fixture
def app(running):
    running.click("Form")
    yield running
    assert running.faults == []


def test_controls_have_names_and_abilities(app):
    offered = app.offered()
    assert offered.keys() >= {"File", "Form", "Stock", "Name", "Greet", "Loud", "Size", "Rename"}
    assert not offered.keys() & {"Open", "Quit", "Large", "Item 0"}
    assert [widget.blocked for widget in app.screen.widgets if widget.name == "Locked"] == ["disabled"]
    assert app.find("Loud").checked is False
    app.click("Loud")
    assert app.until(lambda: app.find("Loud").checked)


def test_typed_text_replaces_the_old_and_arrives_exactly(app):
    text = "<a> & 'é' Ünï ß 日本語 Ω→"
    app.do("type", "Name", "old")
    app.do("type", "Name", text)
    app.click("Greet")
    assert app.shows(f"hello {text}")
    assert app.find("Name").value == text


def test_only_the_innermost_menu_can_be_operated(app):
    app.click("File")
    assert app.until(lambda: list(app.offered()) == ["Open", "Recent", "Quit"])
    app.click("Recent")
    assert app.until(lambda: list(app.offered()) == ["Alpha"])
    app.click("Alpha")
    assert app.shows("alpha")


def test_a_drop_down_list(app):
    app.click("Size")
    assert app.until(lambda: list(app.offered()) == ["Small", "Large"])
    app.click("Large")
    assert app.shows("Large")
    assert app.find("Size").value == "Large"


def test_a_modal_dialog_is_one_form_and_hides_the_window(app):
    app.click("Rename")
    field, accept = app.find("New name"), app.find("OK")
    assert (app.screen.location, set(app.offered())) == ("dialog Rename", {"New name", "OK", "Cancel"})
    assert field.form == accept.form != ""
    assert [widget for widget in app.screen.widgets if widget.submits] == [accept]
    app._execute(Action(Kind.FORM, parts=(Action(Kind.TYPE, field, "plan"), Action(Kind.CLICK, accept))))
    assert app.shows("renamed plan")
    assert app.screen.location == "window"


def test_a_file_chooser_is_one_choice_of_files_in_the_throw_away_home(app):
    app.click("File", "Open")
    assert app.until(lambda: app.offered() == {"Open": "select"})
    assert "Documents/notes.txt" in app.find("Open").constraints.options
    app.do("select", "Open", "Documents/notes.txt")
    assert app.shows("opened notes.txt")


def test_of_a_huge_table_only_the_rows_in_view_are_read(app):
    app.click("Stock")
    assert app.find("Item 3").row.startswith("Item 3")
    assert len(app.screen.widgets) < 120
    assert "Greet" not in app.offered()
    app.click("Item 3")
    assert app.shows("row 3")
    scroller = next(widget for widget in app.usable() if Kind.SCROLL in widget.abilities)
    app.do("scroll", scroller.role, "down")
    assert app.until(lambda: "Item 0" not in app.offered())
    assert "Greet" not in app.offered()
    row = [name for name in app.offered() if name.startswith("Item ")][3]
    app.click(row)
    assert app.shows(row.replace("Item", "row"))
