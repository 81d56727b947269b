"""Settings of the desktop driver, and of the oracles on an app's output."""

import re
from typing import Annotated

from pydantic import Field, field_validator

from testar_rl.config.fields import Location, Locations, Regex, Section, Texts, one_of


class DesktopSettings(Section):
    """Desktop apps, output and logs"""

    sandbox: bool = True
    """Run the app in bubblewrap: no network, and none of your files writable. Turn off only on disposable machines."""
    sandbox_readable: Locations = ()
    """Further files and folders that the app may read."""
    sandbox_writable: Locations = ()
    """Files and folders that the app may change for real."""
    sandbox_network: bool = False
    """Let the app use the network, this machine's servers included."""
    home_template: Location | None = None
    """A folder whose contents are copied into the app's throw-away home before each sequence."""
    app_environment: Texts = ()
    """Variables for the app: `NAME=value`, or `NAME` to pass on yours. It inherits only PATH, the locale and those of
    Python and Java."""
    real_screen: bool = False
    """Start the app on your own screen, and use your mouse and keyboard. Attaching to a running app implies this."""
    screen_size: str = "1280x800"
    """The width and height of the private screen, or of the browser's window."""
    screen_scale: Annotated[int, Field(ge=1, le=4)] = 1
    """Have the app draw at this many times its size, as on a HiDPI screen."""
    widget_source: Annotated[str, one_of("auto", "atspi", "xa11y", "pixels")] = "auto"
    """Where widgets come from: `atspi`, `xa11y` or `pixels`. `auto` reads the system's accessibility tree, and the
    pixels of a window that has none."""
    force_foreground: bool = True
    """Bring the app's window back to the front when another one covers it. If false, the run gives way."""
    sut_processes: Regex = None
    """On your own screen, windows of processes whose whole name matches this belong to the app too."""
    processes_to_kill_during_test: Regex = None
    """A process that the app starts is ended at once if this matches its whole name."""
    process_listener_enabled: bool = True
    """Look for stack traces and SuspiciousProcessOutput in what the app prints."""
    suspicious_process_output: Regex = None
    """It is a fault if this matches the whole of a line that the app prints."""
    log_oracle_enabled: bool = True
    """Watch LogOracleFiles and LogOracleCommands, for any kind of app."""
    log_oracle_files: Locations = ()
    """Log files in which to look for stack traces and LogOracleRegex."""
    log_oracle_commands: Texts = ()
    """Shell commands that print a log and exit. They run after each action, and their new lines count."""
    log_oracle_regex: Regex = re.compile(r".*([Ee]xception|[Ee]rror).*")
    """It is a fault if this matches the whole of a new line of a log."""

    @field_validator("screen_size")
    @classmethod
    def _width_by_height(cls, size: str) -> str:
        match = re.fullmatch(r"(\d+) ?[xX] ?(\d+)", size)
        if not match or not all(200 <= int(side) <= 8192 for side in match.groups()):
            raise ValueError("Must be a width and a height between 200 and 8192, such as 1280x800.")
        return "x".join(match.groups())

    @field_validator("app_environment")
    @classmethod
    def _variables(cls, items: tuple[str, ...]) -> tuple[str, ...]:
        if not all(re.fullmatch(r"[A-Za-z_]\w*(=[^\0]*)?", item) for item in items):
            raise ValueError("Each item must be NAME=value or NAME.")
        return items
