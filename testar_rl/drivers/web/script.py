"""The script that runs in every frame, and calls into it."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from playwright.sync_api import Frame

from testar_rl.config.schema import Settings
from testar_rl.drivers.web.scope import Scope

ENTRY = "__testarRl"
MARKER = "testar-rl:"
"""Starts the console messages by which the script speaks unasked."""

_FILES = "base clock jobs settle errors fences listeners hover names abilities reach groups tags walk read operate"


@cache
def _source() -> str:
    folder = files(__package__) / "page"
    return "\n".join((folder / f"{name}.js").read_text(encoding="utf-8") for name in _FILES.split())


def page_script(settings: Settings, scope: Scope, *, service_workers: bool) -> str:
    config = {
        "entry": ENTRY,
        "marker": MARKER,
        "origin": scope.origin,
        "appUrls": scope.app_urls,
        "hurry": settings.hurry_timers,
        "serviceWorkers": service_workers,
        "wholeTree": settings.whole_tree,
        "tags": settings.wanted_tags,
        "clickableClasses": settings.clickable_classes,
        "typeableClasses": settings.typeable_classes,
        "ignoredTags": [tag.lower() for tag in settings.web_ignored_tags],
        "ignoredAttributes": [name.lower() for name in settings.web_ignored_attributes],
    }
    return f"if (!window.{ENTRY}) ((config) => {{\n{_source()}\n}})({json.dumps(config)});"


def expression(name: str, arguments: dict[str, Any]) -> str:
    """Gives JSON, as one string crosses to Python far faster than a tree of values."""
    return f'window.{ENTRY}?.call("{name}", {json.dumps(arguments)}) ?? "null"'


def ask(frame: Frame, name: str, **arguments: Any) -> Any:
    """None if the script does not run there, as on the browser's own pages."""
    return json.loads(frame.evaluate(expression(name, arguments)))
