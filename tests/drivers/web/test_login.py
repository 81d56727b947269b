import json
from base64 import b64encode

import pytest

from testar_rl.core.errors import SetupError
from tests.support.command import STAY_HERE, command, sets, summary
from tests.support.site import PAGES

PASSWORD = "c0rrect-h0rse"
ANN = {"username": "ann", "password": PASSWORD}
HOME = (PAGES / "login" / "home.html").read_text()
SESSION = "s3ssion-t0ken"


def guard(site, wall="/form.html"):
    """Puts the site's home page behind a login."""
    site.sessions = {SESSION}
    site.values["complaint"] = ""

    def home(request):
        inside = request.headers.get("cookie", "").removeprefix("id=") in site.sessions
        return (302, {"Location": "/home.html" if inside else wall})

    def log_in(request):
        if request.form != {"user": "ann", "password": PASSWORD}:
            site.values["complaint"] = "Wrong password"
            return 303, {"Location": "/form.html"}
        site.sessions.add(SESSION)
        return 303, {"Location": "/", "Set-Cookie": f"id={SESSION}"}

    site.routes = {"/": home, "/session": log_in}
    return site


@pytest.mark.parametrize("wall", ["/form.html", "/public.html", "/name.html"])
def test_an_ordinary_form(visit, serve, wall):
    app = visit(guard(serve("login"), wall), **ANN)
    app.click("Work")
    app.check("inside")


def test_the_login_is_shielded_and_repeated_when_the_wall_is_back(visit, serve, either_path):
    app = visit(guard(serve("login")), **ANN)
    assert [app.find(name).blocked for name in ("Leave", "Sign out", "New password", "Their password")] == [
        *("logs out", "logs out", "may change the login's password", "")
    ]
    app.site.sessions.clear()
    app.click("Next", "Work")
    assert (app.site.got, app.site.seen().count("POST /session")) == (["inside"], 2)


def test_a_login_that_fails_is_an_error(visit, serve):
    with pytest.raises(SetupError, match=r"login as ann failed.*Wrong password"):
        visit(guard(serve("login")), username="ann", password="guess")


def test_a_login_form_that_is_not_found_is_an_error(visit):
    with pytest.raises(SetupError, match=r"no login form.*LoginUrl"):
        visit("tabs", **ANN)


def test_a_protocols_login_that_fails_is_an_error(visit, serve):
    driver = visit(guard(serve("login")), protocol_class="login.py").driver
    driver.page.get_by_label("Password").fill("guess")
    driver.page.get_by_role("button", name="Sign in").click()
    with pytest.raises(SetupError, match="protocol's login failed"):
        driver.settle()


def test_the_secret_is_in_no_output(serve, tmp_path):
    site = guard(serve("login"))
    telltale = f"""<a href="/status/500/{PASSWORD}?key={SESSION}" onclick="null.x">{PASSWORD}</a>"""
    site.routes["/home.html"] = lambda _: (200, {}, f"<title>{PASSWORD}</title>{telltale}")
    login = sets(Username="ann", Password="${SECRET}", WebHeaders="X-Trace: ${TOKEN}")
    login += sets(Sequences=1, SequenceLength=3, ShrinkTime=2)
    code, output = command("run", site.url, "--output", tmp_path, *STAY_HERE, *login, SECRET=PASSWORD, TOKEN=SESSION)
    assert code == 1, output
    assert {fault["kind"] for fault in summary(tmp_path)["faults"]} == {"exception", "http_error"}
    written = output.encode() + b"".join(file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
    assert PASSWORD.encode() not in written and SESSION.encode() not in written


def test_login_url(visit, serve):
    app = visit(guard(serve("login"), "/status/404"), **ANN, login_url="/form.html")
    assert "Work" in app.offered()


def test_a_wall_without_a_login_is_noted(visit, serve):
    assert "Set Username and Password" in "".join(visit(guard(serve("login"))).driver.notes)


def test_single_sign_on_is_passed_through_but_not_explored(visit, serve, either_path):
    provider = guard(serve("login", "localhost"))
    site = guard(serve("login"), f"{provider.origin}/form.html")
    site.routes["/back"] = lambda _: (302, {"Location": "/", "Set-Cookie": f"id={SESSION}"})
    provider.routes["/"] = lambda _: (302, {"Location": f"{site.origin}/back"})
    app = visit(site, **ANN)
    app.click("Work")
    asked = len(provider.requests)
    app.do("goto", None, f"/redirect?to={provider.url}")
    assert (site.got, len(provider.requests)) == (["inside"], asked)


@pytest.mark.parametrize("in_url", [False, True])
def test_http_basic(visit, serve, in_url):
    site, token = serve("login"), b64encode(f"ann:{PASSWORD}".encode()).decode()
    refusal = (401, {"WWW-Authenticate": 'Basic realm="app"'}, "No")
    site.routes["/"] = lambda it: (200, {}, HOME) if it.headers.get("authorization") == f"Basic {token}" else refusal
    login = {"sut_connector_value": f"http://ann:{PASSWORD}@{site.host}/"} if in_url else ANN
    app = visit(site, **login)
    app.click("Next")
    assert ("Work" in app.offered(), app.screen.location) == (True, "/?next")
    assert token in app.driver.settings.secrets
    app.driver.close()
    with pytest.raises(SetupError, match="answered 401"):
        visit(site, username="ann", password="guess")


def test_cookies_and_storage_state(visit, serve, tmp_path):
    site, file = guard(serve("login")), tmp_path / "state.json"
    cookie = {"name": "id", "value": SESSION, "domain": "127.0.0.1", "path": "/"}
    stored = {"origin": site.origin, "localStorage": [{"name": "token", "value": "st0red-t0ken"}]}
    file.write_text(json.dumps({"cookies": [cookie], "origins": [stored]}))
    for login in ({"web_cookies": f"id={SESSION}"}, {"storage_state": file}):
        app = visit(site, **login)
        app.click("Work")
        app.check("inside")
        assert SESSION in app.driver.settings.secrets
        token = app.driver.page.evaluate("localStorage.token")
        site.sessions.clear()
        app.click("Next")
        assert app.screen.ended
        with pytest.raises(SetupError, match="not accepted, or has expired"):
            app.restart()
        site.sessions.add(SESSION)
        app.driver.close()
    assert token == "st0red-t0ken"


@pytest.mark.parametrize(("content", "complaint"), [(None, "cannot read"), ("[1]", "is not a Playwright")])
def test_a_bad_storage_state_file(visit, tmp_path, content, complaint):
    if content:
        (tmp_path / "state.json").write_text(content)
    with pytest.raises(SetupError, match=complaint):
        visit("login", storage_state=tmp_path / "state.json")
