from pathlib import Path
from typing import Annotated

import typer

from testar_rl.cli import options
from testar_rl.core.errors import SetupError


def init(
    url: options.Url = None,
    command: options.Command = None,
    to: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write them in.")] = Path(),
) -> None:
    """Write a short test.settings and protocol.py for an app."""
    import shlex

    from testar_rl.config.starter import write_starter
    from testar_rl.reports.terminal import Screen

    if not url and not command:
        raise SetupError("Name the app: testar-rl init http://localhost:8000/, or testar-rl init --command CMD.")
    settings, protocol = write_starter(to, options.overrides_from((), url, command))
    Screen().say(f"Wrote {settings} and {protocol}. Next:")
    Screen().say(f"  testar-rl run --settings {shlex.quote(str(settings))}", "cyan")
