"""The desktop that the app runs on: a private one that we start, or on request the user's own."""

import os
import secrets
import select
import shutil
import socket
import struct
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from xml.sax.saxutils import escape

from testar_rl.config.schema import Settings
from testar_rl.core.errors import AppUnavailable, SetupError
from testar_rl.drivers.processes import Child

_PACKAGES = {
    "Xvfb": "xvfb",
    "Xephyr": "xserver-xephyr",
    "openbox": "openbox",
    "dbus-daemon": "dbus-daemon",
    "at-spi-bus-launcher": "at-spi2-core",
    "bwrap": "bubblewrap",
}
_HELPER_FOLDERS = ("/usr/libexec", "/usr/lib", "/usr/lib/at-spi2-core")

_SCHEME = b"MIT-MAGIC-COOKIE-1"
_ANY_HOST = 0xFFFF

# No service folder, so that the app can have nothing started outside its sandbox.
_BUS_CONFIG = """<busconfig><type>session</type><listen>unix:path={socket}</listen><auth>EXTERNAL</auth>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
</policy></busconfig>"""

# No root menu, key bindings or title bars: there is nothing to press but the app.
# One idle mouse binding keeps out the default ones, which would hold up each click.
_OPENBOX_CONFIG = """<openbox_config xmlns="http://openbox.org/3.4/rc">
<theme><keepBorder>no</keepBorder><animateIconify>no</animateIconify></theme>
<desktops><number>1</number></desktops><keyboard/>
<mouse><context name="Root"><mousebind button="Left" action="Press"><action name="If"/></mousebind></context></mouse>
<applications><application class="*"><decor>no</decor><focus>yes</focus>
<position force="yes"><x>center</x><y>center</y></position></application></applications></openbox_config>"""


@dataclass
class Desktop:
    private: bool
    variables: dict[str, str] = field(default_factory=dict)
    """What a program needs in its environment to reach this desktop."""
    servers: dict[str, Child] = field(default_factory=dict)
    """Those that we started, by what they are."""
    accessibility_bus: str = ""

    def check(self) -> None:
        """An app goes down with its desktop, and that is no fault of its own."""
        for name, server in self.servers.items():
            if server.poll() is not None:
                raise AppUnavailable(f"The {name} died.")

    @contextmanager
    def entered(self) -> Iterator[None]:
        """For the libraries that take their display from the environment, and from nowhere else."""
        before = {name: os.environ.get(name) for name in self.variables}
        os.environ.update(self.variables)
        try:
            yield
        finally:
            for name, value in before.items():
                os.environ.pop(name) if value is None else os.environ.update({name: value})


def find_programs(*names: str) -> list[str]:
    path = os.pathsep.join([os.environ.get("PATH", os.defpath), *_HELPER_FOLDERS])
    found = {name: shutil.which(name, path=path) for name in names}
    if missing := [name for name in names if not found[name]]:
        packages = " ".join(_PACKAGES[name] for name in missing)
        raise SetupError(f"Desktop testing needs {', '.join(missing)}. Run: sudo apt-get install {packages}")
    return [str(found[name]) for name in names]


def display_number(display: str) -> str:
    return display.rpartition(":")[2].partition(".")[0]


def users_desktop(folder: Path) -> Desktop:
    if sys.platform != "linux":
        return Desktop(private=False)
    if os.environ.get("WAYLAND_DISPLAY") or not os.environ.get("DISPLAY"):
        raise SetupError(
            "Your own screen can be used only in an X11 session, where it can be told whose window gets the input. "
            "Log in to one, or let testar-rl start the app on a private screen: --command CMD, without RealScreen."
        )
    variables = {name: os.environ[name] for name in ("DISPLAY", "DBUS_SESSION_BUS_ADDRESS") if name in os.environ}
    authority = folder / "Xauthority"
    authority.touch(0o600)
    authority.write_bytes(_users_authority(display_number(variables["DISPLAY"])))
    return Desktop(private=False, variables=variables | {"XAUTHORITY": str(authority)})


def _users_authority(display: str) -> bytes:
    """Spelled out for Xlib, which needs a file where the server needs none, and knows no wildcards such as GDM's."""
    from Xlib.xauth import Xauthority

    file = Path(os.environ.get("XAUTHORITY") or Path.home() / ".Xauthority")
    if not os.access(file, os.R_OK) or not (entries := file.read_bytes()):
        return b""
    for family, host, number, scheme, cookie in Xauthority(file).entries:
        is_here = family == _ANY_HOST or host == socket.gethostname().encode()
        if is_here and number in (b"", display.encode()) and scheme == _SCHEME:
            return entries + _authority_entry(display, cookie)
    return entries


def start_private_desktop(settings: Settings, folder: Path, cleanup: ExitStack) -> Desktop:
    """Everything that it needs, sockets included, goes in `folder`. `cleanup` stops it."""
    if sys.platform != "linux":
        raise SetupError(
            "A private screen exists only on Linux. To let the app have your own screen, mouse, keyboard and files, "
            "set RealScreen = true and Sandbox = false."
        )
    if settings.headed and not os.environ.get("DISPLAY"):
        raise SetupError("Headed needs a screen to show the app on, but DISPLAY is not set.")
    server, openbox, dbus, launcher = find_programs(
        "Xephyr" if settings.headed else "Xvfb", "openbox", "dbus-daemon", "at-spi-bus-launcher"
    )
    folder.mkdir(mode=0o700)
    env = {"PATH": os.environ.get("PATH", os.defpath), "HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)}

    servers: dict[str, Child] = {}

    def start(name: str, command: list[str], env: Mapping[str, str], *descriptors: int) -> Child:
        child = servers[name] = Child(command, env=env, pass_fds=descriptors)
        cleanup.callback(child.stop)
        return child

    def ask(name: str, command: Callable[[int], list[str]], env: Mapping[str, str]) -> str:
        """Starts a server that writes its address to a file descriptor when it is ready."""
        reading, writing = os.pipe()
        with os.fdopen(reading) as answers:
            with os.fdopen(writing, "w"):
                child = start(name, command(writing), env, writing)
            if select.select([answers], [], [], 60)[0] and (answer := answers.readline().strip()):
                return answer
        raise SetupError(f"The {name} did not start.\n{child.last_output()}")

    authority, cookie = folder / "Xauthority", secrets.token_bytes(16)
    authority.write_bytes(_authority_entry("0", cookie))  # the server takes the cookie whatever the display's number
    size = "x".join(str(int(side) * settings.screen_scale) for side in settings.screen_size.split("x"))
    screen = ["-screen", *([] if settings.headed else ["0"]), f"{size}x24", "-dpi", "96", "-auth", str(authority)]
    number = ask(
        "X server",
        lambda fd: [server, *screen, "-nolisten", "tcp", "-noreset", "-s", "0", "-r", "-displayfd", str(fd)],
        os.environ if settings.headed else env,
    )
    with authority.open("ab") as file:
        file.write(_authority_entry(number, cookie))
    variables = {"DISPLAY": f":{number}", "XAUTHORITY": str(authority)}

    (folder / "openbox.xml").write_text(_OPENBOX_CONFIG)
    start("window manager", [openbox, "--sm-disable", "--config-file", str(folder / "openbox.xml")], env | variables)
    (folder / "bus.conf").write_text(_BUS_CONFIG.format(socket=escape(str(folder / "bus"))))
    variables["DBUS_SESSION_BUS_ADDRESS"] = ask(
        "session bus",
        lambda fd: [dbus, "--nofork", f"--config-file={folder / 'bus.conf'}", f"--print-address={fd}"],
        env,
    )
    start(
        "accessibility bus",
        [launcher, "--launch-immediately", "--a11y=1"],
        env | variables | {"GSETTINGS_BACKEND": "memory"},
    )
    return Desktop(private=True, variables=variables, servers=servers)


def _authority_entry(display: str, cookie: bytes) -> bytes:
    """One record of an Xauthority file, for a local connection."""
    fields = (socket.gethostname().encode(), display.encode(), _SCHEME, cookie)
    return struct.pack(">H", 256) + b"".join(struct.pack(">H", len(each)) + each for each in fields)
