"""report.html, and the state graph as a page of its own."""

from collections.abc import Iterator
from contextlib import closing
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from testar_rl.core.errors import SetupError
from testar_rl.model.store import ModelReader
from testar_rl.reports import wording
from testar_rl.reports.html.charts import attached_charts, attached_figures, progress_charts
from testar_rl.reports.html.frames import strips
from testar_rl.reports.html.gaps import Gaps
from testar_rl.reports.html.graph import graph_data
from testar_rl.reports.results import Results, model_path


def report_page(results: Results) -> Iterator[str]:
    summary = results.summary
    parts = {"summary": summary, "trouble": results.trouble, "strips": strips(results.faults)}
    parts |= {"charts": progress_charts(summary), "graph": None, "figures": {}, "curves": [], "gaps": None}
    try:
        with closing(ModelReader(model_path(results.folder))) as reader:
            model = reader.load()
            parts["graph"] = graph_data(reader, model, summary.faults)
    except SetupError as error:  # the faults are worth a report without it
        return render("report.html", **parts, no_model=str(error))
    parts |= {"figures": attached_figures(model.attachments), "curves": list(attached_charts(model.attachments))}
    return render("report.html", **parts | {"gaps": Gaps.of(model)})


def graph_page(reader: ModelReader) -> Iterator[str]:
    model = reader.load()
    return render("graph.html", graph=graph_data(reader, model), transitions=model.transition_count)


def render(template: str, **values: Any) -> Iterator[str]:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: wording.printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.globals |= {"asset": _asset, "wording": wording, "counted": wording.counted}
    return environment.get_template(template).generate(values)


def _asset(path: str) -> Markup:
    return Markup(files(__package__).joinpath(path).read_text(encoding="utf-8"))
