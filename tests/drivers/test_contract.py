"""What every driver promises. To add a driver, add its settings to SUBJECTS."""

import random
from contextlib import ExitStack

import psutil
import pytest

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action, Effects
from testar_rl.core.errors import ActionFailed, SetupError
from testar_rl.core.steps import Step
from testar_rl.core.widgets import Kind
from testar_rl.drivers import DRIVERS
from tests.support.desktop import APPS, COMMANDS
from tests.support.processes import alive
from tests.support.site import LOOPBACK_ONLY, Site

SUBJECTS = {
    "WEB_DRIVER": {"browser_arguments": (LOOPBACK_ONLY,)},
    "COMMAND_LINE": {"sut_connector_value": COMMANDS["gtk3"]},
    "GYMNASIUM": {"sut_connector_value": "testar_rl/GridWorld-v0"},
}
WITH_WIDGETS = ("WEB_DRIVER", "COMMAND_LINE")
"""These run the same small app: the controls Name, Greet, Loud, Locked and Raise."""
MISSING = {"WEB_DRIVER": "file:///no/such/page.html", "COMMAND_LINE": "no-such-program", "GYMNASIUM": "NoSuchGame-v0"}


def create(stack, connector, **more):
    given = {"startup_time": 120, "time_to_freeze": 60, "click_filter": "x", "tags_to_filter": "ControlType"}
    if connector == "WEB_DRIVER":
        given["sut_connector_value"] = stack.enter_context(Site(APPS)).url + "fixture.html"
    driver = DRIVERS.load(connector)(Settings(sut_connector=connector, **given | SUBJECTS[connector] | more))
    stack.callback(driver.close)
    return driver


def named(observation, name):
    return next(widget for widget in observation.widgets if widget.name == name and widget.abilities)


def harmless_actions(observation):
    clicks = [Action(Kind.CLICK, it) for it in observation.widgets if it.name in ("Greet", "Loud") and it.abilities]
    return clicks or list(observation.commands)


def described(observation):
    widgets = [(widget.role, widget.name, widget.value, widget.checked) for widget in observation.widgets]
    return observation.location, observation.title, observation.identity, widgets


def test_every_driver_is_a_subject():
    assert {DRIVERS.paths[name] for name in SUBJECTS} == set(DRIVERS.paths.values())


class Running:
    """One driver serves a whole class of tests, each of which has a sequence of its own."""

    @pytest.fixture(scope="class")
    @classmethod
    def opened(cls, connector):
        with ExitStack() as stack:
            driver = create(stack, connector)
            driver.open()
            yield driver

    @pytest.fixture
    def driver(self, opened):
        opened.begin()
        yield opened
        opened.end()


@pytest.mark.parametrize("connector", SUBJECTS, scope="class")
class TestEveryDriver(Running):
    def test_an_observation_is_well_formed(self, driver):
        seen = driver.observe()
        assert not seen.ended
        assert seen.image.format == "JPEG"
        assert harmless_actions(seen)
        assert all(command.widget is None for command in seen.commands)
        for index, widget in enumerate(seen.widgets):
            assert -1 <= widget.parent < index
            assert widget.role
            assert widget.name == " ".join(widget.name.split())
        assert described(driver.observe()) == described(seen)

    def test_recorded_steps_lead_from_a_fresh_start_to_the_same_screens_without_a_fault(self, driver):
        choose, steps, screens = random.Random(1).choice, [], []
        for _ in range(4):
            screens.append(described(seen := driver.observe()))
            action = choose(harmless_actions(seen))
            steps.append(Step.of(action, seen))
            assert isinstance(driver.execute(action), Effects)
        assert len(set(map(str, screens))) > 1
        assert driver.faults(linger=True) == []
        driver.end()
        driver.begin()
        for step, screen in zip(steps, screens, strict=True):
            seen = driver.observe()
            assert described(seen) == screen
            driver.execute(step.resolve(seen))

    def test_an_action_that_cannot_be_delivered_is_no_fault(self, driver):
        driver.observe()
        with pytest.raises(ActionFailed):
            driver.execute(Action(Kind.KEY, value="NoSuchKey"))
        assert (driver.observe().ended, driver.faults()) == (False, [])


@pytest.mark.parametrize("connector", WITH_WIDGETS, scope="class")
class TestDriversOfWidgets(Running):
    def test_controls_are_described_in_the_same_words(self, driver):
        seen = driver.observe()
        controls = [named(seen, name) for name in ("Name", "Greet", "Loud", "Locked")]
        assert [(it.role, it.blocked, it.checked) for it in controls] == [
            ("textbox", "", None),
            ("button", "", None),
            ("checkbox", "", False),
            ("button", "disabled", None),
        ]
        assert Kind.TYPE in controls[0].abilities
        assert "Greet" in seen.text
        for widget in controls:
            x, y, width, height = widget.bounds
            assert 0 <= x < x + width <= seen.image.width
            assert 0 <= y < y + height <= seen.image.height
            assert list(widget.tags) == ["ControlType"]

    def test_typing_replaces_and_a_form_is_one_action(self, driver):
        driver.execute(Action(Kind.TYPE, named(driver.observe(), "Name"), "old"))
        seen = driver.observe()
        parts = (Action(Kind.TYPE, named(seen, "Name"), "<é>日"), Action(Kind.CLICK, named(seen, "Greet")))
        driver.execute(Action(Kind.FORM, parts=parts))
        seen = driver.observe()
        assert (seen.title, named(seen, "Name").value) == ("hello <é>日", "<é>日")

    def test_a_fault_is_told_once_for_each_time_and_keeps_its_id(self, driver):
        ids = []
        for _ in range(2):
            driver.execute(Action(Kind.CLICK, named(driver.observe(), "Raise")))
            [fault] = driver.faults(linger=True)
            assert driver.faults() == []
            ids.append(fault.id)
        assert ids[0] == ids[1]


@pytest.mark.parametrize("connector", SUBJECTS)
def test_close_leaves_no_process_and_is_safe_at_any_time(connector):
    def children():
        return {it for it in alive(psutil.Process().children(recursive=True)) if "watchdog" not in str(it.cmdline())}

    before = children()
    with ExitStack() as stack:
        create(stack, connector).close()
        missing = create(stack, connector, sut_connector_value=MISSING[connector])
        with pytest.raises(SetupError):
            missing.open()
            missing.begin()
        missing.close()
        driver = create(stack, connector)
        driver.open()
        driver.begin()
        started = children() - before
        driver.close()
        assert not alive(started)
        assert not children() - before
