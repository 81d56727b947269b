"""Any text as a piece of Python source in which it is only text."""

import re

from testar_rl.reports.terminal import one_line
from testar_rl.reports.wording import printable


class NeedsReplay(Exception):
    """A plain script cannot do it. The message completes "It needs testar-rl for ..."."""


def literal(text: str) -> str:
    if len(text) > 40 and (repeated := re.fullmatch(r"(.{1,10}?)\1+", text, re.DOTALL)):
        return f"{literal(repeated[1])} * {len(text) // len(repeated[1])}"
    return repr(text) if '"' in text or "'" in text else f'"{repr(text)[1:-1]}"'


def pattern_literal(pattern: str) -> str:
    """A raw string where one can hold it."""
    return f'r"{pattern}"' if pattern.isprintable() and '"' not in pattern else literal(pattern)


def comment(text: object) -> str:
    return f"# {printable(one_line(str(text), 110))}"
