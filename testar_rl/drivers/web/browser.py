"""Finds, starts and stops the browser."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import BrowserType, Error, sync_playwright

from testar_rl.config.schema import Settings
from testar_rl.core.errors import AppUnavailable, SetupError
from testar_rl.drivers.processes import Scratch
from testar_rl.drivers.web.pump import Pump, Stalled

_HEADLESS_SHELLS = ("chromium-headless-shell", "chrome-headless-shell")
_CHROMIUMS = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
_FEATURES_OFF = (
    # These build a new frame for each page, which takes about a third of a light page's loading time.
    *("RenderDocument", "BackForwardCache", "ProactivelySwapBrowsingInstance"),
    # The flag replaces Playwright's own, so the features that it needs to be off are named again.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "AvoidCorsURLLoaderRestartOnRedirect", "DestroyProfileOnBrowserClose"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding", "ThirdPartyStoragePartitioning"),
    *("MediaRouter", "OptimizationHints", "NetworkTimeServiceQuerying", "PreconnectToSearch", "Translate"),
)
_CHROMIUM_FLAGS = (f"--disable-features={','.join(_FEATURES_OFF)}", "--disable-smooth-scrolling")
_CLOSE_TIME = 5


class Browser:
    """Playwright ends the browser when this process goes away, however that happens."""

    def __init__(self, settings: Settings) -> None:
        try:
            self._playwright = sync_playwright().start()
        except Exception as error:  # it has no class of its own
            raise SetupError(
                f"Playwright's Node.js did not start: {error}. If a line above names libatomic.so.1, run "
                "`sudo apt-get install libatomic1`."
            ) from None
        self.pump = Pump(self._playwright)
        self._settings = settings
        self._downloads = Scratch()
        try:
            self._launch()
        except BaseException:
            self._stop()
            raise

    def check(self) -> None:
        """Raises if what looks like a failure of the app is one of the browser."""
        with suppress(Error, Stalled):
            context = self.pump.call(self.process.new_context, _CLOSE_TIME * 4)
            return self.pump.call(context.close, _CLOSE_TIME * 4)
        raise AppUnavailable("The browser died.")

    def close(self) -> None:
        with suppress(Error, Stalled):
            self.pump.call(self.process.close, _CLOSE_TIME)
        self._stop()

    def _stop(self) -> None:
        self._playwright.stop()
        self._downloads.remove()

    def _launch(self) -> None:
        settings = self._settings
        kind: BrowserType = self._playwright[settings.browser]
        is_chromium = settings.browser == "chromium"
        path = _find(kind, settings)
        if settings.headed and sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
            raise SetupError("There is no display to show the browser on. Leave out --headed.")
        try:
            self.process = kind.launch(
                executable_path=path,
                headless=not settings.headed,
                args=[*(_CHROMIUM_FLAGS if is_chromium else ()), *settings.browser_arguments],
                downloads_path=self._downloads.path,
                handle_sigint=False,
                handle_sigterm=False,
                timeout=max(settings.startup_time, 30) * 1000,
            )
        except Error as error:
            reason = error.message.splitlines()[0].removeprefix("BrowserType.launch: ")
            raise SetupError(f"The browser {path or settings.browser} did not start: {reason}") from None


def _find(kind: BrowserType, settings: Settings) -> str | None:
    """None stands for Playwright's own build."""
    if settings.browser_path:
        if not settings.browser_path.is_file():
            raise SetupError(f"BrowserPath: there is no browser at {settings.browser_path}.")
        return str(settings.browser_path)
    is_chromium = settings.browser == "chromium"
    if is_chromium and not settings.headed and (shell := _first_installed(_HEADLESS_SHELLS)):
        return shell
    if Path(kind.executable_path).exists():
        return None
    if is_chromium and (full := _first_installed(_CHROMIUMS)):
        return full
    cure = f"`{sys.executable} -m playwright install --with-deps {settings.browser}`"
    if is_chromium:
        cure = f"`sudo apt-get install {'chromium' if settings.headed else _HEADLESS_SHELLS[0]}` on Debian, or {cure}"
    raise SetupError(f"No browser was found. Install one with {cure}, or name one with BrowserPath.")


def _first_installed(names: tuple[str, ...]) -> str | None:
    return next(filter(None, map(shutil.which, names)), None)
