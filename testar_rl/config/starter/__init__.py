"""The files that a new user starts from."""

import re
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, PackageLoader

from testar_rl.config.loading import load_settings
from testar_rl.core.errors import SetupError


def write_starter(folder: Path, app: Sequence[str]) -> tuple[Path, Path]:
    """Writes a settings file and a protocol for the app that the overrides `app` name. Overwrites nothing."""
    settings = load_settings(None, app)
    files = (folder / "test.settings", folder / "protocol.py")
    if taken := [str(file) for file in files if file.exists() or file.is_symlink()]:
        raise SetupError(f"Will not overwrite {' and '.join(taken)}. Name another folder with --to.")
    web = settings.sut_connector == "WEB_DRIVER"
    value = dict(override.split("=", 1) for override in app)["SUTConnectorValue"]  # with its ${VARIABLES}
    if web and "://" not in value:
        value = settings.start_url
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        file.write_text(_render(file.name, web=web, value=_escaped(value)), encoding="utf-8")
    return files


def is_blank_web_protocol(file: Path) -> bool:
    """Whether it is still as `write_starter` wrote it, and so does nothing."""
    return file.read_text(encoding="utf-8", errors="replace") == _render("protocol.py", web=True)


def _render(name: str, **values: object) -> str:
    templates = Environment(loader=PackageLoader(__name__, "."), trim_blocks=True, keep_trailing_newline=True)
    return templates.get_template(f"{name}.jinja").render(values)


def _escaped(value: str) -> str:
    return re.sub(r"[\x00-\x1f]", lambda control: f"\\u{ord(control[0]):04x}", value.replace("\\", "\\\\"))
