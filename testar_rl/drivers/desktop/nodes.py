"""An accessibility tree, in the same terms whichever reader it came from."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from testar_rl.core.widgets import NOWHERE, Rect
from testar_rl.drivers.desktop.windows import Window

ROWS = ("cell", "listitem", "option", "row", "treeitem")
COLLECTIONS = ("list", "table", "tree")
FILE_CHOOSER = "file chooser"
SCROLLER = "scroll pane"
"""These two roles are ours: ARIA has none for them."""


@dataclass(slots=True, eq=False)
class Node:
    role: str
    name: str = ""
    box: Rect = NOWHERE
    children: list["Node"] = field(default_factory=list)
    key: str = ""
    hint: str = ""
    """Its description or tooltip."""
    value: str = ""
    limits: tuple[float, float] | None = None
    checked: bool | None = None
    expanded: bool | None = None
    enabled: bool = True
    editable: bool = False
    focusable: bool = False
    focused: bool = False
    multiline: bool = False
    password: bool = False
    required: bool = False
    scrolls: bool = False
    default: bool = False
    """The button that Enter presses."""
    popup: bool = False
    """A menu, list or popover that takes all input while it is open."""

    def walk(self) -> Iterator["Node"]:
        """Itself and its descendants, in tree order."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += reversed(node.children)


@dataclass(frozen=True, slots=True)
class Tree:
    root: Node
    """The window, with boxes in screen pixels. Its open pop-ups are among its descendants."""
    toolkit: str = ""
    cut_short: bool = False


class Reader(ABC):
    @abstractmethod
    def read(self, window: Window, popups: Sequence[Window], timeout: float) -> Tree | None:
        """None if the window has no tree. Raises TimeoutError if the app does not answer."""

    def close(self) -> None:
        return


def one_line(text: str | None) -> str:
    return " ".join((text or "")[:1000].split())[:200]
