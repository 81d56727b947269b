import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from testar_rl.cli import options
from testar_rl.core.errors import ExitCode, SetupError

if TYPE_CHECKING:
    from testar_rl.config.schema import Settings


def run(
    url: options.Url = None,
    command: options.Command = None,
    settings: options.SettingsFile = None,
    overrides: options.Overrides = None,
    max_time: Annotated[str | None, typer.Option(metavar="SECONDS", help="How long to explore. [default: 60]")] = None,
    seed: Annotated[str | None, typer.Option(metavar="N", help="Repeat the choices of an earlier run.")] = None,
    output: Annotated[Path | None, typer.Option(metavar="DIR", help="A new or empty folder for the results.")] = None,
    model: Annotated[Path | None, typer.Option(metavar="FILE", help="A model to go on learning from.")] = None,
    workers: Annotated[str | None, typer.Option(metavar="N", help="How many explore at once. [default: 1]")] = None,
    headed: options.Headed = False,
    yes: Annotated[bool, typer.Option("--yes", help="Agree to change data on another machine.")] = False,
) -> None:
    """Explore an app and report its faults."""
    from testar_rl.engine import setup
    from testar_rl.engine.consent import host_needing_consent

    flags = options.overrides_from(
        overrides, url, command, MaxTime=max_time, Seed=seed, ModelFile=model, Workers=workers, Headed=headed
    )
    loaded = options.use(setup.load(settings, flags))
    if not yes and (host := host_needing_consent(loaded)):
        _ask_consent(host)
    raise typer.Exit(run_and_report(loaded, output))


def run_and_report(settings: "Settings", folder: Path | None) -> ExitCode:
    from testar_rl.engine.run import Run, explaining_full_disk
    from testar_rl.reports.folder import write_reports
    from testar_rl.reports.summary import SummaryWriter
    from testar_rl.reports.terminal import TerminalReport
    from testar_rl.reports.wording import printable

    writer = SummaryWriter(settings.model_file)
    run = Run(settings, folder, [writer, TerminalReport()])
    with explaining_full_disk(run.folder):
        try:
            code = run.perform()
        finally:
            if writer.folder:
                write_reports(writer.folder)
    if writer.summary.error:
        print(printable(f"Error: {writer.summary.error}"), file=sys.stderr)
    return code


def _ask_consent(host: str) -> None:
    warning = f"{host} is not on this machine. The run will submit forms there, and change or delete data."
    if not sys.stdin or not sys.stdin.isatty():
        raise SetupError(f"{warning} Add --yes to agree, or name it in a settings file.")
    if not typer.confirm(f"{warning} Go on?"):
        raise SetupError("Nothing was tested.")
