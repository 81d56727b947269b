"""An action on the app, and what the driver saw it cause."""

from dataclasses import dataclass
from typing import NamedTuple

from testar_rl.core.widgets import Kind, Widget

Point = tuple[float, float]
"""A spot in a widget, as fractions of its width and height."""
OTHER_WINDOW = "Alt+Tab"
"""The key on offer while another of the app's windows can be brought to the front."""


@dataclass(slots=True, eq=False)
class Action:
    kind: Kind
    widget: Widget | None = None
    """None for BACK and GOTO, and for a KEY or SCROLL that goes to the whole window."""
    value: str | None = None
    """TYPE: the text. SELECT: the option's label. UPLOAD: the name of a file to generate. KEY: a key as the DOM names
    it, such as "Enter" or "Control+z". SCROLL: "up" or "down". GOTO: a location. MOVE: its name.
    None: generate one when selected."""
    point: Point | None = None
    """Where a click lands or a drag starts; None for wherever the widget can be hit."""
    onto: Widget | None = None
    onto_point: Point | None = None
    """A drag ends at `onto_point` in `onto`, or in its own widget if `onto` is None."""
    parts: tuple["Action", ...] = ()
    """A FORM's actions, in order. A field that an earlier part hid or disabled is passed over."""
    id: str = ""
    """The abstract action that this is an instance of; set by the abstraction."""
    control: str = ""
    """Like `id`, but always the same in every state that offers this control."""
    variant: str = ""
    """Sets it apart from the other targets of its control."""
    untried: int = 0
    """How many of its targets and inputs this run has yet to try."""
    mendable: bool = False
    """A form that was refused with complaints that the next try will heed."""
    stands_for: tuple[str, str] | None = None
    """For a GOTO that follows a link from afar: the ids of the state that offers the link, and of its click."""
    en_route: bool = False
    """Taken only to get somewhere, so a form should be given values that get through."""

    @property
    def subject(self) -> Widget | None:
        """Its widget, or the one that submits its form."""
        return self.parts[-1].widget if self.parts else self.widget

    @property
    def destination(self) -> str:
        """Where it leads, if it follows a link."""
        return self.widget.destination if self.widget and self.kind == Kind.CLICK else ""


class Request(NamedTuple):
    method: str
    location: str
    status: int


@dataclass(frozen=True, slots=True)
class Effects:
    """What an action caused besides the next screen, as far as the driver can tell."""

    requests: tuple[Request, ...] = ()
    """The app's answers for documents and API calls, redirects included; no static files and no polling."""
    reward: float | None = None
    """A game's own."""
