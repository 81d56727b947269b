import os
import signal

import pytest

from testar_rl.core.errors import AppUnavailable
from tests.support.desktop import python_app
from tests.support.processes import eventually

PLANTED = {
    "Crash": ("crash", "The app ended with signal SIGSEGV"),
    "Freeze": ("freeze", "The app did not respond for 1 s"),
    "Raise": ("traceback", "ValueError: invalid literal for int() with base 10: ''"),
}


def provoke(app, button, act):
    """Only the planted freeze gets a short TimeToFreeze, so that a busy machine cannot pass for one."""
    execute = app.driver.execute

    def impatient(action):
        app.driver.settings.time_to_freeze = 1 if button == "Freeze" else 60
        return execute(action)

    app.driver.execute = impatient
    act()
    app.driver.execute = execute
    [fault] = app.until(lambda: app.faults)
    return fault


@pytest.mark.parametrize("toolkit", ["gtk3", "tk"])
def test_planted_faults_are_found_and_replayed(use, toolkit):
    app = use(toolkit)
    for button, expected in PLANTED.items():
        fault = provoke(app, button, lambda button=button: app.click(button))
        assert (fault.kind, fault.message) == expected
        assert app.screen.ended == (button != "Raise")
        assert app.screen.image
        assert provoke(app, button, app.replay).id == fault.id
        app.restart()


def test_swing_has_tracebacks_and_freezes_too(use):
    app = use("swing")
    fault = provoke(app, "Raise", lambda: app.click("Raise"))
    assert fault.message.startswith("java.lang.NumberFormatException")
    assert fault.source.startswith("SwingApp.java:")
    app.faults.clear()
    assert provoke(app, "Freeze", lambda: app.click("Freeze")).kind == "freeze"


def test_an_exception_that_ends_the_app_is_one_fault(use):
    app = use("qt5")
    app.click("Raise")
    app.until(lambda: app.screen.ended)
    [fault] = app.faults
    assert (fault.kind, fault.source.partition(":")[0]) == ("crash", "qt_app.py")
    assert fault.message.startswith("ValueError")


def test_noise_and_quitting_are_no_faults_but_a_failing_exit_is(use):
    app = use("gtk3")
    app.click("Noise")
    output = app.driver._app.last_output()
    assert "harmless traceback" in output
    assert "Gtk-CRITICAL" in output
    app.click("File", "Quit")
    assert (app.until(lambda: app.screen.ended), app.faults) == (True, [])
    app.restart()
    app.click("Fail")
    assert app.until(app.messages) == ["The app ended with exit code 3"]


def test_suspicious_output_logs_and_tags(use):
    log = "pathlib.Path.home().joinpath('app.log').write_text('disk error\\n')"
    app = use(
        python_app("scripted", "Print=print('low on ink')", f"Log={log}", "Title='Error 7'"),
        suspicious_process_output="low on .*",
        log_oracle_files="~/app.log",
        suspicious_tags="Error.*",
    )
    app.click("Print", "Log", "Title")
    assert [(it.kind, it.message) for it in app.faults] == [
        ("suspicious_output", "low on ink"),
        ("suspicious_log", "disk error"),
    ]
    assert [widget.tags["Title"] for widget in app.screen.widgets] == ["Error 7", "Print", "Log", "Title"]


def test_an_unwanted_process_is_killed_and_that_is_no_fault(use):
    app = use(
        python_app("scripted", "Start=subprocess.Popen(['sleep', '600']).pid"), processes_to_kill_during_test="sleep"
    )
    app.click("Start")
    app.driver.settle()
    assert app.screen.title.isdigit()
    assert "sleep" not in [process.name() for process in app.driver._app.processes()]
    assert app.faults == []


@pytest.mark.parametrize("server", ["X server", "window manager"])
def test_the_app_is_not_blamed_when_its_desktop_dies(use, server):
    app = use("gtk3")
    child = app.driver._rig.desktop.servers[server]
    action = app.action("click", "Greet")
    os.kill(child.pid, signal.SIGKILL if server == "window manager" else signal.SIGTERM)
    eventually(lambda: child.poll() is not None)
    with pytest.raises(AppUnavailable, match=f"The {server} died"):
        app.driver.execute(action)
    assert app.driver.faults() == []


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("no-such-program", "no such program"),
        ("sh -c 'echo no licence; exit 4'", "(?s)ended with exit code 4 as it started.*no licence"),
        ("sleep 600", r"no window within 0.3 s \(StartupTime\)"),
    ],
)
def test_an_app_that_does_not_start_is_explained(use, command, message):
    with pytest.raises(AppUnavailable, match=message):
        use(command, **({"startup_time": 0.3} if "sleep" in command else {}))


def test_a_launcher_may_leave_the_app_behind_and_exit(use):
    app = use(f"sh -c '\"$@\" &' sh {python_app('gtk3')}")
    app.click("Greet")
    assert app.shows("hello")
    assert app.faults == []
