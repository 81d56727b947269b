from pathlib import Path
from typing import Annotated

import typer


def diff(
    old: Annotated[Path, typer.Argument(help="The run's folder or model of the old version.")],
    new: Annotated[Path, typer.Argument(help="That of the new version.")],
    to: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The page with screenshots. Left out: diff.html in NEW.")
    ] = None,
) -> None:
    """Show the states, controls and transitions that differ between two versions of an app."""
    from testar_rl.reports.diff.show import show_difference

    show_difference(old, new, to or (new / "diff.html" if new.is_dir() else None))
