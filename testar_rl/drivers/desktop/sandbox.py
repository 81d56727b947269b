"""Keeps the app away from the user's files and the network, with bubblewrap."""

import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from testar_rl.config.schema import Settings, key_of
from testar_rl.core.errors import SetupError
from testar_rl.drivers.desktop.app_files import SYSTEM, needed_paths
from testar_rl.drivers.desktop.desktops import Desktop, display_number, find_programs
from testar_rl.drivers.processes import Child

_WAY_OUT = "On a disposable machine, such as a CI container, you can do without: --set Sandbox=false."
_RESTRICTED = f"""The app was not started, because this system does not let bubblewrap build its sandbox:
  {{reason}}
Docker: add --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined.
Ubuntu 24.04: allow bwrap its user namespaces with the AppArmor profile in docs/desktop.md.
{_WAY_OUT}"""

_NO_WRITING = re.compile("Read-only file system|EROFS")
_NO_NETWORK = re.compile(
    "Network is unreachable|Connection refused|failure in name resolution|UnknownHostException|ECONNREFUSED|ENETUNREACH"
    "|EAI_AGAIN"
)


def setting_against(error: str, settings: Settings) -> str:
    """If the sandbox caused an error with this text, the setting that would have spared the app it."""
    if _NO_NETWORK.search(error) and not settings.sandbox_network:
        return "SandboxNetwork"
    return "SandboxWritable" if _NO_WRITING.search(error) else ""


class Sandbox:
    """Shows the app the system, its own folders, and the sockets of its desktop. Nothing that it writes lasts."""

    def __init__(
        self, settings: Settings, desktop: Desktop, command: Sequence[str], cwd: Path, env: Mapping[str, str]
    ) -> None:
        if sys.platform != "linux":
            raise SetupError(f"The sandbox exists only on Linux, so the app was not started. {_WAY_OUT}")
        try:
            [self._bwrap] = find_programs("bwrap")
        except SetupError as error:
            raise SetupError(f"{error}\n{_WAY_OUT}") from None
        for field in ("sandbox_readable", "sandbox_writable"):
            for path in getattr(settings, field):
                if not path.exists():
                    raise SetupError(f"{key_of(field)}: {path} does not exist.")
        self._settings = settings
        self._cwd = cwd
        self._env = env
        self._accessibility_bus = desktop.accessibility_bus
        granted = (*settings.sandbox_readable, *settings.sandbox_writable)
        needed = needed_paths(command, cwd, env)
        self._own = [path for path in needed if not any(map(path.is_relative_to, granted))]
        self._sees_cwd = any(map(cwd.is_relative_to, (*needed, *granted, *SYSTEM)))
        self.home = Path.home() if len(Path.home().parts) > 1 else Path("/home/tester")
        """Where the app finds its throw-away home: in the place of the real one, so that paths with ~ hold."""
        self._overlays = True

    def check(self, home: Path) -> None:
        """Overlays need bubblewrap 0.10 and Linux 5.11. Without them, the app's own folders are read-only."""
        for self._overlays in (True, False):
            trial = Child(self.wrap(["/bin/sh", "-c", ":"], home))
            status, reason = trial.wait(60), trial.last_output()
            trial.stop()
            if status == 0:
                return
        raise SetupError(_RESTRICTED.format(reason=reason))

    def wrap(self, command: Sequence[str], home: Path) -> list[str]:
        """The command as it runs in the sandbox, with the folder `home` as its home."""
        settings = self._settings
        words = [self._bwrap, "--unshare-all", "--cap-drop", "ALL", "--new-session", "--proc", "/proc", "--dev", "/dev"]
        for path in (*SYSTEM, Path("/var/cache/fontconfig")):
            words += (
                ["--symlink", str(path.readlink()), str(path)] if path.is_symlink() else _bind("--ro-bind-try", path)
            )
        words += ["--tmpfs", "/tmp", "--tmpfs", "/var/tmp", "--bind", str(home), str(self.home)]
        mounts = {path: self._throw_away_copy(path) for path in self._own}
        for option, granted in (("--ro-bind", settings.sandbox_readable), ("--bind", settings.sandbox_writable)):
            for path in granted:
                # Inside another mount, a symbolic link on the way is there already and needs only its target.
                is_inside = any(parent in mounts for parent in path.parents)
                mounts |= {it: _bind(option, it) for it in {path.resolve()} | (set() if is_inside else {path})}
        mounts |= {path: _bind("--ro-bind-try", path) for path in self._desktop_sockets()}
        for path in sorted(mounts):
            words += mounts[path]
        if settings.sandbox_network:
            words += ["--share-net", *_bind("--ro-bind-try", Path("/etc/resolv.conf").resolve())]
        words += ["--perms", "0700", "--dir", self._env["XDG_RUNTIME_DIR"]]
        return [*words, "--chdir", str(self._cwd if self._sees_cwd else self.home), "--", *command]

    def _throw_away_copy(self, path: Path) -> list[str]:
        if self._overlays and path.is_dir():
            return ["--overlay-src", str(path), "--tmp-overlay", str(path)]
        return _bind("--ro-bind", path)

    def _desktop_sockets(self) -> list[Path]:
        display = display_number(self._env["DISPLAY"])
        buses = f"{self._env.get('DBUS_SESSION_BUS_ADDRESS', '')} {self._accessibility_bus}"
        sockets = map(Path, re.findall(r"unix:path=([^,; ]+)", buses))
        return [Path(f"/tmp/.X11-unix/X{display}"), Path(self._env["XAUTHORITY"]), *sockets]


def _bind(option: str, path: Path) -> list[str]:
    return [option, str(path), str(path)]
