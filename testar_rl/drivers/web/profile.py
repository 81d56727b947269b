"""A browser profile that is as good as new at the start of each sequence."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from playwright.sync_api import BrowserContext, CDPSession, Error, Page

from testar_rl.config.schema import Settings
from testar_rl.core.errors import SetupError
from testar_rl.drivers.web.browser import Browser
from testar_rl.drivers.web.guard import Guard
from testar_rl.drivers.web.interception import Interceptor, Router
from testar_rl.drivers.web.pump import Stalled
from testar_rl.drivers.web.scope import Scope
from testar_rl.drivers.web.script import ask, page_script

SPEAK_CDP = ("chromium",)
"""The browsers that take the fast path."""
_SHORTEST_SECRET = 8
"""Shorter values of cookies and storage, such as "true" or "en", would be blanked out of ordinary text."""
_CLOSE_TIME = 5
_THIS_MACHINE = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?")
"""A server there can only have a certificate of its own making."""


class Profile:
    """On the fast path one context is emptied for each sequence, which keeps its HTTP cache."""

    def __init__(
        self, settings: Settings, scope: Scope, browser: Browser, guard: Guard, watch: Callable[[BrowserContext], None]
    ) -> None:
        self._settings = settings
        self._scope = scope
        self._browser = browser
        self._guard = guard
        self._watch = watch
        self.is_fast = settings.browser in SPEAK_CDP
        self._state = _read_storage_state(settings)
        self._cookies = dict(cookie.split("=", 1) for cookie in settings.web_cookies)
        keep_secret(settings, "WebCookies", *self._cookies.values())
        self._context: BrowserContext | None = None
        self._interceptor: Interceptor | None = None
        self._used_origins: set[str] = set()
        self._first_tab: Page | None = None
        self.session: CDPSession | None = None
        """For the first tab, on the fast path."""

    def open_tab(self) -> Page:
        if self.is_fast and not self._interceptor:
            self._interceptor = Interceptor(self._browser.process, self._guard)
        is_used = bool(self._context)
        context = self._context = self._context or self._new_context()
        if not self._first_tab:
            self._first_tab = context.new_page()
            self.session = context.new_cdp_session(self._first_tab) if self.is_fast else None
        if is_used and self.session:
            context.clear_cookies()
            for origin in self._used_origins:
                self.session.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
            if self._state:
                context.add_cookies(self._state.get("cookies", []))
        if self._cookies:
            url = self._scope.origin
            context.add_cookies([{"name": name, "value": value, "url": url} for name, value in self._cookies.items()])
        return self._first_tab

    def session_of(self, page: Page) -> CDPSession | None:
        return self.session if page is self._first_tab else None

    def close_tabs(self, pages: list[Page], origins: set[str], *, damaged: bool) -> None:
        """`origins` are those of the documents that the tabs have shown."""
        self._used_origins = set(origins)
        # A protocol may have left its own listeners, routes and scripts behind.
        is_plain = self.is_fast and not self._settings.protocol_class and not (self._state or {}).get("origins")
        try:
            if is_plain and not damaged:
                self._browser.pump.call(lambda: self._vacate(pages), _CLOSE_TIME)
                return
        except (Error, Stalled):
            pass
        self._drop_context()

    def _vacate(self, pages: list[Page]) -> None:
        """Keeps the first tab if it can be emptied, as its process has the app's code compiled and its fonts loaded."""
        tab, self._first_tab = self._first_tab, None
        if tab in pages and self._used_origins == {self._scope.origin} and ask(tab.main_frame, "vacate"):
            assert self.session
            tab.goto("about:blank")
            tab.mouse.move(0, 0)
            self.session.send("Page.resetNavigationHistory")
            self._first_tab = tab
        for page in pages:
            if page is not self._first_tab:
                page.close()

    def close(self) -> None:
        self._drop_context()
        interceptor, self._interceptor = self._interceptor, None
        if interceptor:
            with suppress(Error, Stalled):
                self._browser.pump.call(interceptor.close, _CLOSE_TIME)

    def _drop_context(self) -> None:
        context, self._context, self._first_tab = self._context, None, None
        if context:
            with suppress(Error, Stalled):
                self._browser.pump.call(context.close, _CLOSE_TIME)

    def _new_context(self) -> BrowserContext:
        settings = self._settings
        width, height = map(int, settings.screen_size.lower().split("x"))
        try:
            context = self._browser.process.new_context(
                viewport={"width": width, "height": height},
                device_scale_factor=settings.override_web_driver_display_scale or settings.screen_scale,
                reduced_motion="reduce",
                accept_downloads=False,
                ignore_https_errors=bool(_THIS_MACHINE.fullmatch(self._scope.host)),
                storage_state=self._state,
            )
        except Error as error:
            if not self._state:
                raise
            reason = error.message.splitlines()[0]
            raise SetupError(f"StorageState: Playwright does not take {settings.storage_state}: {reason}") from None
        context.set_default_timeout(settings.time_to_freeze * 1000)
        context.add_init_script(page_script(settings, self._scope, service_workers=self.is_fast))
        if not self.is_fast:
            Router(context, self._guard)
            if settings.browser == "chromium":  # which takes a relayed page for one from the internet
                context.grant_permissions(["local-network-access"], origin=self._scope.origin)
        self._watch(context)
        return context


def keep_secret(settings: Settings, key: str, *values: str) -> None:
    for value in values:
        if len(value) >= _SHORTEST_SECRET:
            settings.secrets.setdefault(value, f"${{{key}}}")


def _read_storage_state(settings: Settings) -> Any:
    if not settings.storage_state:
        return None
    try:
        state = json.loads(settings.storage_state.read_bytes())
        stored = [item for origin in state.get("origins", []) for item in origin.get("localStorage", [])]
        keep_secret(settings, "StorageState", *(item["value"] for item in (*state.get("cookies", []), *stored)))
    except OSError as error:
        raise SetupError(f"StorageState: cannot read {settings.storage_state}: {error.strerror}.") from None
    except (ValueError, AttributeError, KeyError, TypeError):
        raise SetupError(f"StorageState: {settings.storage_state} is not a Playwright storage-state file.") from None
    return state
