"""Command-line options that the benchmarks share."""

import re
from collections.abc import Collection, Mapping
from typing import Annotated

import typer

from benchmarks.apps import DESKTOP, PLANTED, REAL_WEB

GROUPS = {"planted": PLANTED, "web": REAL_WEB, "desktop": DESKTOP, "real": REAL_WEB + DESKTOP}

Apps = Annotated[str, typer.Option(help=f"Names or groups ({', '.join(GROUPS)}), with commas between them.")]
Seeds = Annotated[int, typer.Option(min=1, help="Use the seeds from 1 up to this.")]
Seconds = Annotated[int, typer.Option(min=1, help="The length of each run.")]


def chosen(text: str, known: Collection[str], groups: Mapping[str, Collection[str]] = GROUPS) -> list[str]:
    names = [name for word in text.split(",") if word for name in groups.get(word, [word])]
    if unknown := set(names) - set(known):
        raise typer.BadParameter(f"{', '.join(sorted(unknown))}: choose from {', '.join(known)}.")
    return list(dict.fromkeys(names))


def plain_name(name: str) -> str:
    """Labels and contenders name folders."""
    if not re.fullmatch(r"\w[\w.+-]*", name):
        raise typer.BadParameter(f"{name!r} must be letters, digits and hyphens.")
    return name


def variant(text: str) -> tuple[str, dict[str, str]]:
    """Reads `NAME:Key=Value,Key=Value`."""
    name, _, rest = text.partition(":")
    pairs = [pair.partition("=") for pair in re.split(r",(?=\w+=)", rest)]
    if not all(key and equals for key, equals, _ in pairs):
        raise typer.BadParameter(f"{text!r} must look like NAME:Key=Value,Key=Value.")
    return plain_name(name), {key: value for key, _, value in pairs}
