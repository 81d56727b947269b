"""The options that commands share, and the settings that they amount to."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from testar_rl.core.errors import SetupError

if TYPE_CHECKING:
    from testar_rl.config.schema import Settings

Url = Annotated[str | None, typer.Argument(metavar="[URL]", help="The web app to test.", show_default=False)]
Command = Annotated[str | None, typer.Option("--command", metavar="CMD", help="The desktop app to start and test.")]
SettingsFile = Annotated[Path | None, typer.Option("--settings", metavar="FILE", help="A test.settings file.")]
Overrides = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="A setting; wins over the file.")
]
Headed = Annotated[bool, typer.Option("--headed", help="Show the app while it is being operated.")]

loaded: list["Settings"] = []
"""The settings in use, whose secrets must not show in an error either."""


def overrides_from(
    given: Sequence[str] | None, url: str | None = None, command: str | None = None, **flags: object
) -> list[str]:
    """Flags are shorthands for settings, and are passed here by key."""
    if url and command:
        raise SetupError("Give a URL or --command, not both.")
    if url or command:
        flags |= {"SUTConnector": "WEB_DRIVER" if url else "COMMAND_LINE", "SUTConnectorValue": url or command}
    return [
        *(given or ()),
        *(f"{key}={value}" for key, value in flags.items() if value is not None and value is not False),
    ]


def use(settings: "Settings") -> "Settings":
    """Prints what the user should know of the settings."""
    from testar_rl.reports.terminal import Screen

    loaded.append(settings)
    for notice in settings.notices:
        Screen().say(notice, "yellow")
    return settings
