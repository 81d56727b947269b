"""Gymnasium environments."""

import json
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from testar_rl.config.fields import Count, Section


def _keywords(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    keywords = {}
    for item in filter(str.strip, value.split(";")):
        name, equals, text = (part.strip() for part in item.partition("="))
        if not equals or not name.isidentifier():
            raise ValueError("Must be name=value pairs, separated by semicolons.")
        try:
            keywords[name] = json.loads(text.lower() if text.lower() in ("true", "false") else text)
        except ValueError:
            keywords[name] = text
    return keywords


class GameSettings(Section):
    """Games"""

    game_arguments: Annotated[dict[str, Any], BeforeValidator(_keywords)] = Field(default_factory=dict)
    """`name=value;name=value...` for `gymnasium.make`. A value is read as JSON, or else as text."""
    game_seed: Annotated[int, Field(ge=0, lt=2**32)] | None = None
    """Starts every episode from this seed, which fixes a generated level. Left out: a new one for each episode."""
    observation_bins: Count = 8
    """Into how many ranges each real number of an observation is sorted, to tell states apart."""
