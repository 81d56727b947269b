"""The model in other tools' formats. Each is written piece by piece, so that a large model is not held twice."""

from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path

from testar_rl.core.errors import SetupError
from testar_rl.core.registry import Registry
from testar_rl.model.store import ModelReader
from testar_rl.reports.output import write_output
from testar_rl.reports.results import model_path

FORMATS: Registry[Callable[[ModelReader], Iterable[str]]] = Registry(
    "export format",
    graphml="testar_rl.reports.export.graphml:graphml",
    gexf="testar_rl.reports.export.gexf:gexf",
    dot="testar_rl.reports.export.dot:dot",
    json="testar_rl.reports.export.node_link:node_link",
    html="testar_rl.reports.html.pages:graph_page",
)


def export(run_or_model: Path, to: Path, format_name: str | None = None) -> None:
    """Without a format, the file's extension names it."""
    if not format_name and to.suffix[1:] not in FORMATS:
        raise SetupError(f"Say which format {to} is to have: --format {'|'.join(FORMATS.paths)}.")
    render = FORMATS.load(format_name or to.suffix[1:])
    with closing(ModelReader(model_path(run_or_model))) as reader:
        write_output(to, render(reader))
