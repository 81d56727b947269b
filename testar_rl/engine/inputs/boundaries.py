"""Values at and beyond the edge of what a field accepts, those most likely to matter first."""

import re
from contextlib import suppress
from datetime import date, timedelta
from mimetypes import guess_extension
from random import Random

from testar_rl.core.widgets import Widget
from testar_rl.engine.inputs.valid import (
    NUMERIC,
    TEMPORAL,
    date_text,
    limits_of,
    mark,
    meaning,
    number_range,
    plain_number,
)

_LONGEST_MATCHED = 20
"""An app's pattern may take exponential time to refuse a longer text."""


def boundary_values(widget: Widget, rng: Random) -> list[str]:
    limits, kind, word = limits_of(widget), meaning(widget), mark(rng)
    if kind in NUMERIC:
        low, high = number_range(widget)
        edges = [plain_number(edge) for edge in (high, low) if edge is not None]
        beyond = [plain_number(edge + by) for edge, by in ((high, 1), (low, -1)) if edge is not None]
        typed = ["abc", "1,5"] if limits.type == "text" else []
        values = (
            edges if kind == "range" else ["0", *edges, "-1", "", "99999999999", "2.5", *typed, "1", "100", *beyond]
        )
    elif kind in TEMPORAL:
        today = date.today()
        days = (today, date(2028, 2, 29), date(today.year, 12, 31), today - timedelta(400), date(9999, 12, 31))
        values = ["", *(date_text(day, kind) for day in days), *filter(None, (limits.min, limits.max))]
        values += ["2023-02-30", word] if limits.type == "text" else []
    elif kind == "time":
        values = ["", "00:00", "23:59"]
    elif kind == "color":
        values = ["#000000", "#ffffff"]
    elif kind == "email":
        values = [
            "",
            f"{word}.O'Neil+tag@mail.example.com",
            f"{word}{'x' * 250}@example.com",
            word,
            f"é{word}@example.com",
        ]
    elif kind == "json":
        values = [f"{{{word}: 'a', /* b */ c: [1,],}}", f'[{{"{word}": 2}}, {{"a": "é"}}]', "", "null", "{}", word]
    elif kind == "url":
        values = ["", word, f"https://example.com/{word}?a=%&b=é#'"]
    else:
        long = word.ljust(min(limits.max_length or 300, 5000), "x")
        values = [awkward_text(rng), "", long, f"{word} O'Neil", f"{word} Zoë", "  ", "0", "-1", "x"]
    return list(dict.fromkeys(value[: limits.max_length] for value in values))


def awkward_text(rng: Random) -> str:
    """Many kinds of troublesome character at once. Shrinking finds the word that matters."""
    return f'{mark(rng)} O\'Neil "a" <b>& Zoë 日本語 🙂 100% (a[*\\/,;:{{?#'


def is_declared_invalid(widget: Widget, value: str) -> bool:
    """Whether the field itself says that it will not take the value, so that the app will hardly get to see it."""
    limits = limits_of(widget)
    if not value:
        return limits.required
    if limits.type == "number":
        with suppress(ValueError):
            fraction = "." in value and limits.step in ("", "1")
            return fraction or not float(limits.min or "-inf") <= float(value) <= float(limits.max or "inf")
    with suppress(re.error):
        if limits.pattern and (len(value) > _LONGEST_MATCHED or not re.fullmatch(limits.pattern, value)):
            return True
    return limits.type in ("email", "url") and not re.search("[@:]", value)


def file_names(widget: Widget, rng: Random) -> list[str]:
    """Names of files for the driver to generate, an accepted one first."""
    wanted = limits_of(widget).accept.split(",")[0].strip().replace("image/*", ".png")
    suffix = wanted if wanted.startswith(".") and wanted[1:].isalnum() else guess_extension(wanted) or ".txt"
    return [f"{mark(rng)}{suffix}", f"{mark(rng)} é 'a'{suffix}", f"{mark(rng)}.png"]
