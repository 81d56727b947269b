import socket
import sys

import pytest

from testar_rl.core.errors import AppUnavailable, SetupError
from tests.support.site import PAGES


@pytest.fixture
def port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def test_the_server_is_started_watched_restarted_and_stopped(visit, port):
    command = f'"{sys.executable}" "{PAGES / "server" / "serve.py"}" {port}'
    app = visit("server", sut_connector_value=f"http://127.0.0.1:{port}/", server_command=command)
    app.click("Fail", "Log")
    assert [fault.kind for fault in app.faults] == ["http_error", "traceback"]
    assert "KeyError: '/fail'" in app.faults[0].details
    assert app.faults[0].exception == "KeyError: '/fail'"
    app.click("Exit")
    if not app.screen.ended:  # the browser's own retry may have come before the port was closed
        app.do("goto", None, "/")
    assert (app.screen.ended, app.faults[-1].kind) == (True, "crash")
    app.restart()
    assert "Fail" in app.offered()
    app.driver.close()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))


def test_a_server_that_does_not_start(visit, port):
    with pytest.raises(AppUnavailable, match=r"(?s)exit code 7.*no database"):
        visit("server", sut_connector_value=f"http://127.0.0.1:{port}/", server_command="echo no database; exit 7")


def test_a_port_that_is_taken(visit):
    with pytest.raises(SetupError, match="already answers"):
        visit("server", server_command="sleep 60")
