from pathlib import Path
from urllib.parse import urlsplit

import pytest

from testar_rl.config.loading import load_settings
from testar_rl.core.errors import SetupError
from testar_rl.engine.workers.copies import own_copy, refuse_sharing

OWN_URL, ONE_URL = "SUTConnectorValue=http://127.0.0.1:{port}/", "SUTConnectorValue=http://127.0.0.1:8000/"
SERVER = "ServerCommand=serve --port {port}"


def settings(*lines):
    return load_settings(None, lines)


def test_one_port_and_number_are_filled_in_everywhere_and_are_not_recorded():
    given = settings(OWN_URL, SERVER, "Delete=data/{worker}.db", "ResetCommand=wipe {port} {other} $${worker}")
    own = own_copy(given, 3)
    port = urlsplit(own.start_url).port
    assert own.server_command == f"serve --port {port}"
    assert own.reset_command == f"wipe {port} {{other}} ${{worker}}"
    assert own.delete == (Path.cwd() / "data/3.db",)
    assert own.as_given["given"]["ServerCommand"] == "serve --port {port}"


def test_a_free_port_that_nothing_would_listen_on_is_refused():
    with pytest.raises(SetupError, match="ServerCommand needs it too"):
        own_copy(settings(OWN_URL, "ServerCommand=serve"), 1)


@pytest.mark.parametrize(
    ("lines", "where"),
    [
        ([ONE_URL, "ServerCommand=serve"], "ServerCommand and SUTConnectorValue"),
        ([ONE_URL, "ResetCommand=wipe {worker}"], "SUTConnectorValue"),
        ([OWN_URL, SERVER, "ResetCommand=wipe"], "ResetCommand"),
        ([OWN_URL, SERVER, "Delete=a{worker};b"], "Delete"),
        ([OWN_URL, SERVER, "CopyFromTo=seed{worker};data"], "CopyFromTo"),
        (["SUTConnectorValue=editor", "Delete=notes"], "Delete"),
    ],
)
def test_what_would_hit_another_workers_app_is_refused(lines, where):
    with pytest.raises(SetupError, match=rf"\{{worker\}} in {where}\.$"):
        refuse_sharing(settings(*lines))


@pytest.mark.parametrize("line", ["RealScreen=true", "SUTConnector=SUT_WINDOW_TITLE"])
def test_the_users_own_screen_is_not_shared(line):
    with pytest.raises(SetupError, match="cannot share your own screen"):
        refuse_sharing(settings("SUTConnectorValue=editor", line))


@pytest.mark.parametrize(
    "lines",
    [
        [ONE_URL],
        [OWN_URL, SERVER, "CopyFromTo=seed;data{worker}"],
        ["SUTConnectorValue=http://127.0.0.1:800{worker}/", "ResetCommand=wipe {worker}"],
        ["SUTConnectorValue=editor notes{worker}", "Delete=notes{worker}"],
    ],
)
def test_a_shared_app_without_a_reset_and_a_copy_each_are_allowed(lines):
    assert refuse_sharing(settings(*lines)) is None
