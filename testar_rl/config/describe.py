"""Says in words what a setting takes, and writes its value as a settings file would."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args, get_origin

from pydantic.fields import FieldInfo

from testar_rl.config.schema import Settings


def holds(field: str, kind: type) -> bool:
    """Whether a field's type is or contains `kind`."""
    return any(part is kind for part in _parts(Settings.model_fields[field]))


def allowed(field: str) -> str:
    """Such as "a number from 0 to 1"."""
    if holds(field, bool):
        return "true or false"
    if holds(field, re.Pattern):
        return "a regular expression"
    if holds(field, Path):
        return "a list of paths" if holds(field, tuple) else "a path"
    if holds(field, int) or holds(field, float):
        return ("a whole number" if holds(field, int) else "a number") + _range(field)
    return "a list" if holds(field, tuple) else "text"


def as_json(value: Any) -> Any:
    if isinstance(value, tuple):
        return [as_json(item) for item in value]
    if isinstance(value, re.Pattern):
        return value.pattern
    return str(value) if isinstance(value, Path) else value


def as_text(value: Any, separator: str = ";") -> str:
    value = as_json(value)
    if isinstance(value, list):
        return separator.join(map(as_text, value))
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return "" if value is None else str(value)


def _range(field: str) -> str:
    parts = list(_parts(Settings.model_fields[field]))
    bounds = {
        name: f"{getattr(part, name):,.10g}" for part in parts for name in ("ge", "gt", "le") if hasattr(part, name)
    }
    if "gt" in bounds:
        return f" above {bounds['gt']}" + (f", up to {bounds['le']}" if "le" in bounds else "")
    if "ge" in bounds:
        return f" from {bounds['ge']}" + (f" to {bounds['le']}" if "le" in bounds else " up")
    return ""


def _parts(annotation: Any) -> Iterator[Any]:
    """Every type and constraint inside an annotation."""
    if isinstance(annotation, FieldInfo):
        inner = [annotation.annotation, *annotation.metadata]
    else:
        yield get_origin(annotation) or annotation
        inner = list(get_args(annotation))
    for part in inner:
        yield from _parts(part)
