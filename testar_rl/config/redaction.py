"""Finds secrets in a text, also as a URL, HTML or JSON would write them."""

import html
import json
import re
from collections.abc import Mapping
from functools import lru_cache

_SHORT = 4
"""A secret of fewer characters counts only as a word by itself, or it would be found everywhere."""


def redact(text: str, secrets: Mapping[str, str]) -> str:
    """`secrets` maps each secret to its placeholder."""
    if not secrets:
        return text
    pattern, placeholders = _finder(tuple(secrets.items()))
    return pattern.sub(lambda match: placeholders[match.lastindex - 1] if match.lastindex else match[0], text)


@lru_cache(maxsize=8)
def _finder(secrets: tuple[tuple[str, str], ...]) -> tuple[re.Pattern[str], list[str]]:
    longest_first = sorted((pair for pair in secrets if pair[0]), key=lambda pair: -len(pair[0]))
    already_hidden = [re.escape(placeholder) for _, placeholder in secrets]
    groups = [f"({_spellings(secret)})" for secret, _ in longest_first]
    return re.compile("|".join(already_hidden + groups)), [placeholder for _, placeholder in longest_first]


def _spellings(secret: str) -> str:
    pattern = "".join(map(_character, secret))
    return rf"(?<!\w){pattern}(?!\w)" if len(secret) < _SHORT else pattern


def _character(character: str) -> str:
    if character.isascii() and character.isalnum():
        return character
    encoded = "".join(f"%{byte:02X}" for byte in character.encode(errors="replace"))
    forms = (encoded, encoded.lower(), html.escape(character), json.dumps(character)[1:-1], character)
    longest_first = sorted({*forms, character.replace(" ", "+")}, key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, longest_first))})"
