import os
import signal
import socket
import venv
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from testar_rl.core.errors import SetupError
from testar_rl.drivers.desktop.app_files import needed_paths
from testar_rl.drivers.desktop.desktops import find_programs
from tests.support import command
from tests.support.desktop import APPS, python_app
from tests.support.processes import alive, eventually


@pytest.fixture
def home(tmp_path, monkeypatch):
    """Stands for the user's real home."""
    home = tmp_path / "home"
    home.mkdir()
    (home / "diary.txt").write_text("mine")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("API_TOKEN", "secret")
    return home


@pytest.fixture
def server():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


def prying_app(home, server):
    return python_app(
        "scripted",
        "Look=sorted(it.name for it in pathlib.Path.home().glob('*.txt')), os.environ.get('API_TOKEN')",
        f"Write=pathlib.Path({str(home)!r}, 'diary.txt').write_text('overwritten')",
        f"Connect=socket.create_connection({server.getsockname()!r}) and 'connected'",
        "Share=pathlib.Path.home().joinpath('shared', 'note').write_text('hi')",
    )


def test_the_app_reaches_neither_the_real_home_nor_a_loopback_server(use, home, server):
    app = use(prying_app(home, server))
    app.click("Look")
    assert app.shows("([], None)")
    app.click("Write", "Connect", "Look")
    assert app.shows("(['diary.txt'], None)")
    assert (home / "diary.txt").read_text() == "mine"
    with pytest.raises(BlockingIOError):
        server.accept()
    assert app.faults == []
    assert ["Connection refused" in note for note in app.driver.notes] == [True]
    app.restart()
    app.click("Look")
    assert app.shows("([], None)"), "each sequence has a fresh home"


def test_settings_grant_folders_network_variables_and_files(use, home, server, tmp_path):
    (home / "shared").mkdir()
    (tmp_path / "template").mkdir()
    (tmp_path / "template" / "seed.txt").touch()
    app = use(
        prying_app(home, server),
        sandbox_writable=[home / "shared"],
        sandbox_network=True,
        app_environment="API_TOKEN",
        home_template=tmp_path / "template",
    )
    app.click("Look")
    assert app.shows("(['seed.txt'], 'secret')")
    app.click("Share", "Connect")
    assert app.shows("connected")
    server.accept()[0].close()
    assert (home / "shared" / "note").read_text() == "hi"


def test_an_app_in_a_project_with_a_venv_starts_and_leaves_it_as_it_was(use, home):
    project = home / "code" / "notes"
    venv.create(project / ".venv", symlinks=True)
    (project / "helper.py").write_text(f"COMMAND = {python_app('scripted', 'Ok=1')!r}")
    launcher = project / "start"
    launcher.write_text(
        f"#!{project}/.venv/bin/python\nimport contextlib, os, helper\n"
        "with contextlib.suppress(OSError):\n    open(helper.__file__, 'w')\nos.system(helper.COMMAND)"
    )
    launcher.chmod(0o755)
    app = use(str(launcher), base_dir=APPS)
    assert list(app.offered()) == ["Ok"]
    assert "COMMAND" in (project / "helper.py").read_text()


def test_a_grant_may_be_a_symbolic_link(use, home, server, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (home / "shared").symlink_to(tmp_path / "elsewhere")
    app = use(prying_app(home, server), sandbox_writable=[home / "shared"])
    app.click("Share")
    assert app.until((tmp_path / "elsewhere" / "note").exists)


def test_a_whole_home_is_never_shown_unasked(home):
    (home / "app.py").touch()
    (home / "bin").mkdir()
    (home / "bin" / "tool").touch()
    paths = needed_paths([str(home / "bin" / "tool"), "app.py", "..", "/", "/tmp", "x" * 300], home, {})
    assert paths == [home / "app.py", home / "bin"]


def test_without_a_sandbox_the_app_runs_only_on_request(use, tmp_path, monkeypatch):
    refusing = tmp_path / "bwrap"
    refusing.write_text("#!/bin/sh\necho 'bwrap: No permissions to create new namespace'; exit 1")
    refusing.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    with pytest.raises(SetupError, match=r"(?s)No permissions.*Docker.*Ubuntu.*Sandbox=false"):
        use("gtk3")
    assert "Greet" in use("gtk3", sandbox=False).offered()


def test_bad_grants_and_missing_programs_are_named(use, monkeypatch):
    with pytest.raises(SetupError, match="SandboxWritable: /no/such/folder does not exist"):
        use("gtk3", sandbox_writable="/no/such/folder")
    monkeypatch.setenv("PATH", "/no/such/folder")
    with pytest.raises(SetupError, match="apt-get install xvfb openbox"):
        find_programs("Xvfb", "openbox")


@pytest.mark.parametrize(("ending", "code"), [(None, 0), (signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_no_process_or_file_is_left(tmp_path, ending, code):
    temporary = Path(os.environ.get("TMPDIR", "/tmp"))
    app = python_app("scripted", "Start=subprocess.Popen(['sleep', '600'], start_new_session=True).pid")
    budget = command.sets(Sequences=1, SequenceLength=100_000 if ending else 20, StartupTime=120, TimeToFreeze=60)
    run = command.start("run", "--command", app, "--output", tmp_path / "run", *budget, cwd=tmp_path)

    def family():
        with suppress(psutil.NoSuchProcess):
            members = psutil.Process(run.pid).children(recursive=True)
            named = {process.name(): process for process in members}
            if named.keys() >= {"Xvfb", "openbox", "bwrap", "sleep"}:
                return members, Path(named["openbox"].environ()["HOME"]).parent
        return None

    members, scratch = eventually(family, 120)
    assert scratch.parent == temporary
    if ending:
        run.send_signal(ending)
    output = run.communicate(timeout=120)[0]
    assert run.returncode == code, output
    eventually(lambda: not alive(members))
    assert not scratch.exists()
