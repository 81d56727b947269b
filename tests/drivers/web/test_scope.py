"""The browser stays inside the app. `localhost` plays another host, and `port` another port of the app's host."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from testar_rl.config.schema import Settings
from testar_rl.core.errors import ActionFailed, AppUnavailable
from testar_rl.drivers.web.scope import Scope
from tests.support.site import PAGES


@pytest.fixture
def sites(serve):
    def three(folder):
        site, outside, port = serve(folder), serve("", "localhost"), serve()
        site.values = {"outside": outside.origin, "port": port.origin}
        return site, outside, port

    return three


def test_no_navigation_leaves_the_app(visit, sites, either_path):
    site, outside, port = sites("leaving")
    app = visit(site)
    assert {app.find(name).blocked for name in ("Link", "Other port", "File", "Form")} == {"leaves the app"}
    for name in ("Redirect", "Redirected form", "Script", "Pop-up", "Redirected tab"):
        app.click(name)
        assert app.screen.location == "/"
    with pytest.raises(ActionFailed, match="leaves the app"):
        app.driver.execute(app.action("goto", None, outside.url))
    app.click("Alive", "Inner redirect")
    assert app.screen.location == "/status/200"
    assert f"`WebDomainsAllowed = {outside.host}`" in "".join(app.driver.notes)
    app.check("alive")
    assert outside.requests == port.requests == []


def test_allowed_domains_paths_and_extensions(visit, sites):
    site, outside, _ = sites("leaving")
    app = visit(site, web_domains_allowed=outside.host, denied_extensions="pdf", web_paths_allowed="redirect|manual")
    assert app.find("Manual").blocked == "has a denied extension"
    assert app.find("Admin").blocked == "is outside the allowed paths"
    app.click("Inner redirect", "Link")
    assert "GET /status/200" not in site.seen()
    assert app.screen.location == outside.url


def test_other_hosts_are_read_from_but_not_written_to(visit, sites, either_path):
    site, outside, port = sites("writes")
    app = visit(site, web_headers="X-Token: open-sesame")
    app.click("Read", "Redirected read", "Write", "Redirected write", "Own API")
    app.click("Beacon", "Worker", "Socket", "Into frame")
    app.check("200", "200", "failed", "failed", "201")
    assert {request.method for request in outside.requests} <= {"GET", "OPTIONS"}
    assert outside.messages == []
    assert f"Writing to {outside.host} was blocked" in "".join(app.driver.notes)
    assert site.requests[0].headers["x-token"] == "open-sesame"
    assert not any("x-token" in request.headers for request in outside.requests + port.requests)


def test_writes_are_blocked_without_headers_too(visit, sites):
    site, outside, _ = sites("writes")
    visit(site).click("Write", "Redirected write", "Beacon", "Worker", "Into frame", "Read")
    assert {request.method for request in outside.requests} == {"GET"}


def test_a_start_url_that_leads_away_names_the_line_to_add(visit, sites):
    site, outside, _ = sites("leaving")
    with pytest.raises(AppUnavailable, match=f"WebDomainsAllowed = {outside.host}"):
        visit(site, f"redirect?to={outside.url}")
    assert outside.requests == []


def test_a_local_file_can_be_the_app(visit):
    app = visit("tabs", sut_connector_value=str(PAGES / "leaving" / "index.html"))
    assert (app.find("File").blocked, "Alive" in app.offered()) == ("leaves the app", True)


SCOPE = Scope(Settings(sut_connector_value="http://app.test:80/start", web_domains_allowed="api.test:8443"))


@pytest.mark.parametrize(
    ("url", "visited", "written"),
    [
        ("http://app.test/x", True, True),
        ("https://APP.test/x", True, True),
        ("http://app.test:81/", False, True),
        ("https://api.test:8443/", True, True),
        ("https://api.test/", False, False),
        ("http://app.test.example/", False, False),
        ("http://app.test@other.test/", False, False),
        ("http://other.test/@app.test/", False, False),
        ("http://www.app.test/", False, False),
    ],
)
def test_scope(url, visited, written):
    assert (not SCOPE.refusal(url), SCOPE.is_app(url)) == (visited, written)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text())
def test_a_location_never_leads_to_another_host(text):
    url = SCOPE.url(f"/{text}")
    assert (SCOPE.location(url), SCOPE.refusal(url)) == (f"/{text}", "")
