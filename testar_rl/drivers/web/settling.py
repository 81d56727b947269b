"""Waits until the app has finished reacting. page/settle.js does so within one document; this follows navigations."""

import time
from contextlib import suppress
from typing import Any

from playwright.sync_api import Error, Frame

from testar_rl.config.schema import Settings
from testar_rl.drivers.web.pump import Halted, Stalled
from testar_rl.drivers.web.tabs import Tabs
from testar_rl.drivers.web.traffic import Traffic

_GRACE = 0.5
"""How long a navigation that the page has announced may take to begin. One to `mailto:` never does."""
_MOST_ROUNDS = 25


class Settler:
    def __init__(self, settings: Settings, tabs: Tabs, traffic: Traffic) -> None:
        self._settings = settings
        self._tabs = tabs
        self._traffic = traffic
        self._background: set[str] = set()
        self._never_loads: set[str] = set()
        self.polled: set[str] = set()
        """The signs of the requests that the app makes by itself."""
        self.mark()

    def mark(self) -> None:
        """To be called before an action, so that a navigation is noticed however soon it begins."""
        self._navigations = self._traffic.started
        self._opened = self._tabs.opened
        self._tab = self._tabs.front if self._tabs.pages else None

    def settle(self, *, linger: bool = False, patience: float = 0) -> None:
        """Raises Stalled if a page or its server does not answer, and Halted if a dialog opens."""
        tabs, traffic = self._tabs, self._traffic
        deadline = time.monotonic() + self._settings.time_to_freeze + self._settings.settle_time + patience
        for _ in range(_MOST_ROUNDS):
            if not tabs.wait(lambda: not traffic.navigations, max(self._settings.time_to_freeze, patience)):
                raise Stalled
            if tabs.is_held():
                raise Halted
            if not tabs.pages or time.monotonic() > deadline:
                break
            page = tabs.front
            try:
                if self._settle_frame(page.main_frame, linger) and self._is_loaded() and page is tabs.front:
                    break
            except Error:  # the document or its tab has gone
                if traffic.started == self._navigations:
                    tabs.wait(page.is_closed, 0.01)
                self.mark()
        tabs.calm()
        tabs.tidy()

    def _settle_frame(self, frame: Frame, linger: bool) -> bool:
        """Whether the frame was still the same document at the end."""
        limit = self._settings.settle_time * 1000
        result = self._tabs.ask(frame, "settle", known=list(self._background), limit=limit, linger=linger)
        if result is None:
            return True
        self._background = set(result["background"])
        self.polled = (self.polled if frame.parent_frame else set()) | set(result["polled"])
        result["opening"] &= frame.page is self._tab  # or else it tells of the tab that has just been closed
        if result["leaving"] or result["opening"]:
            self._follow(frame, result)
            return False
        inner = [self._settle_inner(child, linger) for child in self._tabs.frames_in(frame)]
        return all(inner)

    def _settle_inner(self, frame: Frame, linger: bool) -> bool:
        with suppress(Error):
            return self._settle_frame(frame, linger)
        return frame.is_detached()

    def _follow(self, frame: Frame, result: dict[str, Any]) -> None:
        tabs, traffic = self._tabs, self._traffic
        if result["opening"]:
            # A pop-up that the guard stopped may never be announced.
            tabs.wait(lambda: tabs.opened > self._opened or traffic.started > self._navigations, 4 * _GRACE)
            tabs.wait(lambda: not traffic.navigations, self._settings.time_to_freeze)
            tabs.wait(lambda: tabs.opened > self._opened, _GRACE / 5 if traffic.failure else 2 * _GRACE)
        elif frame.parent_frame:
            tabs.wait(lambda: traffic.loading, _GRACE / 10)
        else:
            tabs.wait(lambda: traffic.started > self._navigations or frame.page.is_closed(), _GRACE)
        self.mark()

    def _is_loaded(self) -> bool:
        """If code or a page is still on its way, waits for it and says no."""
        traffic = self._traffic

        def awaited() -> set[str]:
            return set(traffic.loading.values()) - self._never_loads

        if not awaited():
            return not traffic.navigations
        if not self._tabs.wait(lambda: not awaited() or traffic.navigations, self._settings.settle_time):
            self._never_loads |= awaited()
        return False
