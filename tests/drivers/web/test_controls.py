"""Every kind of control is found and operated. `got` marks an event that is not trusted as synthetic."""

import pytest

from testar_rl.core.errors import ActionFailed


def test_shadow_roots(visit):
    app = visit("shadow_dom")
    app.do("type", "Nick", "ann")
    app.click("Deep", "Slotted")
    app.check("nick ann", "deep", "slotted")


def test_frames_in_scope(visit, serve):
    site, allowed, outside = serve("frames"), serve("frames", "localhost"), serve("frames", "localhost")
    site.values = {"allowed": allowed.origin, "outside": outside.origin}
    allowed.got = site.got
    app = visit(site, web_domains_allowed=allowed.host)
    assert app.offered() == {"Nested": "click", "Allowed": "click"}
    app.click("Nested", "Allowed", "Nested")
    app.check("Nested", "Allowed", "Nested")


@pytest.mark.parametrize("scale", [1, 1.5, 2])
def test_controls_out_of_view_at_any_scale(visit, scale):
    app = visit("scrolling", override_web_driver_display_scale=scale)
    assert app.driver.page.evaluate("devicePixelRatio") == scale
    assert app.screen.image.size == (1280, 800)
    for name in ("Inside", "Far", "Top"):
        assert list(app.offered()) == ["Top", "Inside", "Far"]
        app.click(name)
    app.check("inside", "far", "top")


def test_scrolling_is_offered_where_the_page_reacts_to_it(visit):
    app = visit("endless_list")
    assert "scroll down" in app.commands()
    app.do("scroll", "Feed", "down")
    app.do("scroll", None, "down")
    app.click("More")
    app.check("feed", "more")


def test_hover_menus(visit):
    app = visit("hover_menu")
    assert app.offered() == {"Products": "hover", "Account": "hover"}
    app.do("hover", "Products")
    app.click("Kettles")
    app.do("hover", "Account")
    app.click("Profile")
    app.check("kettles", "profile")


def test_clickable_by_listener_delegation_cursor_or_class(visit):
    app = visit("clickables", clickable_classes="tile")
    names = ["Listener only", "Property", "Cursor", "React", "By class", "First item", "Second item"]
    assert app.offered() == dict.fromkeys(names, "click")
    app.click(*names)
    app.check("listener", "property", "cursor", "react", "class", "First item", "Second item")


def test_aria_widgets(visit):
    app = visit("aria")
    assert (app.find("Dark mode").checked, app.find("Archive").blocked) == (False, "disabled")
    app.click("Dark mode", "Billing", "Styled box")
    app.do("key", "Volume", app.find("Volume").constraints.options[0])
    assert app.find("Dark mode").checked and app.find("Styled box").checked
    app.check("switch", "tab", "styled", "ArrowRight")


def test_typing_replaces_the_text_of_editors(visit):
    app = visit("editors")
    for name in ("Notes", "Letter", "Code"):
        app.do("type", name, f"new {name}")
        app.click("Show")
    app.check("new Notes", "new Letter", "new Code")


def test_a_code_editors_text_is_its_value_and_not_its_name(visit):
    editors = [(it.name, it.value) for it in visit("editors").screen.widgets if it.value.endswith("()")]
    assert editors == [("Code", "old()"), ("", "draft()")]


def test_each_option_of_a_select(visit):
    app = visit("selects")
    assert app.find("Size").constraints.options == ("Small", "Medium", "Extra large")
    for label in ("Extra large", "Small", "Medium", "Medium"):
        app.do("select", "Size", label)
        assert app.find("Size").value == label
    app.do("select", "Toppings", "Corn")
    app.do("select", "Toppings", "Ham")
    with pytest.raises(ActionFailed, match="Sold out"):
        app.driver.execute(app.action("select", "Size", "Sold out"))
    app.check("xl", "Small", "Medium", "Corn", "Ham,Corn")


def test_every_input_type(visit):
    entries = [
        *[("text", "Zoë 日本 x"), ("search", ""), ("email", "ann@example.com"), ("url", "https://example.com/")],
        *[("tel", "555 0100"), ("password", "open sesame"), ("number", "-1.5"), ("textarea", "two\nlines")],
        *[("date", "2024-01-31"), ("time", "13:45"), ("datetime-local", "2024-12-01T08:30"), ("month", "2024-12")],
        *[("week", "2024-W07"), ("range", "100"), ("range", "0"), ("range", "37")],
    ]
    app = visit("input_types")
    for name, value in [*entries, ("color", "#336699"), ("Code", "TOOLONG")]:
        app.do("type", name, value)
    limits = app.find("Code").constraints
    assert (limits.required, limits.pattern, limits.min_length, limits.max_length) == (True, "[A-Z]+", 2, 4)
    assert limits.hint == "ABC Capitals only"
    assert "sesame" not in app.find("password").value
    assert "Fixed" not in app.offered()
    app.check(*(value for _, value in entries), "synthetic #336699", "TOOL")


def test_uploads_are_generated_files(visit):
    app = visit("upload")
    app.do("upload", "Photo", "/etc/photo.png")
    app.click("Import")
    app.check("photo.png image/png PNG", "sample.csv text/csv ame")


def test_double_click_right_click_and_drag(visit):
    app = visit("gestures")
    assert [app.offered()[name] for name in ("Rename", "File", "Card", "Done")] == [
        *("double_click", "right_click", "drag", "drop")
    ]
    app.do("double_click", "Rename")
    app.do("right_click", "File")
    app.do("drag", "Card", onto=app.find("Done"))
    app.do("drag", "Two", onto=app.find("One"))
    app.check("double", "right", "dropped card", "Two on One")


def test_drop_zones_and_rows_in_a_page_of_plain_divs(visit):
    app = visit("delegated_drops")
    assert [widget.row for widget in app.screen.widgets if widget.name == "Add"] == ["To do", "Done"]
    app.do("drag", "Paint", onto=app.find("Done"))
    app.check("Done")


def test_canvas_and_svg(visit):
    app = visit("canvas")
    app.do("click", "Sketch", point=(0.25, 0.5))
    app.do("drag", "Sketch", point=(0.1, 0.1), onto_point=(0.9, 0.8))
    app.click("Dot")
    app.check("down 100 100", "up 100 100", "down 40 20", "up 360 160", "circle")


def test_enter_tab_and_escape(visit):
    app = visit("keys")
    assert app.commands() == []
    app.do("type", "Task", "milk")
    app.do("key", "Task", "Enter")
    assert app.commands() == ["key Tab"]
    app.do("key", None, "Tab")
    app.click("Open")
    assert (app.commands(), app.names("dialog"), list(app.offered())) == (["key Escape"], ["Hello"], ["Close"])
    app.do("key", None, "Escape")
    app.check("k milk", "Enter milk", "focus", "escape")


def test_no_action_on_what_a_person_could_not_operate(visit):
    app = visit("obstacles")
    blocked = {widget.name: widget.blocked for widget in app.screen.widgets if widget.blocked}
    assert blocked == {"Disabled": "disabled", "In fieldset": "disabled", "Inert": "inert", "Last": "covered"}
    assert list(app.offered()) == ["More", "Open", "Accept cookies"]
    app.click("Accept cookies", "Open")
    assert (list(app.offered()), app.names("dialog")) == (["Close"], ["Sure?"])
    with pytest.raises(ActionFailed, match="covered"):
        app.driver.execute(app.action("click", "Last"))
    app.click("Close", "Last")
    app.check("last")


def test_rows_places_keys_and_forms(visit):
    app = visit("forms")
    orders, city, ship = map(app.find, ("Orders", "City", "Ship"))
    assert (orders.href, orders.place, orders.row) == ("/orders?page=2", "navigation/list/listitem", "")
    assert (city.key, city.row, city.form, app.find("Street").row) == ("city", "", "address", "")
    assert (ship.submits, ship.href, app.find("Help").submits) == (True, "/status/200", False)
    removes = [(widget.row, widget.key) for widget in app.screen.widgets if widget.name == "Remove"]
    assert removes == [("Kettle Remove", ""), ("Teapot Remove", "drop")]
    parts = (app.action("type", "City", "Oslo"), app.action("type", "Street", "A 1"), app.action("click", "Ship"))
    effects = app.do("form", parts=parts)
    assert app.site.requests[-1].form == {"city": "Oslo", "street": "A 1", "action": "go", "id": "7"}
    assert effects.requests == (("POST", "/status/200", 200),)
    assert not app.screen.addressable
    app.check()


def test_a_panel_is_a_form_even_if_it_is_redrawn_while_being_filled(visit):
    app = visit("forms")
    form = app.find("Name").form
    members = {widget.name: widget.submits for widget in app.screen.widgets if widget.form == form}
    assert members == {"Name": False, "No note": False, "Note": False, "Save": True, "Cancel": False}
    parts = [("click", "No note"), ("type", "Name", "Ann"), ("type", "Note", "Hi"), ("click", "Save")]
    app.do("form", parts=tuple(app.action(*part) for part in parts))
    app.check("Ann,true,")


def test_testar_tags_and_the_whole_tree(visit):
    tags = "Title;WebName;WebTagName;WebHref;WebTextContent;WebCssClasses"
    app = visit(
        "tags",
        suspicious_tags=".*error.*",
        tags_for_suspicious_oracle=tags,
        web_ignored_tags="aside",
        web_ignored_attributes="class",
    )
    assert list(app.find("Your name").tags.values()) == ["Your name", "person", "input", "", "", ""]
    assert list(app.find("Bye now").tags.values()) == ["exit", "Bye", "a", "../logout.htm", "Bye", ""]
    text = app.find("Fatal error")
    assert (text.role, app.screen.widgets[text.parent].tags["WebTagName"]) == ("text", "div")
    assert "Advert" not in app.names()
    assert "Fatal error" in app.screen.read_text()
    app.do("type", "Your name", "Ann")
    app.check()


def test_a_widget_of_an_earlier_page_stands_for_nothing_on_this_one(visit):
    app = visit("run_counter")
    stale = app.action("click", "Zero")
    app.click("About")
    with pytest.raises(ActionFailed):
        app.driver.execute(stale)
    assert app.driver.observe().location == "/about.html"


def test_a_link_is_scripted_if_a_click_may_do_more_than_load_it(visit):
    widgets = visit("links").driver.observe().widgets
    assert [it.name for it in widgets if not it.scripted] == ["Plain", "Named for tests"]
    assert [it.name for it in widgets if it.scripted] == ["Handled", "Marked for a script", "New tab"]
