"""The app's throw-away home, and its environment."""

import os
import re
import shutil
import sys
from io import BytesIO
from pathlib import Path

from PIL import Image

from testar_rl.config.schema import Settings
from testar_rl.core.errors import SetupError
from testar_rl.drivers.desktop.desktops import Desktop

_INHERITED = re.compile(
    r"PATH|LANG|LANGUAGE|LC_\w+|TZ|USER|LOGNAME|PYTHON[A-Z]+|VIRTUAL_ENV|CONDA_PREFIX|JAVA_HOME|CLASSPATH"
    r"|JAVA_TOOL_OPTIONS|LD_LIBRARY_PATH"
)
_TOOLKITS = {
    "BROWSER": "true",
    "GDK_BACKEND": "x11",
    "GSETTINGS_BACKEND": "memory",
    "GSK_RENDERER": "cairo",
    "GTK_OVERLAY_SCROLLING": "0",
    "PYTHONFAULTHANDLER": "1",
    "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
    "QT_QPA_PLATFORM": "xcb",
    "SDL_AUDIODRIVER": "dummy",
    "SDL_VIDEODRIVER": "x11",
}
_JAVA_BRIDGE = Path("/usr/share/java/java-atk-wrapper.jar")
_STILL_GTK = "[Settings]\ngtk-enable-animations=false\ngtk-cursor-blink=false\n"
_OPENED_ELSEWHERE = (
    *(f"x-scheme-handler/{scheme}" for scheme in ("http", "https", "mailto", "help")),
    *("inode/directory", "text/plain", "text/html", "text/csv", "image/png", "application/pdf"),
    *("application/octet-stream", "application/x-zerosize"),
)
"""Handed to a program that does nothing, so that the app neither starts another nor misses one."""
_FILES = {
    ".config/gtk-3.0/settings.ini": _STILL_GTK,
    ".config/gtk-4.0/settings.ini": _STILL_GTK,
    ".config/mimeapps.list": "[Default Applications]\n"
    + "".join(f"{each}=none.desktop\n" for each in _OPENED_ELSEWHERE),
    ".local/share/applications/none.desktop": "[Desktop Entry]\nType=Application\nName=None\nExec=true %u\n",
    "Documents/notes.txt": "Shopping list\n\nCafé au lait\n3 < 4 & 5 > 2\n",
    "Documents/table.csv": "name,quantity,price\nApple,3,0.50\nPear,0,0.75\n",
    "Documents/empty.txt": "",
}


def fill_home(home: Path, template: Path | None) -> list[str]:
    """Makes a fresh home. Returns the paths in it, relative, that a file chooser may be given."""
    for name, text in _FILES.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text, encoding="utf-8")
    picture = BytesIO()
    Image.new("RGB", (64, 48), "teal").save(picture, "PNG")
    (home / "Documents/picture.png").write_bytes(picture.getvalue())
    own: list[str] = []
    if template:
        try:
            shutil.copytree(template, home, dirs_exist_ok=True)
        except OSError as error:
            raise SetupError(f"HomeTemplate: cannot copy {template}: {error.strerror or error}.") from None
        files = sorted(path.relative_to(template).as_posix() for path in template.rglob("*") if path.is_file())
        own = [name for name in files if not name.startswith(".") and "/." not in name][:12]
    samples = [name for name in _FILES if name.startswith("Documents/")]
    return list(dict.fromkeys([*own, *samples, "Documents/picture.png", "Documents/new.txt", "Documents"]))


def app_environment(settings: Settings, desktop: Desktop, runtime: Path) -> dict[str, str]:
    """Without HOME. On Linux the user's other variables stay out, as they hold tokens and the way to their desktop."""
    if sys.platform == "linux":
        env = {"LANG": "C.UTF-8"} | {name: value for name, value in os.environ.items() if _INHERITED.fullmatch(name)}
        env |= _TOOLKITS | desktop.variables | {"XDG_RUNTIME_DIR": str(runtime)}
        if settings.sandbox and not desktop.private:
            env.pop("DBUS_SESSION_BUS_ADDRESS", None)  # its services act outside the sandbox
            env["AT_SPI_BUS_ADDRESS"] = desktop.accessibility_bus
        if _JAVA_BRIDGE.exists():
            bridge = "-Djavax.accessibility.assistive_technologies=org.GNOME.Accessibility.AtkWrapper"
            env["JAVA_TOOL_OPTIONS"] = f"-Xbootclasspath/a:{_JAVA_BRIDGE} {bridge} {env.get('JAVA_TOOL_OPTIONS', '')}"
        if desktop.private:  # or else Java expects a title bar, may misplace its window, and then drops menu clicks
            env["_JAVA_AWT_WM_NONREPARENTING"] = "1"
        if settings.screen_scale > 1:
            env |= dict.fromkeys(("GDK_SCALE", "QT_SCALE_FACTOR"), str(settings.screen_scale))
    else:
        env = dict(os.environ)
    for item in settings.app_environment:
        name, given, value = item.partition("=")
        if not given and name not in os.environ:
            raise SetupError(f"AppEnvironment: the variable {name} is not set.")
        env[name] = value if given else os.environ[name]
    return env
