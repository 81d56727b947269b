"""What the app shows at one moment."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from typing import TYPE_CHECKING

from testar_rl.core.actions import Action
from testar_rl.core.widgets import Widget

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(eq=False)
class Observation:
    """The tree and the screenshot are read when first asked for, which must be before the next action."""

    read_widgets: Callable[[], Sequence[Widget]]
    capture: Callable[[], bytes]
    location: str = ""
    """Web: path, query and fragment, with the origin only if it is not the start's. Desktop: the kind of window."""
    title: str = ""
    commands: Sequence[Action] = ()
    """The actions on offer that belong to no widget, such as going back or pressing Escape."""
    addressable: bool = False
    """Whether a GOTO may ask for this location, as it may for a page that a plain GET gave."""
    halted: bool = False
    """A native dialog holds the app still, so that a protocol cannot ask it anything."""
    ended: bool = False
    """The app crashed, froze or quit: the sequence cannot go on."""
    read_text: Callable[[], str] = str
    """Gives the visible text, or its first 20,000 characters, for values to be taken from."""

    @cached_property
    def widgets(self) -> Sequence[Widget]:
        """In tree order: at least the controls, dialogs, headings and alerts."""
        return self.read_widgets()

    @cached_property
    def screenshot(self) -> bytes:
        """A JPEG file's bytes; empty if the app can show nothing."""
        return self.capture()

    @cached_property
    def image(self) -> "Image | None":
        from PIL import Image

        return Image.open(BytesIO(self.screenshot)) if self.screenshot else None
