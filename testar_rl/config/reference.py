"""Writes the settings reference from the schema: python -m testar_rl.config.reference docs/settings.md"""

import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

from testar_rl.config.attributes import DESKTOP_TAGS, WEB_TAGS
from testar_rl.config.describe import allowed, as_text
from testar_rl.config.entries import LINE_LIMIT, SIZE_LIMIT
from testar_rl.config.fields import Section
from testar_rl.config.keys import OLD_NAMES, WITHOUT_EFFECT
from testar_rl.config.schema import SECTIONS, is_secret, key_of

_PROPERTIES = (
    "TagsToFilter and TagsForSuspiciousOracle take these names. AbstractStateAttributes takes them with `Widget` put "
    "in, as far as TESTAR does: WidgetTitle for Title, WebWidgetId for WebId.",
    f"Web apps: {', '.join(WEB_TAGS)}.",
    f"Desktop apps: {', '.join(DESKTOP_TAGS)}.",
)


def page() -> str:
    renamed = " ".join(f"{old} is read as {new}." for old, new in OLD_NAMES.items())
    idle = f"These are accepted, and `run` and `check` name those that a file has: {', '.join(WITHOUT_EFFECT)}."
    syntax = Path(__file__).with_suffix(".md").read_text(encoding="utf-8")
    syntax = syntax.replace("SIZE_LIMIT", f"{SIZE_LIMIT:,}").replace("LINE_LIMIT", f"{LINE_LIMIT:,}")
    parts = [syntax.strip(), *("\n".join(_table(section)) for section in SECTIONS)]
    parts += ["## Widget properties", *(textwrap.fill(text, 120) for text in _PROPERTIES)]
    return "\n\n".join([*parts, "## Old names", renamed, "## Keys with no effect", textwrap.fill(idle, 120)]) + "\n"


def _table(section: type[Section]) -> Iterator[str]:
    yield f"## {section.__doc__}\n\n| Key | Takes | Default | Meaning |\n|---|---|---|---|"
    for name, field in section.model_fields.items():
        meaning = " ".join((field.description or "").split())
        default = "" if field.default_factory or "Left out" in meaning else as_text(field.default)
        cells = (key_of(name), "a secret" if is_secret(name) else allowed(name), default and f"`{default}`", meaning)
        yield "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(page(), encoding="utf-8")
