from pathlib import Path
from typing import Annotated

import typer


def export(
    source: Annotated[Path, typer.Argument(metavar="RUN_DIR_OR_MODEL", help="A run's folder or a model file.")],
    to: Annotated[Path, typer.Option(metavar="FILE", help="The file to write.")],
    format_name: Annotated[
        str | None, typer.Option("--format", metavar="graphml|gexf|dot|json|html", help="Left out: FILE's extension.")
    ] = None,
) -> None:
    """Write the state graph for another tool, or as a web page."""
    from testar_rl.reports.export import export as write_graph

    write_graph(source, to, format_name)
