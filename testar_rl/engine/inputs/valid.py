"""A value that a field is likely to accept, going by its type, its limits and what its label and hints say."""

import re
from contextlib import suppress
from datetime import date, timedelta
from math import isfinite
from random import Random

from rstr.xeger import Xeger

from testar_rl.core.widgets import Constraints, Widget

_MEANINGS = {
    "email": r"e-?mail",
    "url": r"\burl\b|website|homepage",
    "tel": r"phone|mobile|\btel\b",
    "postcode": r"\bzip|post(al)?.?code",
    "card": r"card.?(number|no)|cc.number|credit.?card",
    "cvc": r"\bcv[cv]|cc.csc|security code",
    "expiry": r"mm ?/ ?yy|cc.exp",
    "json": r"\bjson\b",
    "iban": r"\biban\b",
    "date": r"\bdate\b|yyyy-mm-dd|birth|\bdue\b|deadline|\btoday\b",
    "time": r"\btime\b|hh:mm",
    "year": r"\byear\b",
    "age": r"\bage\b",
    "number": r"\b(qty|quantity|amount|price|cost|count|number|numeric|decimal|total|size|width|height|weight|rate|"
    r"salary|stock|limit|percent|hours|days|months|years|minutes|budget|balance)\b|%",
    "full name": r"full.?name|your name|holder",
    "color": r"\bcolou?r\b",
}
_SHAPES = {"number": r"-?\d{1,3}|\d+\.\d\d", "time": r"\d\d:\d\d(:\d\d)?", "date": r"\d{4}-\d\d-\d\d"}
"""Of the value that a field holds already."""
_MARKUP = (
    "is **bold**, [[linked]] and `code`.\n\n# A\n\n== B ==\n\n * one\n 1. two\n\n|| a || b ||\n\n> https://example.com/"
)
"""For long texts, which many apps read as some kind of wiki markup."""
_NUMBER = r"(-?\d+(?:\.\d+)?)"
_EXAMPLE = re.compile(r"(?:e\.g\.|example|such as|like|format)[:,]?\s+[\"'“(]?([^\s\"'”),]*[\d@][^\s\"'”),]*)", re.I)
_USUAL_RANGES = ((1, 9), (1, 9), (1, 9), (10, 40), (10, 40), (100, 500))
TEMPORAL = ("date", "datetime-local", "month", "week")
NUMERIC = ("number", "range", "age", "year")


def limits_of(widget: Widget) -> Constraints:
    return widget.constraints or Constraints()


def meaning(widget: Widget) -> str:
    """The input type, or for plain text the type that its label suggests."""
    limits = limits_of(widget)
    key = re.findall(r"[^\W_]+", widget.key)[-2 if widget.name else 0 :]  # its first words often name the whole form
    words = " ".join([widget.name.replace("_", " "), *key]).lower()
    if limits.type == "number":
        return next((name for name in ("age", "year") if re.search(_MEANINGS[name], words)), "number")
    if limits.type == "textarea":
        asks_for_json = re.search(_MEANINGS["json"], f"{words} {limits.hint}".lower())
        return "json" if asks_for_json or re.match(r'[\[ ]*\{ ?"', widget.value) else "textarea"
    if limits.type != "text":
        return limits.type
    if shape := next((name for name, pattern in _SHAPES.items() if re.fullmatch(pattern, widget.value)), None):
        return shape
    complaint = re.search(r"\b(?:a|an|not|in) ?valid [\w -]+", limits.hint.lower())
    for text in (complaint[0] if complaint else "", words, limits.hint.lower()):
        if name := next((name for name, pattern in _MEANINGS.items() if re.search(pattern, text)), None):
            return name
    return "text"


def number_range(widget: Widget) -> tuple[float | None, float | None]:
    limits = limits_of(widget)
    told = f"{widget.name} {limits.hint}"
    span = re.search(rf"(?<![\w.-]){_NUMBER} ?(?:and|to|-|\u2013) ?{_NUMBER}", told)
    low = span[1] if span else _after(r"at least|min(?:imum)?\.?", told)
    high = span[2] if span else _after(r"at most|max(?:imum)?\.?|up to|no more than", told)
    return _number(limits.min or low), _number(limits.max or high)


def mark(rng: Random) -> str:
    """A fresh word that `GENERATED` matches."""
    return f"test{rng.randrange(100, 1000)}"


def valid_value(widget: Widget, rng: Random, position: int = 0, kind: str = "") -> str:
    """A later `position` in a form gives a later date, so that an end comes after its start."""
    limits, kind = limits_of(widget), kind or meaning(widget)
    told = f"{widget.name} {limits.hint}"
    if limits.options and rng.random() < 0.7:
        return rng.choice(limits.options)
    if kind in NUMERIC:
        value = _valid_number(widget, kind, rng)
    elif kind in TEMPORAL:
        value = _valid_date(widget, kind, rng, position)
    elif (digits := re.search(r"(\d\d?)[ -]digit", told)) and kind != "card":
        value = str(rng.randrange(10 ** max(int(digits[1]) - 1, 0), 10 ** max(int(digits[1]), 1)))
    elif (example := _EXAMPLE.search(told)) and kind != "email":
        value = example[1].rstrip(".")
    else:
        value = _valid_text(kind, rng, position)
        shortest = max(limits.min_length, int(_number(_after("at least", told, r" char")) or 0))
        value = value.ljust(min(shortest, 5000), "x")[: limits.max_length]
    with suppress(re.error, KeyError, IndexError, OverflowError):  # the pattern is JavaScript's, which Python may lack
        if limits.pattern and not re.fullmatch(limits.pattern, value):
            return Xeger(rng).xeger(limits.pattern)
    return value


def _valid_text(kind: str, rng: Random, position: int) -> str:
    word = mark(rng)
    texts = {
        "email": f"{word}@example.com",
        "url": f"https://example.com/{word}",
        "tel": f"20255501{rng.randrange(10, 100)}",
        "postcode": str(rng.randrange(10000, 100000)),
        "card": "4242424242424242",
        "cvc": str(rng.randrange(100, 1000)),
        "expiry": f"12/{(date.today().year + 2) % 100}",
        "json": f'{{"{word}": [1, "a", true, null], "b": {{"c": 2.5}}}}',
        "iban": "GB82WEST12345698765432",
        "time": f"{min(9 + position, 23):02}:{rng.choice(('00', '30'))}",
        "color": f"#{rng.randrange(1 << 24):06x}",
        "password": f"Aa-{word}-zQ!",
        "full name": f"{word.title()} Example",
        "textarea": f"{word} {_MARKUP}",
    }
    return texts.get(kind, word)


def _valid_number(widget: Widget, kind: str, rng: Random) -> str:
    low, high = number_range(widget)
    usual = {"age": (21, 60), "year": (2000, 2024)}.get(kind) or rng.choice(_USUAL_RANGES)
    low = usual[0] if low is None and (high is None or high >= usual[0]) else high if low is None else low
    assert low is not None
    step = _number(limits_of(widget).step) or 1
    most_steps = int((high - low) / step) if high is not None else int((usual[1] - usual[0]) / step)
    if high is not None and rng.random() < 0.5:
        most_steps = min(most_steps, int(9 / step))
    return plain_number(low + step * rng.randint(int(low == 0 and most_steps > 0), max(most_steps, 0)))


def _valid_date(widget: Widget, kind: str, rng: Random, position: int) -> str:
    limits = limits_of(widget)
    born = re.search(r"birth|born|\bdob\b", f"{widget.name} {widget.key}", re.IGNORECASE)
    first = date(1990, 1, 1) if born else date.today() + timedelta(rng.choice((7, 7, 7, -60)) if not position else 14)
    value = date_text(first + timedelta(4 * position + rng.randrange(4)), kind)
    return min(max(value, limits.min), limits.max or value) if limits.min <= value else limits.min


def date_text(day: date, kind: str) -> str:
    week = day.isocalendar()
    forms = {"month": day.isoformat()[:7], "week": f"{week.year:04}-W{week.week:02}", "datetime-local": f"{day}T10:00"}
    return forms.get(kind, day.isoformat())


def plain_number(number: float) -> str:
    return f"{number:.6f}".rstrip("0").rstrip(".")


def _after(words: str, text: str, unit: str = "") -> str:
    match = re.search(rf"\b(?:{words}):? {_NUMBER}{unit}", text, re.IGNORECASE)
    return match[1] if match else ""


def _number(text: str) -> float | None:
    with suppress(ValueError):
        return float(text) if isfinite(float(text)) else None
    return None
