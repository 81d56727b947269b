import sys
from typing import Annotated

import typer

from testar_rl.cli import options
from testar_rl.core.errors import SetupError


def check(
    settings: options.SettingsFile = None,
    overrides: options.Overrides = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print every key and its value as JSON.")] = False,
) -> None:
    """Check a settings file and show the settings that a run would use. Starts nothing."""
    import json

    from testar_rl.config.effective import effective, listing
    from testar_rl.engine import setup
    from testar_rl.reports.terminal import Screen
    from testar_rl.reports.wording import printable

    if not settings and not overrides:
        raise SetupError("Name the file to check: --settings FILE.")
    loaded = setup.load(settings, overrides or ())
    if as_json:
        print(json.dumps(effective(loaded), indent=2))
        for notice in loaded.notices:
            print(printable(notice), file=sys.stderr)
        return
    screen = Screen()
    for heading, given in (("# Left out, so these apply", False), ("# Given", True)):
        screen.say(heading, "bold")
        screen.say("".join(f"{line}\n" for line in listing(loaded, given)), "" if given else "dim")
    options.use(loaded)
    screen.say("The settings are valid." + ("" if loaded.sut_connector_value else " They name no app."), "bold green")
