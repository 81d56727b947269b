"""A copy of the app for each worker, through `{port}` and `{worker}` in the settings."""

import re
import socket
from collections.abc import Callable
from pathlib import Path
from typing import Any

from testar_rl.config.schema import Settings, key_of
from testar_rl.core.errors import SetupError

_PLACEHOLDER = re.compile(r"(?<!\$)\{(port|worker)\}")
_FIELDS = (
    *("sut_connector_value", "server_command", "login_url", "username"),
    *("reset_command", "delete", "copy_from_to", "log_oracle_files", "log_oracle_commands"),
    *("app_environment", "sandbox_readable", "sandbox_writable"),
    *(f"protocol_specific_setting_{number}" for number in range(1, 6)),
)


def own_copy(settings: Settings, worker: int) -> Settings:
    """The settings with the worker's number and a free port filled in."""
    fields = [field for field in _FIELDS if _has_placeholder(getattr(settings, field))]
    if not fields:
        return settings
    if "{port}" in settings.start_url and "{port}" not in settings.server_command + settings.reset_command:
        raise SetupError("{port} stands for a free port, so ServerCommand needs it too, to start the app there.")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        values = {"port": str(probe.getsockname()[1]), "worker": str(worker)}

    def fill(text: str) -> str:
        return _PLACEHOLDER.sub(lambda match: values[match[1]], text)

    return settings.model_copy(update={field: _changed(getattr(settings, field), fill) for field in fields})


def refuse_sharing(settings: Settings) -> None:
    """Several workers may share an app, but not one that each of them starts or resets."""
    if settings.real_screen or settings.sut_connector in ("SUT_WINDOW_TITLE", "SUT_PROCESS_NAME"):
        raise SetupError("Several workers cannot share your own screen. Use --command CMD, without RealScreen.")
    acts = {
        "server_command": [settings.server_command] * settings.applies("server_command"),
        "reset_command": [settings.reset_command],
        "delete": settings.delete,
        "copy_from_to": settings.copy_from_to[1::2],
    }
    given = {field: values for field, values in acts.items() if any(values)}
    shared = [field for field, values in given.items() if not all(map(_has_placeholder, values))]
    if given and settings.sut_connector == "WEB_DRIVER" and not _has_placeholder(settings.sut_connector_value):
        shared.append("sut_connector_value")
    if shared:
        raise SetupError(
            f"With several workers, {' and '.join(map(key_of, given))} would hit an app that another worker is using. "
            f"Give each its own copy: write {{port}} or {{worker}} in {' and '.join(map(key_of, shared))}."
        )


def _has_placeholder(value: object) -> bool:
    return bool(_PLACEHOLDER.search(str(value)))


def _changed(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, tuple):
        return tuple(_changed(item, change) for item in value)
    return Path(change(str(value))) if isinstance(value, Path) else change(value)
