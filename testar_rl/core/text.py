"""Texts with their incidental parts masked, so that two sightings of one thing compare equal."""

import re
from functools import lru_cache
from hashlib import blake2b
from urllib.parse import parse_qsl

_TOKEN = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|0x[0-9a-f]+|\b(?=[a-z_]*\d)(?:[0-9a-f]{6,}|\w{16,})\b"
_NUMBER = r"(?:(?<!\w)-)?\d+(?:[.,:/-]\d+)*(?:e[+-]?\d+)?"
_INCIDENTAL = re.compile(f"{_TOKEN}|{_NUMBER}", re.IGNORECASE)
GENERATED = re.compile(r"test\d{3}", re.IGNORECASE)
"""Every free text that we make up holds this mark, so it is known again wherever the app shows it."""
ROUTING_FRAGMENT = re.compile("#[/!]")
"""Starts a fragment that names a page, as `#/cart` does, and not a spot in one."""
_LOCATION = re.compile(r"([^?#]*)(?:\?([^#]*))?(?:#(.*))?", re.DOTALL)


@lru_cache(maxsize=16384)
def mask(text: str) -> str:
    """Replaces numbers, dates, times and generated tokens with `#`."""
    return _INCIDENTAL.sub("#", text)


@lru_cache(maxsize=16384)
def route(location: str) -> str:
    """A location without its record ids, query values and anchor. A fragment that routes, as `#/cart` does, stays."""
    path, query, fragment = split_location(location)
    keys = "&".join(sorted({mask(key) for key, _ in parse_qsl(query, keep_blank_values=True)}))
    inner = f"#{route(fragment)}" if fragment.startswith(("/", "!")) else ""
    return mask(path) + (f"?{keys}" if keys else "") + inner


@lru_cache(maxsize=16384)
def own_part(href: str, location: str) -> str:
    """A link without the query parameters that it only carries along from the location that it is seen at."""
    path, query, fragment = split_location(href)
    carried = split_location(location)[1].split("&")
    own = "&".join(parameter for parameter in query.split("&") if parameter not in carried)
    return path + (own and f"?{own}") + (fragment and f"#{fragment}")


def split_location(location: str) -> tuple[str, str, str]:
    """Path, query and fragment. Unlike `urlsplit` it takes any text that an app may put in a link."""
    match = _LOCATION.fullmatch(location)
    assert match
    path, query, fragment = match.groups("")
    return path, query, fragment


def digest(*parts: str, size: int = 6) -> str:
    """A short id of `size` bytes in hex, the same on every machine."""
    return blake2b("\0".join(parts).encode(errors="replace"), digest_size=size).hexdigest()


def shorten(text: str, limit: int = 60) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"
