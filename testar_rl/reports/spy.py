"""The table and the annotated screenshot of `spy`."""

from io import BytesIO
from itertools import count
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from rich.table import Table
from rich.text import Text

from testar_rl.core.actions import Action
from testar_rl.core.widgets import Kind
from testar_rl.engine.spy import View
from testar_rl.reports.terminal import Screen, one_line
from testar_rl.reports.wording import counted, printable, short_path

_OFFERED, _WITHHELD = "#0a7d33", "#c62828"


def unused_name(path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(name for name in numbered if not name.exists())


def save_picture(view: View, path: Path) -> Path | None:
    """Each widget gets a frame and its number in the table. None if the app showed nothing."""
    if not view.screenshot:
        return None
    picture = Image.open(BytesIO(view.screenshot)).convert("RGB")
    draw, font = ImageDraw.Draw(picture), ImageFont.load_default(10)
    for number, spied in sorted(enumerate(view.widgets, 1), key=lambda pair: not pair[1].withheld):
        x, y, width, height = spied.widget.bounds
        if width > 0 and height > 0:
            colour = _WITHHELD if spied.withheld else _OFFERED
            draw.rectangle((x, y, x + width - 1, y + height - 1), outline=colour)
            top = max(y - 7, 0)
            draw.rectangle((x, top, x + draw.textlength(str(number), font) + 3, top + 11), fill=colour)
            draw.text((x + 2, top), str(number), "white", font)
    picture.save(path, "PNG")
    return path


def say_findings(view: View, picture: Path | None) -> None:
    screen = Screen()
    screen.say(f"{one_line(view.title)}  ({one_line(view.location)})".lstrip(), "bold")
    table = Table("#", "Role", "Name", "Actions, or why there are none", box=None, pad_edge=False)
    for number, spied in enumerate(view.widgets, 1):
        widget = spied.widget
        name = one_line(widget.name or widget.key, 50)
        name += f" (in {one_line(widget.row, 30)})" if widget.row and widget.row != widget.name else ""
        verdict = f"none: {spied.withheld}" if spied.withheld else ", ".join(dict.fromkeys(map(_word, spied.actions)))
        cells = (Text(printable(text)) for text in (str(number), widget.role, name, verdict))
        table.add_row(*cells, style="red" if spied.withheld and widget.abilities else None)
    screen.console.print(table)
    for action in view.others:
        screen.say(f"Also: {_word(action)}")
    for fault in view.faults:
        screen.say_fault(fault)
    for note in view.notes:
        screen.say(note, "yellow")
    withheld = sum(bool(spied.withheld) for spied in view.widgets)
    screen.say(f"{counted(len(view.widgets), 'widget')}, {withheld} without an action.")
    screen.say(f"Screenshot: {short_path(picture)}" if picture else "The app showed nothing to take a screenshot of.")


def _word(action: Action) -> str:
    if action.kind == Kind.FORM:
        *fields, submit = action.parts
        names = ", ".join(str(part.widget) for part in fields)
        return f"fill in {one_line(names, 200)}, then {_word(submit)}" + ("" if submit.value else f" {submit.widget}")
    return f"{action.kind.replace('_', '-')} {action.value or ''}".strip()
