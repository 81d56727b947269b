"""What an app runs before anybody has touched it. Coverage counts only beyond this."""

import time
from functools import cache
from pathlib import Path

from benchmarks.apps import DESKTOP, PLANTED
from benchmarks.cache import prepared
from benchmarks.gains import read_gains
from benchmarks.ours import fresh_copy
from benchmarks.processes import LOOPBACK_ONLY, RunFailed, browser_path

IDLE_SECONDS = 3


@cache
def start_page_units(app: str) -> frozenset[str]:
    if app in PLANTED:
        return frozenset()
    return frozenset(read_gains(prepared(f"{app}-start", lambda folder: _look_at(app, folder / "app")) / "app"))


def _look_at(app: str, folder: Path) -> None:
    with fresh_copy(app, folder) as settings:
        (_idle_on_desktop if app in DESKTOP else _idle_in_browser)(settings)
    if not read_gains(folder):
        raise RunFailed(f"{app} logged no coverage.")


def _idle_in_browser(settings: dict[str, str]) -> None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=browser_path(), args=[LOOPBACK_ONLY]).new_page()
        page.goto(settings["SUTConnectorValue"])
        time.sleep(IDLE_SECONDS)


def _idle_on_desktop(settings: dict[str, str]) -> None:
    from testar_rl.drivers.desktop.driver import DesktopDriver
    from testar_rl.engine.setup import load

    driver = DesktopDriver(load(None, [f"{key}={value}" for key, value in settings.items()]))
    try:
        driver.open()
        driver.begin()
        assert driver.observe().widgets
        time.sleep(IDLE_SECONDS)
    finally:
        driver.close()
