"""The app's processes: those of a command that we start, or of a running app that we attach to."""

import os
import shlex
import shutil
import sys
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path

import psutil

from testar_rl.config.schema import Settings
from testar_rl.core.errors import AppUnavailable, SetupError
from testar_rl.core.faults import Fault
from testar_rl.drivers.desktop.desktops import Desktop
from testar_rl.drivers.desktop.home import app_environment, fill_home
from testar_rl.drivers.desktop.sandbox import Sandbox
from testar_rl.drivers.desktop.windows import Windows
from testar_rl.drivers.output import FileTail, OutputWatcher, watch_log, watch_process
from testar_rl.drivers.processes import Child


class App(ABC):
    def __init__(self, settings: Settings, folder: Path) -> None:
        self._settings = settings
        self._folder = folder / "home"
        self.home = self._folder
        """The throw-away home, as the app sees it."""
        self.files: list[str] = []
        """What a file chooser may be given, relative to `home`."""
        self.sandboxed = False
        self.roots: list[int] = []
        """The process that we started, if any."""

    def start(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        if self._folder.exists():  # the app left something in it that cannot be deleted
            self._folder.rename(self._folder.with_name(f"home-{os.urandom(4).hex()}"))
        self.files = fill_home(self._folder, self._settings.home_template)

    @abstractmethod
    def processes(self) -> list[psutil.Process]: ...

    def status(self) -> int | None:
        """The command's exit status; None while it runs, or if there is no telling."""
        return None

    def ignore_output_so_far(self) -> None:
        return None

    def faults(self) -> list[Fault]:
        """Those in its output."""
        return []

    def last_output(self) -> str:
        return ""

    def kill_unwanted(self, processes: list[psutil.Process]) -> bool:
        """Whether ProcessesToKillDuringTest ended one."""
        return False

    def stop(self) -> None:
        return None


class LaunchedApp(App):
    def __init__(self, settings: Settings, desktop: Desktop, folder: Path) -> None:
        super().__init__(settings, folder)
        runtime = folder / "run"
        runtime.mkdir(mode=0o700)
        self._cwd = settings.folder_of("sut_connector_value")
        self._env = app_environment(settings, desktop, runtime)
        self._command = parse_command(settings.sut_connector_value, self._cwd, self._env.get("PATH"))
        self._child: Child | None = None
        self._watchers: list[OutputWatcher] = []
        self._noise: set[str] = set()
        if settings.sandbox:
            sandbox = Sandbox(settings, desktop, self._command, self._cwd, self._env)
            self._folder.mkdir()
            sandbox.check(self._folder)
            self._command, self.home, self.sandboxed = sandbox.wrap(self._command, self._folder), sandbox.home, True
        if sys.platform == "linux":
            self._env = {"HOME": str(self.home)} | self._env

    def start(self) -> None:
        self.stop()
        super().start()
        self._child = Child(self._command, cwd=self._cwd, env=self._env)
        self.roots = [self._child.pid]
        self._watchers = [watch_process(self._child, self._settings, self._noise)]

    def processes(self) -> list[psutil.Process]:
        return self._child.processes() if self._child else []

    def status(self) -> int | None:
        return self._child.poll() if self._child else None

    def ignore_output_so_far(self) -> None:
        self._watchers[0].baseline()
        self._watchers[1:] = [watch_log(FileTail(path), self._settings) for path in self._hidden_logs()]

    def _hidden_logs(self) -> list[Path]:
        """Where we can read those LogOracleFiles that only the app sees under their own names."""
        settings = self._settings
        files = settings.log_oracle_files if settings.log_oracle_enabled else ()
        if not self.sandboxed:
            return [self._folder / path.relative_to(Path.home()) for path in files if path.is_relative_to(Path.home())]
        inside = [process.pid for process in self.processes() if self._child and process.pid != self._child.pid]
        real = (*settings.sandbox_readable, *settings.sandbox_writable)
        hidden = [path for path in files if inside and not any(map(path.is_relative_to, real))]
        return [Path(f"/proc/{min(inside)}/root{path}") for path in hidden]

    def faults(self) -> list[Fault]:
        return [fault for watcher in self._watchers for fault in watcher.faults()]

    def last_output(self) -> str:
        return self._child.last_output(30) if self._child else ""

    def kill_unwanted(self, processes: list[psutil.Process]) -> bool:
        unwanted = self._settings.processes_to_kill_during_test
        killed = False
        for process in processes if unwanted else ():
            with suppress(psutil.Error):
                if unwanted and unwanted.fullmatch(process.name()):
                    process.kill()
                    killed = True
        return killed

    def stop(self) -> None:
        if self._child:
            self._child.stop()
        self._child, self._watchers = None, []


class AttachedApp(App):
    """The user started it, so it is never stopped, and each sequence goes on where the last one left off."""

    def __init__(self, settings: Settings, windows: Windows, folder: Path) -> None:
        super().__init__(settings, folder)
        self._windows = windows
        self._process: psutil.Process | None = None

    def processes(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            self._process = self._process or self._find()
            if self._process and self._process.is_running() and self._process.status() != psutil.STATUS_ZOMBIE:
                return [self._process]
        return []

    def _find(self) -> psutil.Process | None:
        """Never the terminal that we run in, whose title may well show our command line."""
        wanted, by_title = self._settings.sut_connector_value, self._settings.sut_connector == "SUT_WINDOW_TITLE"
        ours = {os.getpid(), *(parent.pid for parent in psutil.Process().parents())}
        found: dict[psutil.Process, str] = {}
        for window in self._windows.all():
            if window.pid and window.pid not in ours and not window.popup:
                process = psutil.Process(window.pid)
                if wanted in (window.title if by_title else process.name()):
                    found[process] = window.title
        if len(found) > 1:
            apps = ", ".join(f'"{title}" (process {process.pid})' for process, title in found.items())
            raise AppUnavailable(f'"{wanted}" fits several running apps: {apps}. Name one, or close the others.')
        return next(iter(found), None)


def parse_command(line: str, cwd: Path, path: str | None) -> list[str]:
    """Split like a shell does, but not run by one. The program becomes an absolute path."""
    try:
        words = shlex.split(line, posix=os.name == "posix")
    except ValueError as error:
        raise SetupError(f"Cannot read the command `{line}`: {error}.") from None
    if not words:
        raise SetupError("There is no app to test. Give --command CMD, or SUTConnectorValue.")
    words = [os.path.expanduser(word if os.name == "posix" else word.strip('"')) for word in words]  # noqa: PTH111
    local = cwd / words[0]
    program = shutil.which(local) if os.sep in words[0] else shutil.which(words[0], path=path) or shutil.which(local)
    if not program:
        problem = "it is not executable" if local.exists() else f"there is no such program on the PATH or in {cwd}"
        raise AppUnavailable(f"Cannot start {words[0]}: {problem}.")
    return [os.path.normpath(program), *words[1:]]
