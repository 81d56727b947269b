"""What dies under a run is started again, and is not the app's fault."""

import signal

import pytest

from tests.support.running import running
from tests.support.site import Site


@pytest.fixture
def site():
    with Site() as site:
        site.routes["/"] = lambda _: (200, {}, "<button>One</button><button>Two</button>")
        yield site


def test_a_killed_browser_and_a_killed_playwright_are_restarted(site, tmp_path):
    with running(tmp_path / "run", site.url) as run:
        for word in ("--remote-debugging-pipe", "run-driver"):
            run.until_more_actions()
            before = run.descendants(word)
            for process in before[:2]:  # the browser is behind a shell script
                process.kill()
            run.until(lambda _: set(run.descendants(word)) - set(before))  # noqa: B023
        run.until_more_actions()
        code, output, result = run.finish(signal.SIGINT)
    assert (code, result["faults"], result["error"]) == (130, [], ""), output


def test_a_killed_x_server_is_restarted(tmp_path):
    (tmp_path / "app").mkdir()
    script = tmp_path / "app/calm.py"
    script.write_text(
        "import gi; gi.require_version('Gtk', '3.0')\nfrom gi.repository import Gtk\n"
        "window = Gtk.Window(); window.add(Gtk.ToggleButton(label='Flip')); window.show_all(); Gtk.main()"
    )
    with running(tmp_path / "run", "--command", f"/usr/bin/python3 {script}", SandboxReadable=script.parent) as run:
        run.until_more_actions(2)
        [server] = run.descendants("Xvfb")
        server.kill()
        run.until(lambda _: set(run.descendants("Xvfb")) - {server})
        run.until_more_actions(3)
        code, output, result = run.finish(signal.SIGINT)
    assert (code, result["faults"], result["error"]) == (130, [], ""), output
    assert "Worker 1 lost its session once" in output


def test_an_app_that_is_down_for_a_while_is_waited_for(site, tmp_path):
    flaky = f"n=$(cat {tmp_path}/n 2>/dev/null); echo x$n > {tmp_path}/n; test x$n != xx"
    with running(tmp_path / "run", site.url, Sequences=2, SequenceLength=2, ResetCommand=flaky) as run:
        code, output, result = run.finish()
    assert (code, [it["actions"] for it in result["sequences"]]) == (0, [2, 2]), output
    assert "The last cause: ResetCommand failed" in output


def test_an_app_that_stays_down_ends_the_run_with_its_results_and_not_green(site, tmp_path):
    with running(tmp_path / "run", site.url, SequenceLength=3, MaxTime=600, StartupTime=1) as run:
        run.until_more_actions()
        site.close()
        code, output, result = run.finish()
    assert (code, result["finished"], result["faults"]) == (2, True, []), output
    assert result["actions"] >= 3
    assert f"Error: The app stayed down. Cannot open {site.url}" in output
    assert "<error" in (run.folder / "junit.xml").read_text()


def test_a_fault_that_takes_the_app_down_is_still_the_verdict(site, tmp_path):
    site.routes["/"] = lambda _: (200, {}, '<a href="/status/500">Break</a>')
    once = f"mkdir {tmp_path}/started"
    with running(tmp_path / "run", site.url, SequenceLength=1, ResetCommand=once, StartupTime=1) as run:
        code, output, result = run.finish()
    assert (code, [it["message"] for it in result["faults"]]) == (1, ["500 GET /status/500"]), output
    assert "Error: The app stayed down." in output
