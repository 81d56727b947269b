"""A regression test for each fault: a Playwright script where that can say it all, or else a call of `replay`."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from testar_rl.engine.recording import Recording
from testar_rl.reports.regression.source import NeedsReplay, comment, literal
from testar_rl.reports.regression.web import is_web, plain_test
from testar_rl.reports.summary import FaultSummary
from testar_rl.reports.wording import kind_in_words

_TEMPLATES = Environment(
    loader=PackageLoader(__name__),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters |= {"literal": literal, "comment": comment}


def regression_test(fault: FaultSummary, recording: Recording) -> str:
    shared = {"fault": fault, "kind": kind_in_words(fault.kind), "steps": recording.steps}
    try:
        return _TEMPLATES.get_template("playwright.py.jinja").render(shared | plain_test(fault, recording))
    except NeedsReplay as reason:
        return _TEMPLATES.get_template("replay.py.jinja").render(shared, reason=str(reason), is_web=is_web(recording))
