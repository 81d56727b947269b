import pytest

from testar_rl.drivers.web.console import stack_frames


def provoke(visit, serve, word, **values):
    site, api = serve("faults"), serve()
    site.values = {"api": api.origin, **values}
    app = visit(site)
    app.do("type", "Word", word)
    app.click("Total", "Price", "Refuse", "Reject", "First", "Second", "Post", "Other port", "Page")
    return app


def test_each_cause_has_one_id_across_ports_data_and_typed_text(visit, serve):
    app = provoke(visit, serve, "kettle")
    assert (app.faults[0].kind, app.faults[0].source) == ("exception", "app.js:2")
    assert "at total (/app.js:2" in app.faults[0].details
    ids = [fault.id for fault in app.faults]
    assert len(set(ids)) == 9, app.messages()
    app.check(
        faults=[
            "TypeError: Cannot read properties of undefined (reading 'total')",
            "TypeError: Cannot read properties of undefined (reading 'price')",
            *("Error: kettle is taken", "RangeError: too far", "Error: No kettle", "Error: Other"),
            *("500 POST /status/500/items/kettle", "502 GET /status/502", "503 GET /status/503"),
        ]
    )
    app.driver.close()
    assert [fault.id for fault in provoke(visit, serve, "42", padding="<p>A row</p>\n" * 5).faults] == ids


def test_console_and_broken_link_oracles_are_off_by_default(visit):
    app = visit("faults")
    app.click("Log", "Picture", "Missing")
    assert app.faults == []


def test_console_oracles(visit):
    app = visit("faults", web_console_error_oracle=True, web_console_warning_oracle=True)
    app.click("Log")
    assert [fault.kind for fault in app.faults] == ["console_error", "console_warning"]
    app.check(faults=["Bad thing 7", "Odd thing"])


def test_a_console_pattern_must_match_whole(visit):
    app = visit("faults", web_console_error_oracle=True, web_console_error_pattern="Bad")
    app.click("Log")
    assert app.faults == []


def test_broken_links_and_images(visit):
    app = visit("faults", broken_link_oracle=True, broken_image_oracle=True)
    with app.driver.page.expect_response("**/missing.png"):
        app.click("Picture")
    app.click("Missing")
    found = [(fault.kind, fault.message) for fault in app.faults]
    assert found == [("broken_image", "404 GET /missing.png"), ("broken_link", "404 GET /missing")]


def test_a_working_app_gives_no_fault(visit, serve, either_path):
    site, outside = serve("no_alarms"), serve("no_alarms", "localhost")
    site.values["outside"] = outside.origin
    app = visit(site)
    app.click("Send", "Bad input", "Missing library", "Their failure", "Blocked", "Leave early", "Cancel")
    app.do("type", "Mail", "ann@example.com")
    app.click("Send")
    app.linger()
    assert app.screen.location == "/status/422"
    notes = "\n".join(app.driver.notes)
    assert all(text in notes for text in ("Not saved", "third party's script", "answered 500", "cdn.example")), notes
    app.check()
    app.restart()
    app.click("Real")
    assert app.messages() == ["TypeError: Cannot read properties of null (reading 'real')"]


@pytest.mark.parametrize(
    ("line", "function"),
    [
        ("    at total (http://h:1/a.js:2:7)", "total"),
        ("    at async Cart.total [as sum] (http://h:1/a.js:2:7)", "Cart.total"),
        ("    at http://h:1/a.js:2:7", ""),
        ("    at async http://h:1/a.js:2:7", ""),
        ("total@http://h:1/a.js:2:7", "total"),
    ],
)
def test_stack_frames(line, function):
    assert stack_frames(f"Error: see http://h/b.js:1:1\n{line}") == [(function, "http://h:1/a.js", 2, 7)]
