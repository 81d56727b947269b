"""Takes the screenshots."""

from base64 import b64decode
from contextlib import suppress

from playwright.sync_api import CDPSession, Error

from testar_rl.config.schema import Settings
from testar_rl.core.text import route
from testar_rl.drivers.web.profile import Profile
from testar_rl.drivers.web.pump import Call, Halted, Stalled
from testar_rl.drivers.web.tabs import Tabs

_JPEG_QUALITY = 60
_MOST_WASTED = 3
_LONGEST_WAIT = 10


class Camera:
    def __init__(self, settings: Settings, tabs: Tabs, profile: Profile) -> None:
        self._tabs, self._profile = tabs, profile
        self._is_unscaled = settings.screen_scale == 1 and not settings.override_web_driver_display_scale
        self._routes: set[str] = set()
        self._early: Call[bytes] | None = None
        self._wasted = 0

    def anticipate(self) -> None:
        """A new kind of page is probably a new state, so its picture is begun while its widgets are being read."""
        self.forget()
        page = self._tabs.front
        is_new = route(page.url) not in self._routes and self._wasted < _MOST_WASTED
        if is_new and self._fast_session() and not self._tabs.is_held():
            self._routes.add(route(page.url))
            self._early = self._tabs.pump.start(self._shoot)

    def finish(self) -> None:
        """Leaves no picture under way: if the page crashed meanwhile, it would take the browser along."""
        if early := self._early:
            self._tabs.wait(lambda: early.done, _LONGEST_WAIT)

    def forget(self) -> None:
        self.finish()
        self._wasted += bool(self._early)
        self._early = None

    def take(self) -> bytes:
        """Empty if the page can show nothing."""
        early, self._early, self._wasted = self._early, None, 0
        with suppress(Error, Halted, Stalled):
            if early and early.done and not early.error:
                return early.value
            return self._tabs.call(self._shoot)
        return b""

    def _fast_session(self) -> CDPSession | None:
        return self._profile.session_of(self._tabs.front) if self._is_unscaled else None

    def _shoot(self) -> bytes:
        if session := self._fast_session():
            options = {"format": "jpeg", "quality": _JPEG_QUALITY, "optimizeForSpeed": True}
            return b64decode(session.send("Page.captureScreenshot", options)["data"])
        return self._tabs.front.screenshot(type="jpeg", quality=_JPEG_QUALITY, scale="css", caret="initial")
