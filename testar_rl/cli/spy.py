from pathlib import Path
from typing import Annotated

import typer

from testar_rl.cli import options
from testar_rl.core.errors import SetupError

_DEFAULT_PICTURE = Path("spy.png")


def spy(
    url: options.Url = None,
    command: options.Command = None,
    settings: options.SettingsFile = None,
    overrides: options.Overrides = None,
    to: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The annotated screenshot. [default: a new spy.png]")
    ] = None,
    wait: Annotated[
        float, typer.Option(min=0, max=3600, metavar="SECONDS", help="Time to open the screen that you want to see.")
    ] = 0,
    everything: Annotated[bool, typer.Option("--all", help="List the widgets that are no controls, too.")] = False,
    headed: options.Headed = False,
) -> None:
    """Show the widgets that the tool sees, their actions, and why some get none. Operates nothing."""
    from testar_rl.engine import setup
    from testar_rl.engine.session import Session
    from testar_rl.engine.spy import spy_on
    from testar_rl.engine.user_code import blaming_user_code
    from testar_rl.reports.spy import save_picture, say_findings, unused_name

    if to and (to.suffix.lower() != ".png" or not to.parent.is_dir()):
        raise SetupError(f"--to must name a .png file in a folder that exists, not {to}.")
    loaded = options.use(setup.load(settings, options.overrides_from(overrides, url, command, Headed=headed)))
    with blaming_user_code(), Session(loaded) as session:
        view = spy_on(session, wait, everything)
    say_findings(view, save_picture(view, to or unused_name(_DEFAULT_PICTURE)))
