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
    templates = Environment(loader=PackageLoader(__name__, "."), trim_blocks=True, keep_trailing_newline=True)
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        text = templates.get_template(f"{file.name}.jinja").render(web=web, value=_escaped(value))
        file.write_text(text, encoding="utf-8")
    return files


def _escaped(value: str) -> str:
    return re.sub(r"[\x00-\x1f]", lambda control: f"\\u{ord(control[0]):04x}", value.replace("\\", "\\\\"))
