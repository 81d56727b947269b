import time

import pytest


@pytest.mark.parametrize("hurry", [True, False])
def test_settling_is_not_early(visit, serve, hurry):
    site = serve("slow_work")
    site.routes["/lazy.js"] = lambda _: time.sleep(0.2) or (200, {"Content-Type": "text/javascript"}, "")
    app = visit(site, hurry_timers=hurry, settle_time=20)
    for name in ("fetched", "requested", "animated", "slid", "imported", "stored"):
        app.click(name)
        assert app.names("heading") == [name]
    app.click("Go on")
    assert app.screen.location == "/slow/200"
    if hurry:
        app.check()


def test_endless_activity_is_learned_once_and_not_waited_for_again(visit):
    app = visit("restless", settle_time=1)
    for _ in range(3):  # a busy machine may need more than one wait to learn it all
        app.driver.settle()
    app.driver.settings.settle_time = app.driver.settings.time_to_freeze = 3600  # a time-out would now never end
    app.click("Again")
    assert app.driver.page.wait_for_function("socket.readyState === 1")
    effects = app.do("click", "Save")
    assert [request.location for request in effects.requests] == ["/status/201", "/got"]
    app.click("Send")
    assert app.names("heading") == ["hello"]
    assert app.site.got == ["saved"]


def test_an_error_that_arrives_late_is_reported(visit):
    app = visit("faults")
    app.click("Later")
    app.linger()
    assert app.messages() == ["TypeError: Cannot read properties of undefined (reading 'total')"]
