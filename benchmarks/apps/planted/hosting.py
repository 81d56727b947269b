"""What the planted apps share: data that can be reset, visitors, and the count of faults."""

import re
import secrets
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from flask import Blueprint, Flask, g, session
from werkzeug.exceptions import InternalServerError

from benchmarks.apps import Copy
from benchmarks.apps.channel import open_channel
from benchmarks.apps.planted import RESET_FILE, UNPLANNED, planted_faults

_REPORT_ERRORS = """
addEventListener("error", (event) => $report(event.error?.stack ?? event.message));
addEventListener("unhandledrejection", (event) => $report(event.reason?.stack ?? String(event.reason)));
"""
_FRAME = re.compile(r"^ +at (?:async )?(?:\w+\.)?(\w+) [(\[]", re.MULTILINE)
_ERROR_PAGE = '<!doctype html><title>Server error</title><h1>Something went wrong</h1><a href="/">Start page</a>'


def host(name: str, copy: Copy, *parts: Blueprint, seed: Callable[[], dict[str, Any]] = dict) -> Flask:
    """Views find the records in `g.data`, one browser's own data in `g.visitor`, and the mode in `g.fixed`.

    An app without a start page of its own is a single-page app, served from static/index.html.
    """
    app = Flask(f"{__package__}.{name}")
    app.secret_key = secrets.token_hex()
    faults = planted_faults(name)
    data = seed()

    def count(functions: Iterable[str], message: str) -> None:
        """Only an error that went uncaught counts, as the fault of the innermost planted function on its stack."""
        copy.log.add([next((function for function in functions if function in faults), UNPLANNED + message)])

    @app.before_request
    def load() -> None:
        nonlocal data
        if (reset := copy.folder / RESET_FILE).exists():
            data = seed()
            reset.unlink(missing_ok=True)
        g.data, g.fixed = data, copy.fixed
        g.visitor = data.setdefault("visitors", {}).setdefault(session.setdefault("id", secrets.token_hex(8)), {})

    @app.errorhandler(InternalServerError)
    def failed(error: InternalServerError) -> tuple[str, int]:
        cause = error.original_exception or error
        count(reversed([frame.name for frame in traceback.extract_tb(cause.__traceback__)]), repr(cause))
        return _ERROR_PAGE, 500

    for part in parts:
        app.register_blueprint(part)
    if not app.url_map.bind("").test("/"):
        channel = open_channel(lambda stack: count(re.findall(_FRAME, stack), stack))
        script = f"<head><script>const FIXED = {str(copy.fixed).lower()};{channel}{_REPORT_ERRORS}</script>"
        page = Path(app.root_path, "static/index.html").read_text().replace("<head>", script, 1)
        app.add_url_rule("/", "index", lambda: page)
    return app
