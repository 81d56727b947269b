"""Counts the blocks of the app's JavaScript that run for the first time, by V8's own block coverage."""

from playwright.sync_api import CDPSession

from testar_rl.core.text import mask
from testar_rl.drivers.web.scope import Scope, path_of


class Coverage:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._seen: set[tuple[str, str, int, int, int]] = set()
        self._never_run: dict[tuple[str, str, int, int], frozenset[int]] = {}

    def start(self, session: CDPSession) -> None:
        session.send("Profiler.enable")
        session.send("Profiler.startPreciseCoverage", {"callCount": True, "detailed": True})

    def take(self, session: CDPSession) -> int:
        """V8 reports each function that ran since the last call, with the blocks that ran more or less often."""
        before = len(self._seen)
        for script in session.send("Profiler.takePreciseCoverage")["result"]:
            url = script["url"]
            if not url or (url.startswith("http") and not self._scope.is_app(url)):
                continue
            # A script inside a page is the same script on each of the pages that hold it.
            file = mask(path_of(url)) if path_of(url).endswith("js") else ""
            for function in script["functions"]:
                whole, *blocks = function["ranges"]
                if whole["count"] and (file or function["functionName"] or whole["startOffset"]):
                    self._note(file, function["functionName"], whole, blocks)
        return len(self._seen) - before

    def _note(self, file: str, name: str, whole: dict[str, int], blocks: list[dict[str, int]]) -> None:
        start = whole["startOffset"]
        where = (file, name, start if file else 0, whole["endOffset"] - start)
        skipped = frozenset(block["startOffset"] - start for block in blocks if not block["count"])
        self._seen.add((*where, -1))
        # A block that was skipped every time so far, and is not now, has run.
        never_run = self._never_run.setdefault(where, skipped)
        ranges = [(block["startOffset"] - start, block["endOffset"] - start) for block in blocks if not block["count"]]
        ran = {offset for offset in never_run if not any(low <= offset < high for low, high in ranges)}
        self._seen.update((*where, offset) for offset in ran)
        inside_new = {offset for offset in skipped if (*where, offset) not in self._seen}
        self._never_run[where] = frozenset(never_run - ran | inside_new)
