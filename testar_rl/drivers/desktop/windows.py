"""The top-level windows on a screen."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from testar_rl.core.widgets import Rect
from testar_rl.drivers.desktop.geometry import Pixel


@dataclass(frozen=True, slots=True)
class Window:
    id: int
    box: Rect
    """In screen pixels, without the window manager's frame."""
    pid: int = 0
    title: str = ""
    kind: str = ""
    """Its class name, which does not depend on what it shows."""
    popup: bool = False
    """A menu, a drop-down list or the like, which the window manager does not handle."""
    dialog: bool = False
    modal: bool = False
    minimized: bool = False
    active: bool = False


class Windows(ABC):
    lost: tuple[type[Exception], ...] = ()
    """What its methods raise once the screen has gone."""

    @abstractmethod
    def all(self) -> list[Window]:
        """From the bottom to the top, without tooltips and splash screens."""

    @abstractmethod
    def activate(self, window: Window) -> None:
        """Restores it, raises it and gives it the keyboard."""

    @abstractmethod
    def ask_to_close(self, window: Window) -> None:
        """As the button in its title bar would."""

    @abstractmethod
    def keyboard_owner(self) -> int:
        """The process that keys would go to."""

    def owner_at(self, pixel: Pixel) -> int | None:
        """The process that a click would go to, counting frames and panels; None if `all` is all there is to go by."""
        return None

    def ping(self, window: Window) -> None:
        """Asks the window's event loop for a sign of life."""
        return

    def answered(self) -> bool:
        """Whether the last ping needs no more waiting for."""
        return True

    def close(self) -> None:
        return
