"""The snippets in the manual."""

import re
from pathlib import Path
from textwrap import dedent

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "benchmarks/README.md", *sorted((ROOT / "docs").glob("*.md"))]
_BLOCK = re.compile(r"^```(\w+)\n((?s:.*?))^```|(?<=\n\n)((?: {4}.*\n)+)", re.MULTILINE)


def blocks(page):
    """Each with its language. An indented one holds commands."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return [(language or "sh", fenced or dedent(indented)) for language, fenced, indented in _BLOCK.findall(text)]


def block(page, language):
    [text] = (text for its_language, text in blocks(page) if its_language == language)
    return text


def commands(page):
    """Those of its shell blocks and its workflow, each on one line and without its comment."""
    for language, text in blocks(page):
        text = re.sub(r"\\\n| +# .*|(?s:<<'END'.*?^END)", "", text, flags=re.MULTILINE)
        if language in ("sh", "yaml"):
            lines = text.splitlines() if language == "sh" else re.findall(r"run: (.*)", text)
            yield from (" ".join(line.split()) for line in lines)
