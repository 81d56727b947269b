"""`${NAME}` in a value stands for an environment variable; `$${NAME}` stands for the text `${NAME}`."""

import os
import re

_VARIABLE = re.compile(r"(\$?)\$\{([A-Za-z_]\w*)\}")


def names_in(value: str) -> list[str]:
    return [name for escaped, name in _VARIABLE.findall(value) if not escaped]


def without_variables(value: str) -> str:
    return _VARIABLE.sub(lambda match: match[0] if match[1] else "", value)


def expand(value: str) -> str:
    """Raises ValueError if a variable is not set."""
    if missing := [name for name in names_in(value) if name not in os.environ]:
        raise ValueError(f"Set the environment variable {' and '.join(dict.fromkeys(missing))}.")
    return _VARIABLE.sub(lambda match: match[0][1:] if match[1] else os.environ[match[2]], value)


def placeholders(value: str) -> dict[str, str]:
    """What each variable in the value holds, with the text that stands for it."""
    return {os.environ[name]: f"${{{name}}}" for name in names_in(value) if os.environ.get(name)}
