import pytest

from testar_rl.core.errors import AppUnavailable


def test_both_answers_of_a_dialog_are_actions(visit, either_path):
    app = visit("dialogs")
    app.click("Alert")
    assert app.names("alert") == ["Saved"]
    app.click("Confirm")
    assert (app.screen.halted, app.names("alertdialog"), app.screen.screenshot) == (True, ["Delete it?"], b"")
    app.click("Cancel", "Confirm", "OK", "Prompt")
    app.do("form", parts=(app.action("type", "Answer", "Bo"), app.action("click", "OK")))
    app.click("Prompt", "OK", "Late", "OK", "Leave")
    assert app.screen.location == "/status/200"
    app.check("after alert", "confirm false", "confirm true", "prompt Bo", "prompt Ann", "late true")


def test_a_protocol_is_not_held_up_by_a_dialog(visit):
    app = visit("dialogs")
    app.driver.page.get_by_text("Confirm").click()
    app.driver.page.once("dialog", lambda dialog: dialog.dismiss())
    app.driver.page.get_by_text("Confirm").click()
    assert app.site.got == ["confirm true", "confirm false"]


def test_endless_dialogs_end_the_sequence(visit):
    app = visit("dialogs", time_to_freeze=60)
    app.click("Questions")
    while not app.screen.ended:
        app.click("OK")
    app.check()
    app.restart()
    app.click("Alerts")
    assert app.screen.ended
    app.check(faults=["Alerts without end at /"])


def test_new_tabs(visit, either_path):
    app = visit("tabs")
    app.click("Link", "Here")
    app.do("back")
    app.click("Script", "Here", "Close", "Brief")
    assert app.screen.location == "/"
    app.check("second", "second", "brief")


def test_staying_in_the_first_tab(visit):
    app = visit("tabs", switch_new_tabs=False)
    app.click("Link")
    assert app.screen.location == "/"


def test_answers_that_are_no_page(visit, serve, either_path):
    site = serve("odd_responses")
    site.routes = {
        "/paper.pdf": lambda _: (200, {"Content-Type": "application/pdf"}, "%PDF-1.4"),
        "/export": lambda _: (200, {"Content-Disposition": "attachment; filename=export.csv"}, "a,b"),
        "/empty": lambda _: (200, {}, ""),
        "/private": lambda _: (401, {"WWW-Authenticate": 'Basic realm="x"'}, "Who are you?"),
        "/sandboxed": lambda _: (200, {"Content-Security-Policy": "sandbox"}, "<p>An attachment</p>"),
    }
    app = visit(site)
    assert app.find("Mail").blocked == "leaves the app"
    for name in ("XML", "Empty", "Private", "Sandboxed"):
        app.click(name)
        assert (app.offered(), app.commands()) == ({}, ["back", "goto /"])
        app.do("back")
    app.click("PDF")
    app.do("goto", None, "/")
    with app.driver.page.expect_download() as download:
        app.click("Download")
    assert download.value.failure()
    app.click("Download in tab", "No content", "Mail by script", "Alive")
    app.check("alive")


@pytest.mark.parametrize(
    ("name", "message"), [("Spin", "The page froze at /"), ("Hang", "The server hangs on GET /hang")]
)
def test_a_freeze_is_a_fault_and_the_next_sequence_works(visit, name, message):
    app = visit("breakdowns", settle_time=0.5)
    app.driver.settings.time_to_freeze = 1.5
    app.click(name)
    assert app.screen.ended
    assert [(fault.kind, fault.message) for fault in app.faults] == [("freeze", message)]
    app.driver.settings.time_to_freeze = 10
    app.restart()
    app.click("Alive")
    app.check("alive")


def test_a_renderer_crash(visit, browser):
    app = visit("breakdowns")
    page = app.driver.page
    session = page.context.new_cdp_session(page)
    with page.expect_event("crash"):
        browser.pump.start(lambda: session.send("Page.crash"))
    assert app.driver.observe().ended
    assert [(fault.kind, fault.message) for fault in app.driver.faults()] == [("crash", "The page crashed at /")]
    app.restart()
    app.click("Alive")
    app.check("alive")


def test_a_request_without_an_answer(visit):
    app = visit("breakdowns")
    app.click("Drop")
    assert app.screen.location == "/drop"
    app.do("back")
    app.click("Alive")
    app.check("alive", faults=["No answer to GET /drop"])


def test_a_server_that_goes_away(visit, either_path):
    app = visit("breakdowns")
    app.site.close()
    app.click("Again")
    assert (app.screen.ended, app.messages()) == (True, ["The app's server stopped taking connections"])
    with pytest.raises(AppUnavailable, match=r"Cannot open http.*CONNECTION_REFUSED"):
        app.restart()


def test_each_sequence_starts_afresh(visit, either_path):
    app = visit("storage")
    assert (app.commands(), app.screen.addressable) == ([], True)
    app.click("Recall", "Remember", "Next", "Recall")
    app.click("Remember")
    app.check(",,,false", "mark=1,1,1,true")
    app.restart()
    assert app.commands() == []
