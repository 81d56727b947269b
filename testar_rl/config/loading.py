"""Turns a recording's settings, a file and overrides into `Settings`, or reports all of their problems at once."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from testar_rl.config import variables
from testar_rl.config.describe import allowed, holds
from testar_rl.config.entries import Entry, read_file, read_override
from testar_rl.config.keys import FIELDS, is_key, spelling, suggestion
from testar_rl.config.notices import notices_on
from testar_rl.config.portable import Portable
from testar_rl.config.rules import RULES
from testar_rl.config.schema import Settings, is_secret
from testar_rl.core.errors import SetupError

Check = tuple[str, Callable[[Settings], object]]
"""A field, and a function that raises SetupError if what was given for it will not do."""

_MOST_PROBLEMS = 50
_CLASS_FIELDS = ("protocol_class", "policy", "reward_function", "q_function")


def load_settings(
    file: Path | None = None,
    overrides: Sequence[str] = (),
    recorded: Mapping[str, Any] | None = None,
    checks: Iterable[Check] = (),
    unheeded: Callable[[Settings], Iterable[str]] = lambda settings: (),
) -> Settings:
    """Overrides (`Key=Value`) win over the file, and the file over what was recorded.

    `unheeded` names the fields that a higher layer will not use, for the notices.
    """
    before = Portable.read(recorded or {})
    in_file = list(read_file(file)) if file else []
    entries = [*before.entries(), *in_file, *map(read_override, overrides)]
    latest = {spelling(entry.key): entry for entry in entries}
    given = {key: entry for key, entry in latest.items() if key in FIELDS}
    origin = {"file": file.absolute(), "base_dir": file.absolute().parent} if file else {}

    settings, wrong = _validate(given, {"file": before.file, "base_dir": before.base, **origin})
    for field, check in (*RULES, *checks):
        if field in settings.model_fields_set and field not in wrong:
            try:
                check(settings)
            except SetupError as error:
                wrong[field] = str(error)

    problems = {entry: wrong.get(FIELDS.get(key, ""), entry.problem) for key, entry in latest.items()}
    if bad := [entry for entry in entries if not is_key(entry.key) or problems.get(entry)]:
        raise SetupError(_report(bad, problems, settings))
    settings.notices = () if recorded and not file else notices_on(latest, in_file, settings, unheeded(settings))
    settings.as_given = Portable.of(given, settings).model_dump(mode="json")
    return settings


def _validate(given: Mapping[str, Entry], origin: dict[str, Any]) -> tuple[Settings, dict[str, str]]:
    """The settings from the values that are good, and what is wrong with the other fields."""
    values: dict[str, str] = {}
    wrong: dict[str, str] = {}
    secrets: dict[str, str] = {}
    folders = {FIELDS[key]: entry.folder for key, entry in given.items()}
    for key, entry in given.items():
        field = FIELDS[key]
        try:
            if entry.problem:
                raise ValueError(entry.problem)
            value = variables.expand(entry.value)
            if unfit := re.search(r"[\0\ud800-\udfff]", value):
                raise ValueError(f"It holds U+{ord(unfit[0]):04X}, which is not a character of text.")
        except ValueError as error:
            wrong[field] = str(error)
            continue
        if field in _CLASS_FIELDS and entry.folder != origin["base_dir"] and re.search(r"\.py(:\w+)?$", value):
            value = str(entry.folder / value)
        if any(holds(field, kind) for kind in (bool, int, float)):
            value = value.strip('"')
        if value or _may_be_empty(field):
            values[field] = value
        if holds(field, str) and not holds(field, re.Pattern):
            secrets |= variables.placeholders(entry.value)

    while True:
        good = {field: value for field, value in values.items() if field not in wrong}
        try:
            extras = {**origin, "secrets": secrets, "folders": folders}
            return Settings.model_validate(good | extras, context=folders), wrong
        except ValidationError as failure:
            for detail in failure.errors():
                field = str(detail["loc"][0]) if detail["loc"] else ""
                ours = detail["type"] == "value_error"
                message = str(detail["ctx"]["error"]) if ours else f"Must be {allowed(field)}."
                if field not in good:
                    raise SetupError(message) from None
                wrong[field] = message


def _may_be_empty(field: str) -> bool:
    """An empty text, list or pattern is a value; any other empty key counts as left out."""
    return isinstance(Settings.model_fields[field].default, str | tuple) or holds(field, re.Pattern)


def _report(bad: Sequence[Entry], problems: Mapping[Entry, str], settings: Settings) -> str:
    lines = [f"The settings have {len(bad)} problem{'s' * (len(bad) > 1)}:"]
    for entry in islice(bad, _MOST_PROBLEMS):
        field = FIELDS.get(spelling(entry.key))
        shown = f" = {entry.value[:200]}" if field and entry.value and not is_secret(field) else ""
        problem = problems[entry] if is_key(entry.key) else f"There is no such key.{suggestion(entry.key[:80])}"
        if re.search(r"\s#", shown):
            problem += " A comment needs a line of its own."
        lines += [f"  {entry.place}: {entry.key[:80]}{shown}", *(f"      {line}" for line in problem.splitlines())]
    if len(bad) > _MOST_PROBLEMS:
        lines.append(f"  and {len(bad) - _MOST_PROBLEMS} more")
    return settings.redact("\n".join(lines))
