"""Whether the app is at work, which its pixels do not tell while it is waiting for a processor."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_RUNNING = re.compile(rb"\d+ \((?!C[12] Compiler|G1 |GC |VM ).*\) [RD] ")
"""In a thread's stat file. A Java machine's own threads are no work of the app."""
_BRIDGE = re.compile(rb"libatspi|libgtk-4|libQt\dWidgets|libQt\dQuick|libatk-wrapper")


def is_busy(pids: Iterable[int]) -> bool:
    """Their descendants count too, as one may be about to show a window. Always false where there is no /proc."""
    pending, seen = set(pids), set()
    while pending:
        seen.add(pid := pending.pop())
        with suppress(OSError):
            for thread in Path(f"/proc/{pid}/task").iterdir():
                with suppress(OSError):
                    if _RUNNING.match((thread / "stat").read_bytes()):
                        return True
                    pending |= set(map(int, (thread / "children").read_bytes().split())) - seen
    return False


def has_accessibility_bridge(pid: int) -> bool:
    """Whether it has loaded a library that gives its windows a tree, so that one is worth waiting for."""
    with suppress(OSError):
        return bool(_BRIDGE.search(Path(f"/proc/{pid}/maps").read_bytes()))
    return False
