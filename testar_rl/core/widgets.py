"""A widget, described in the same words for every kind of app."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple


class Kind(StrEnum):
    """The kinds of action. A widget lists those that it takes as its abilities."""

    CLICK = "click"
    DOUBLE_CLICK = "double_click"
    RIGHT_CLICK = "right_click"
    HOVER = "hover"
    TYPE = "type"  # replaces the text; also sets dates, colours and sliders
    SELECT = "select"
    UPLOAD = "upload"
    KEY = "key"
    SCROLL = "scroll"
    DRAG = "drag"
    DROP = "drop"  # an ability only: a drag may end here
    BACK = "back"
    GOTO = "goto"
    MOVE = "move"  # in a game
    FORM = "form"  # several actions that count as one


class Rect(NamedTuple):
    """A box in the screenshot's pixels. It may lie outside the screenshot, as a control below the fold does."""

    x: int
    y: int
    width: int
    height: int


NOWHERE = Rect(0, 0, 0, 0)
DIALOGS = ("dialog", "alertdialog")


@dataclass(frozen=True, slots=True)
class Constraints:
    """What a field says that it accepts, in the terms of HTML's form attributes."""

    type: str = "text"  # an HTML input type, or "textarea" for any editor of several lines
    required: bool = False
    pattern: str = ""
    min: str = ""
    max: str = ""
    step: str = ""
    min_length: int = 0
    max_length: int | None = None
    accept: str = ""
    hint: str = ""  # placeholder, autocomplete token, input mode, help and error text
    options: tuple[str, ...] = ()  # the labels of a select's enabled options, or a field's suggestions


@dataclass(slots=True, eq=False)
class Widget:
    """One node of the widget tree. Texts have their white space collapsed."""

    role: str
    """An ARIA role, on the desktop too; "canvas" for a drawing surface, "text" for plain text, else "generic"."""
    name: str = ""
    """What a person would call it: its accessible name. Never the text that was typed into it."""
    abilities: tuple[Kind, ...] = ()
    blocked: str = ""
    """Why it gets no action now, such as "disabled", "covered" or "leaves the app". Empty if it can be operated."""
    bounds: Rect = NOWHERE
    key: str = ""
    """The name that its developer gave it: a test id, a field name, or an id that does not look generated."""
    place: str = ""
    """The kinds of container around it, outermost first and without ordinals, such as "main/table/row/cell"."""
    styling: str = ""
    """Equal for controls outside rows that the app draws alike, as it does those that it makes from data."""
    row: str = ""
    """The text of the data row, list item or card that holds it. Entries of menus, toolbars and tab bars have none."""
    href: str = ""
    """Where a link leads or a submit button sends its form, written like `Observation.location`."""
    scripted: bool = False
    """Whether a click on the link may do anything but load `href` in its own tab, so that no jump can stand for it."""
    value: str = ""
    checked: bool | None = None
    """Whether it is checked, pressed, selected or expanded; None if it has no such state."""
    form: str = ""
    """Shared by the fields and buttons of one form, or of a dialog or panel that works as one."""
    submits: bool = False
    constraints: Constraints | None = None
    parent: int = -1
    """The index of its nearest ancestor in `Observation.widgets`."""
    tags: Mapping[str, str] = field(default_factory=dict)
    """Those of TESTAR's properties (Title, WebName...) that the settings ask for."""
    handle: Any = field(default=None, repr=False)
    """The driver's own way back to it, good until the next observation."""

    @property
    def destination(self) -> str:
        """Where it leads, if it is a link that says so."""
        return self.href if self.role == "link" else ""

    def __str__(self) -> str:
        label = self.name or self.key
        return f'{self.role} "{label}"' if label else self.role
