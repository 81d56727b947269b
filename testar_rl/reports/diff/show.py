"""A comparison on the terminal and as a page."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from testar_rl.core.errors import SetupError
from testar_rl.core.text import shorten
from testar_rl.model.store import ModelReader
from testar_rl.reports.diff.changes import ChangedState, Difference
from testar_rl.reports.diff.versions import Place
from testar_rl.reports.html.pages import render
from testar_rl.reports.html.pictures import Album, Picture
from testar_rl.reports.output import write_output
from testar_rl.reports.results import model_path
from testar_rl.reports.terminal import Screen
from testar_rl.reports.wording import counted, short_path

_MOST_LINES = 20
_PICTURE_BYTES = 20_000_000
_LOOKS = {"added": ("+", "green"), "removed": ("-", "red"), "gone": ("-", "red"), "changed": ("~", "yellow")}


def show_difference(old: Path, new: Path, page: Path | None) -> None:
    with closing(ModelReader(model_path(old))) as before, closing(ModelReader(model_path(new))) as after:
        if before.abstraction != after.abstraction:
            raise SetupError(
                f"The states of {old} ({before.abstraction}) and {new} ({after.abstraction}) come from different "
                "abstractions. Run both with the same AbstractStateAttributes."
            )
        difference = Difference(before.load(), after.load())
        screen = Screen()
        _say(screen, difference)
        if page:
            write_output(page, _page(difference, before, after, f"{short_path(old)} → {short_path(new)}"))
        screen.say(f"Screenshots: {short_path(page)}" if page else "Add --to FILE for a page with screenshots.")


def _say(screen: Screen, difference: Difference) -> None:
    def group(noun: str, how: str, lines: Sequence[str]) -> None:
        sign, style = _LOOKS.get(how, ("?", "dim"))
        if lines:
            screen.say(f"{counted(len(lines), noun)} {how}", "bold")
            for line in lines[:_MOST_LINES]:
                screen.say(f"  {sign} {line}", style)
            screen.say(f"  ... and {len(lines) - _MOST_LINES} more\n" if len(lines) > _MOST_LINES else "")

    old, new = difference.old, difference.new
    group("state", "added", list(map(_named, new.alone)))
    group("state", "gone", list(map(_named, old.alone)))
    group("state", "changed", list(map(_described, difference.changed)))
    for noun, groups in (("control", difference.controls), ("transition", difference.transitions)):
        for how, lines in groups.items():
            group(noun, how, lines)
    group("state", "not visited by the new run", list(map(_named, old.unvisited)))
    group("state", "not visited by the old run", list(map(_named, new.unvisited)))
    verdict = counted(difference.count, "difference") if difference.count else "No differences"
    screen.say(
        f"{verdict}, and {counted(difference.same, 'state')} the same. "
        f"The new run did not try {counted(old.untried, 'transition')} of the old one.",
        "bold",
    )


def _named(place: Place) -> str:
    return place.name if place.location in place.name else f"{place.name} ({shorten(place.location)})"


def _described(change: ChangedState) -> str:
    features = ", ".join([*(f"+ {it}" for it in change.added), *(f"- {it}" for it in change.removed)])
    return f"{_named(change.new)}   {shorten(features, 200)}"


def _page(difference: Difference, before: ModelReader, after: ModelReader, title: str) -> Iterator[str]:
    sides = (difference.old, difference.new)
    album = Album(_PICTURE_BYTES, sum(len(it.alone) + len(it.unvisited) + len(difference.changed) for it in sides))

    def picture(version: str, place: Place) -> Picture | None:
        return album.add((before if version == "old" else after).screenshot(place.state))

    return render("diff.html", difference=difference, picture=picture, title=title)
