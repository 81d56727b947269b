"""DOT, for Graphviz."""

from collections.abc import Iterator
from functools import lru_cache

from testar_rl.core.text import shorten
from testar_rl.model.store import ModelReader
from testar_rl.reports.export.rows import Attributes, states, transitions
from testar_rl.reports.wording import printable

_LONGEST_TEXT = 2000
"""Graphviz refuses a string of more than 16 kB."""
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n"})


def dot(reader: ModelReader) -> Iterator[str]:
    model = reader.load()
    yield 'digraph model {\n  rankdir=LR;\n  node [shape=box, style=rounded, fontname="sans-serif"];\n'
    yield '  edge [fontname="sans-serif", fontsize=10];\n'
    for state, attributes in states(model):
        look: Attributes = {"peripheries": 2} if attributes["initial"] else {}
        yield f"  {_quoted(state)} [{_listed(attributes | look)}];\n"
    for source, target, attributes in transitions(model):
        look = {"style": "dotted", "constraint": False} if attributes["kind"] == "goto" else {}
        yield f"  {_quoted(source)} -> {_quoted(target)} [{_listed(attributes | look)}];\n"
    yield "}\n"


def _listed(attributes: Attributes) -> str:
    attributes["label"] = attributes["label"].replace("&", "&amp;")  # Graphviz reads entities in what it draws
    texts = ((name, value if isinstance(value, str) else str(value).lower()) for name, value in attributes.items())
    return ", ".join(f"{name}={_quoted(text)}" for name, text in texts)


@lru_cache(maxsize=65536)
def _quoted(text: str) -> str:
    return f'"{shorten(printable(text), _LONGEST_TEXT).translate(_ESCAPES)}"'
