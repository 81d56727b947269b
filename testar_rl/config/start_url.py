"""Finds the URL in a web app's SUTConnectorValue."""

import re
from pathlib import Path

_TOKEN = re.compile(r'"([^"]*)"|(\S+)')
_URL = re.compile(r"(https?|file)://", re.IGNORECASE)


def tokens(value: str) -> list[str]:
    """TESTAR's syntax: words and double-quoted texts, in any order."""
    return [quoted or word for quoted, word in _TOKEN.findall(value)]


def is_page(token: str) -> bool:
    return bool(_URL.match(token)) or token.lower().endswith((".html", ".htm"))


def find_url(value: str, folder: Path) -> str:
    """The last URL or HTML file among the tokens, as a URL. Empty if there is none."""
    pages = [token for token in tokens(value) if is_page(token)]
    if not pages:
        return ""
    return pages[-1] if _URL.match(pages[-1]) else (folder / pages[-1]).resolve().as_uri()


def passwords_in(value: str) -> list[str]:
    """Those written as `http://user:password@host/`."""
    return re.findall(r"://[^/\s:@]*:([^/\s]+)@", value)


def names_web_app(value: str) -> bool:
    """Whether it holds a URL and is not a command, as `viewer http://host/` is."""
    words = tokens(value)
    browser_first = bool(words) and words[0].lower().endswith((".exe", "driver"))
    return any(map(is_page, words if browser_first else words[:1]))
