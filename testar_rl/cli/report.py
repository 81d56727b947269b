from pathlib import Path
from typing import Annotated

import typer


def report(folder: Annotated[Path, typer.Argument(metavar="RUN_DIR", help="A run's folder.")]) -> None:
    """Write a run's reports and regression tests again, also after the run was killed."""
    from testar_rl.reports.folder import write_reports
    from testar_rl.reports.terminal import Screen
    from testar_rl.reports.wording import short_path

    write_reports(folder)
    Screen().say(f"Report: {short_path(folder / 'report.html')}")
