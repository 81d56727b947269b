"""What the app shows at one moment."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from typing import TYPE_CHECKING

from testar_rl.core.actions import Action
from testar_rl.core.widgets import Widget

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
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
    cut_short: bool = False
    """The app ends the sequence here although more could follow, as a game does at its time limit."""
    text_hash: int = 0
    """Differs when any text on the screen does. Needed only if some text is in no widget."""
    identity: str | None = None
    """The state as the app itself tells it, which needs no abstraction."""
    read_pixels: "Callable[[], NDArray[np.uint8] | None] | None" = None
    """For a driver that has the pixels without decoding a screenshot."""
    read_text: Callable[[], str] = str
    """For a driver that has text outside the widgets."""

    @cached_property
    def widgets(self) -> Sequence[Widget]:
        """In tree order: at least the controls, dialogs, headings and alerts."""
        return self.read_widgets()

    @cached_property
    def text(self) -> str:
        """What a page says, up to 20,000 characters; elsewhere the widgets' names and values, a line each."""
        return self.read_text() or "\n".join(text for it in self.widgets for text in (it.name, it.value) if text)

    @cached_property
    def content(self) -> int:
        """Equal, within one run, for screens that show exactly the same."""
        return hash((self.location, self.text_hash, *((it.name, it.value, it.checked) for it in self.widgets)))

    @cached_property
    def screenshot(self) -> bytes:
        """A JPEG file's bytes; empty if the app can show nothing."""
        return self.capture()

    @cached_property
    def image(self) -> "Image | None":
        from PIL import Image

        return Image.open(BytesIO(self.screenshot)) if self.screenshot else None

    @cached_property
    def pixels(self) -> "NDArray[np.uint8] | None":
        """Rows of RGB values."""
        import numpy as np

        if self.read_pixels:
            return self.read_pixels()
        return np.asarray(self.image.convert("RGB")) if self.image else None
