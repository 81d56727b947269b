from contextlib import ExitStack

import pytest

from testar_rl.config.schema import Settings
from testar_rl.drivers.web.browser import Browser
from testar_rl.drivers.web.driver import WebDriver
from tests.support.browsing import Visit
from tests.support.site import LOOPBACK_ONLY, Site


@pytest.fixture(scope="package")
def browser():
    browser = Browser(Settings(browser_arguments=(LOOPBACK_ONLY,)))
    yield browser
    browser.close()


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(stack):
    return lambda *args, **more: stack.enter_context(Site(*args, **more))


@pytest.fixture
def visit(browser, stack, serve):
    """Opens a folder of tests/pages/, or a site, with the given settings."""

    def start(site, path="", **settings):
        site = serve(site) if isinstance(site, str) else site
        driver = WebDriver(Settings(**{"sut_connector_value": site.url + path, **settings}), browser)
        stack.callback(driver.close)
        driver.open()
        return Visit(driver, site)

    return start


@pytest.fixture(params=["fast", "portable"])
def either_path(request, monkeypatch):
    if request.param == "portable":
        monkeypatch.setattr("testar_rl.drivers.web.profile.SPEAK_CDP", ())
