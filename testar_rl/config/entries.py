"""Reads `Key = Value` entries from a settings file and from the command line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import javaproperties

from testar_rl.config.keys import is_key
from testar_rl.core.errors import SetupError

SIZE_LIMIT = 1_000_000
LINE_LIMIT = 30_000

_BACKSLASH = re.compile(r"\\(?:u[0-9a-fA-F]{4}|.)")
_JAVA_ESCAPE = re.compile(r"\\(?:u.{4}|[\\:=#! ])")
_ASSIGNMENT = re.compile(r"\s*(\w+)\s*=")


@dataclass(frozen=True)
class Entry:
    key: str
    value: str
    place: str
    """Where it was written, for messages."""
    folder: Path
    """What its paths are relative to."""
    problem: str = ""


def read_file(file: Path) -> Iterator[Entry]:
    """Java's properties syntax, except that a single backslash is kept: it is part of a path or a pattern."""
    text = "\n".join(line.rstrip() for line in _read_text(file).split("\n"))
    for joined in re.split(r"(?<!\\)\n", text):
        if len(joined) > LINE_LIMIT:
            number = text.count("\n", 0, text.index(joined)) + 1
            raise SetupError(
                f"{file}:{number}: The limit for a line with its continuations is {LINE_LIMIT:,} characters."
            )
    shielded = re.sub(r"\\.", lambda pair: pair[0].replace("\\", "\\\\"), text)  # the parser only joins and splits
    folder, line = file.absolute().parent, 1
    for element in javaproperties.parse(shielded + "\n\n"):
        if isinstance(element, javaproperties.KeyValue):
            value, problem = _unescape(element.value.strip())
            if _runs_on(element.source):
                problem = "The line ends with a backslash, which joins the next line to it. Remove or double it."
            yield Entry(element.key.strip(), value, f"{file}:{line}", folder, problem)
        line += element.source.count("\n")


def read_override(override: str) -> Entry:
    """`Key=Value` as the shell passed it: nothing in it is an escape."""
    key, equals, value = override.partition("=")
    return Entry(key.strip(), value.strip(), "command line", Path.cwd(), "" if equals else "Write it as Key=Value.")


def _read_text(file: Path) -> str:
    try:
        with file.open(encoding="utf-8-sig") as stream:
            text = stream.read(SIZE_LIMIT + 1)
    except OSError as error:
        raise SetupError(f"Cannot read the settings file {file}: {error.strerror}.") from None
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise SetupError(f"The settings file {file} is not UTF-8 text. Save it with the encoding UTF-8.")
    if len(text) > SIZE_LIMIT:
        raise SetupError(f"{file} is too large for a settings file: the limit is {SIZE_LIMIT:,} characters.")
    return text


def _unescape(raw: str) -> tuple[str, str]:
    """The value and its problem, if any. It is written either with Java's escapes throughout or with none."""
    pairs = _BACKSLASH.findall(raw)
    if all(map(_JAVA_ESCAPE.fullmatch, pairs)):
        return javaproperties.unescape(raw), ""
    if "\\\\" in pairs:
        return raw, "It has both single and doubled backslashes, so it can be read in two ways. Double them all."
    return raw, ""


def _runs_on(source: str) -> bool:
    """Whether a final backslash, as in `C:\\data\\`, pulled in a line that was not meant as a continuation."""
    for line in source.removesuffix("\n").split("\n")[1:]:
        assignment = _ASSIGNMENT.match(line)
        if not line or line.startswith("#") or (assignment and is_key(assignment[1])):
            return True
    return False
