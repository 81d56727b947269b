"""The settings that a run would use, without their secrets."""

from collections.abc import Iterator
from typing import Any

from testar_rl.config.describe import as_json, as_text
from testar_rl.config.keys import FIELDS
from testar_rl.config.schema import SECTIONS, Settings, is_secret, key_of


def effective(settings: Settings) -> dict[str, Any]:
    """Each key with its value as JSON, section by section. None leaves the choice to the run."""
    fields = [field for section in SECTIONS for field in section.model_fields]
    values = {field: getattr(settings, field) for field in fields} | {"max_time": settings.time_limit}
    return {key_of(field): _hidden(field, as_json(value), settings) for field, value in values.items()}


def listing(settings: Settings, given: bool) -> Iterator[str]:
    """`Key = Value` for the keys that were given, or for those of the others that have a value."""
    for key, value in effective(settings).items():
        field = FIELDS[key]
        text = as_text(value, "," if field == "abstract_state_attributes" else ";")
        if given == (field in settings.model_fields_set) and (given or (text and settings.applies(field))):
            yield f"{key} = {text}".rstrip()


def _hidden(field: str, value: Any, settings: Settings) -> Any:
    if isinstance(value, list):
        return [_hidden(field, item, settings) for item in value]
    if not isinstance(value, str) or not value:
        return value
    return settings.secrets.get(value, "(secret)") if is_secret(field) else settings.redact(value)
