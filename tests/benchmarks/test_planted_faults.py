"""Each planted fault's known steps, in a real browser, on the faulty app and on the fixed one."""

import time
from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.apps import PLANTED
from benchmarks.apps.planted import RESET_FILE, planted_faults
from benchmarks.gains import read_gains
from benchmarks.processes import LOOPBACK_ONLY, browser_path, served

FAULTS = [
    pytest.param(app, fault, id=f"{app}-{name}") for app in PLANTED for name, fault in planted_faults(app).items()
]


@pytest.fixture(scope="module")
def page():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=browser_path(), args=[LOOPBACK_ONLY]).new_page()


@pytest.fixture(scope="module")
def visit(page, tmp_path_factory):
    """Opens an app's start page with fresh data, and returns the app's folder."""
    with ExitStack() as stack:

        @cache
        def copy(app, *flags):
            folder = tmp_path_factory.mktemp(app) / "app"
            return folder, stack.enter_context(served(app, folder, *flags))

        def visit(app, *flags):
            folder, url = copy(app, *flags)
            (folder / RESET_FILE).touch()
            page.goto(url)
            return folder

        yield visit


def perform(page, step):
    def shown(text):
        return page.get_by_text(text, exact=True).locator("visible=true").nth(step.get("nth", 0))

    for label, value in step.get("fill", {}).items():
        field = page.get_by_label(label, exact=True).and_(page.locator("input, select"))
        if value is True:
            field.check(force=True)
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(value)
    if "drag" in step:
        shown(step["drag"]).drag_to(shown(step["onto"]))
    elif "hover" in step:
        shown(step["hover"]).hover(force=True)
    else:
        shown(step["click"]).click(force=True)
    page.wait_for_load_state()


@pytest.mark.parametrize(("app", "fault"), FAULTS)
def test_the_last_step_causes_the_fault_and_no_other(page, visit, app, fault):
    folder = visit(app)
    before = set(read_gains(folder))
    for step in fault.steps:
        assert set(read_gains(folder)) == before
        perform(page, step)
    deadline = time.monotonic() + 30
    while set(read_gains(folder)) == before and time.monotonic() < deadline:
        page.wait_for_timeout(10)
    assert set(read_gains(folder)) - before == {fault.name}


@pytest.mark.parametrize(("app", "fault"), FAULTS)
def test_the_same_steps_work_on_the_fixed_app(page, visit, app, fault):
    folder = visit(app, "--fixed")
    for step in fault.steps:
        perform(page, step)
    expect(page.get_by_text(fault.when_fixed)).to_be_visible(timeout=30_000)
    assert read_gains(folder) == {}
