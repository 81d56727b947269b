"""The plain way to explore a desktop app: pyatspi, stock pyautogui and TESTAR's 0.2 s of waits.

`desktop_speed` runs it with the system's Python. It prints a line for each step.
"""

import random
import sys
import time
from collections.abc import Iterator
from importlib import import_module
from typing import Any

pyatspi, pyautogui = import_module("pyatspi"), import_module("pyautogui")

CONTROLS = {"push button", "toggle button", "check box", "radio button", "combo box", "page tab", "text", "table cell"}


def controls(node: Any) -> Iterator[Any]:
    """Hidden subtrees are passed over, which is the quickest that pyatspi gets."""
    for child in filter(None, node):
        states = child.getState()
        if states.contains(pyatspi.STATE_SHOWING):
            role = child.getRoleName()
            is_control = role in CONTROLS or role == "menu" or role.endswith("menu item")
            if is_control and states.contains(pyatspi.STATE_SENSITIVE):
                yield child.queryComponent().getExtents(pyatspi.DESKTOP_COORDS)
            yield from controls(child)


def main(seed: str) -> None:
    choose = random.Random(seed).choice
    print("ready", flush=True)
    while True:
        try:
            boxes = [box for app in filter(None, pyatspi.Registry.getDesktop(0)) for box in controls(app) if box.x > 0]
        except Exception:  # a widget went away while it was being read
            boxes = []
        if not boxes:
            time.sleep(0.02)
            continue
        box = choose(boxes)
        time.sleep(0.1)
        pyautogui.click(box.x + box.width // 2, box.y + box.height // 2)
        time.sleep(0.1)
        print("step", flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
