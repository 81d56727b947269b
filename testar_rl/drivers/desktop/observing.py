"""From what was read of the app to an observation."""

import re
from collections.abc import Sequence
from functools import cache

from testar_rl.config.schema import Settings
from testar_rl.core.actions import OTHER_WINDOW, Action
from testar_rl.core.observation import Observation
from testar_rl.core.widgets import Constraints, Kind, Rect, Widget
from testar_rl.drivers.desktop.forms import mark_forms
from testar_rl.drivers.desktop.geometry import centre, contains, overlap
from testar_rl.drivers.desktop.nodes import FILE_CHOOSER, Node, one_line
from testar_rl.drivers.desktop.settling import Sight
from testar_rl.drivers.desktop.stage import Scene
from testar_rl.drivers.desktop.tags import fill_tags
from testar_rl.drivers.desktop.tree_widgets import widgets_of
from testar_rl.drivers.desktop.windows import Window

CLOSE_WINDOW = "Alt+F4"
_BLIND_KEYS = ("Enter", "Space", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown")
_TK_CHOOSERS = ("TkFDialog", "TkChooseDir", "TkMotifFDialog")
_FOLDER = re.compile(r"folder|directory", re.IGNORECASE)
_DOCUMENT = re.compile(r"""["“'‘«(\[].*["”'’»)\]]|\S*[./\\]\w\S*|(?: [-–—]|:) .*|\S*\d\S*""")  # noqa: RUF001


def observe(sight: Sight, settings: Settings, files: Sequence[str]) -> Observation:
    """`files` are what a file chooser may be given."""
    front, tree = sight.scene.front, sight.tree
    choosing = front.kind in _TK_CHOOSERS or bool(
        tree and front.dialog and any(node.role == FILE_CHOOSER for node in tree.root.walk())
    )
    location = FILE_CHOOSER if choosing else location_of(front)

    @cache
    def read_widgets() -> list[Widget]:
        screen = sight.picture.screen
        if choosing:
            widgets = _file_chooser(front, files)
        else:
            root = _root(sight, screen, settings.screen_scale)
            root.role, root.name = ("dialog", location.partition(" ")[2]) if front.dialog else ("application", "")
            widgets = widgets_of(root, screen)
            _block_covered(widgets, sight.scene)
            if tree:
                mark_forms(widgets, front.dialog)
        if settings.wanted_tags:
            fill_tags(widgets, settings.wanted_tags, front, tree.toolkit if tree else "")
        return widgets

    keys = [CLOSE_WINDOW] if choosing else ["Escape", *_window_keys(sight.scene)]
    if not tree and not choosing and not sight.scene.popups:
        keys += _BLIND_KEYS
    commands = [Action(Kind.KEY, value=key) for key in keys]
    return Observation(read_widgets, sight.picture.as_jpeg, location, one_line(front.title), commands)


def location_of(window: Window) -> str:
    """A main window's title follows its document. A dialog's tells what it is for, once the document is taken out."""
    if not window.dialog:
        return "window"
    return " ".join(["dialog", *re.findall(r"[^\W\d_]+", _DOCUMENT.sub(" ", window.title))[:4]])


def _window_keys(scene: Scene) -> list[str]:
    if len(scene.windows) < 2 or scene.popups:
        return []
    return [CLOSE_WINDOW] if scene.front.modal else [CLOSE_WINDOW, OTHER_WINDOW]


def _block_covered(widgets: list[Widget], scene: Scene) -> None:
    """A dialog stays on top of its window, also while that has the keyboard."""
    above = [it.box for it in scene.windows[scene.windows.index(scene.front) + 1 :] if not it.minimized]
    for widget in widgets if above and not scene.popups else ():
        if widget.abilities and not widget.blocked and any(contains(box, centre(widget.handle.box)) for box in above):
            widget.blocked = "covered by another window"


def _root(sight: Sight, screen: Rect, scale: int) -> Node:
    """The tree, with what the pixels show in place of the parts that it lacks."""
    front, popups = sight.scene.front, sight.scene.popups
    root = sight.tree.root if sight.tree else Node("generic")
    root.box = front.box
    if not any(node.role not in ("generic", "dialog") for node in root.walk()):
        root.children = _seen(sight, overlap(front.box, screen), scale)
    if popups and not any(node.popup for node in root.walk()) and not sight.tree:
        area = overlap(popups[-1].box, screen)
        root.children.append(Node("menu", box=area, children=_seen(sight, area, scale), popup=True))
    return root


def _seen(sight: Sight, area: Rect, scale: int) -> list[Node]:
    """What moves is no widget, but the window around it is a surface to click on."""
    from testar_rl.drivers.desktop.pixels import find_nodes, still

    nodes = find_nodes(sight.picture.frame, area, scale)
    found = len(nodes)
    if sight.earlier is not None:
        nodes = still(nodes, find_nodes(sight.earlier.frame, area, scale))
    return nodes if 0 < found == len(nodes) else [*nodes, Node("canvas", box=area, key="window")]


def _file_chooser(window: Window, files: Sequence[str]) -> list[Widget]:
    """The toolkit's own code, and a maze. All that matters to the app is which file comes out of it."""
    if window.kind == "TkChooseDir" or _FOLDER.search(window.title):
        files = list(dict.fromkeys(file.rpartition("/")[0] or "." for file in files))
    dialog = Widget("dialog", FILE_CHOOSER, bounds=window.box, handle=Node("dialog"))
    purpose = location_of(window).partition(" ")[2] or "File"
    choice = Widget("combobox", purpose, (Kind.SELECT,), bounds=window.box, place="dialog", parent=0)
    choice.constraints, choice.handle = Constraints(options=tuple(files)), Node(FILE_CHOOSER, box=window.box)
    return [dialog, choice]
