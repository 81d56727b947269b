from pathlib import Path
from typing import Annotated

import typer

from testar_rl.cli import options
from testar_rl.cli.run import run_and_report
from testar_rl.core.errors import ExitCode


def demo(
    max_time: Annotated[str, typer.Option(metavar="SECONDS", help="How long to explore.")] = "20",
    seed: Annotated[str | None, typer.Option(metavar="N", help="Repeat the choices of an earlier run.")] = None,
    output: Annotated[Path | None, typer.Option(metavar="DIR", help="A new or empty folder for the results.")] = None,
    overrides: options.Overrides = None,
    headed: options.Headed = False,
) -> None:
    """Explore a bundled shop that has planted faults, and show what was found."""
    import shutil
    import sys

    from testar_rl.demo.launch import launching
    from testar_rl.engine import setup
    from testar_rl.reports.terminal import Screen

    screen = Screen()
    screen.say("Fern & Fig is a small shop with planted faults. The explorer is told nothing but its address.\n")
    with launching(output or Path("output")) as shop:
        flags = options.overrides_from([*shop, *(overrides or ())], MaxTime=max_time, Seed=seed, Headed=headed)
        code = run_and_report(options.use(setup.load(None, flags)), output)
    if code == ExitCode.INTERRUPTED:
        raise typer.Exit(code)
    screen.say("\nOpen report.html in that folder, or run one of the replay commands, with --headed to watch.")
    screen.say("For an app of your own: testar-rl run http://localhost:8000/")
    if not shutil.which("testar-rl"):
        screen.say(f"testar-rl is not on your PATH: write it as {Path(sys.argv[0]).absolute()}", "yellow")
