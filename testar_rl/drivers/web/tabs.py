"""The tabs of a sequence, their native dialogs, and calls to the one in front."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from playwright.sync_api import BrowserContext, Dialog, Error, FileChooser, Frame, Page

from testar_rl.config.schema import Settings
from testar_rl.core.faults import Fault, FaultKind
from testar_rl.drivers.web import script
from testar_rl.drivers.web.findings import Findings
from testar_rl.drivers.web.pump import Pump
from testar_rl.drivers.web.scope import Scope, path_of
from testar_rl.drivers.web.uploads import generated_file, name_accepted_by

T = TypeVar("T")

_MOST_TABS = 4
_MOST_ALERTS = 200
_MOST_QUESTIONS = 12


class Tabs:
    def __init__(self, settings: Settings, scope: Scope, findings: Findings, pump: Pump) -> None:
        self._settings = settings
        self._scope = scope
        self._findings = findings
        self.pump = pump
        self.pages: list[Page] = []
        self.opened = 0
        self.question: Dialog | None = None
        """A confirm or prompt that waits for an action to answer it."""
        self.answer = ""
        self.alerts: list[str] = []
        """What the alerts since the last action said."""
        self.holds_questions = False
        """Unset while a protocol has the page, as its calls would wait for the answer."""
        self._questions = 0
        self._elements: dict[Frame, Any] = {}

    def watch(self, context: BrowserContext) -> None:
        context.on("page", self._opened)
        context.on("dialog", self._asked)

    @property
    def front(self) -> Page:
        if not self.pages:
            raise Error("The app has closed its last tab.")
        follows = self._settings.switch_new_tabs and self._settings.follow_links
        return self.pages[-1 if follows else 0]

    def forget(self) -> list[Page]:
        pages, self.pages = self.pages, []
        self.question = None
        self.alerts.clear()
        self._elements.clear()
        self.calm()
        return pages

    def calm(self) -> None:
        """The page has come to rest, so its dialogs were not endless."""
        self._questions = 0

    def is_held(self) -> bool:
        return bool(self.question or self._findings.ended)

    def call(self, function: Callable[[], T], extra_time: float = 0) -> T:
        return self.pump.call(function, self._settings.time_to_freeze + extra_time, self.is_held)

    def wait(self, condition: Callable[[], object], timeout: float) -> bool:
        return self.pump.wait(lambda: condition() or self.is_held(), timeout)

    def ask(self, frame: Frame, name: str, **arguments: Any) -> Any:
        return self.call(lambda: script.ask(frame, name, **arguments), arguments.get("limit", 0) / 1000)

    def portal(self, frame: Frame, spot: list[float] | None = None) -> Any:
        """Asks a frame's parent about it; see operate.js."""

        def ask_parent() -> Any:
            if frame not in self._elements:
                self._elements[frame] = frame.frame_element()
            return self._elements[frame].evaluate(f"(frame, spot) => {script.ENTRY}.portal(frame, spot)", spot)

        return self.call(ask_parent)

    def frames_in(self, frame: Frame) -> list[Frame]:
        """The app's own. One without a URL has not begun to load, and would not answer."""
        return [each for each in frame.child_frames if not each.is_detached() and self._scope.shows_app(each.url)]

    def reply(self, accept: bool) -> None:
        question, self.question = self.question, None
        if question:
            self.call(lambda: question.accept(self.answer) if accept else question.dismiss())

    def close(self, page: Page) -> None:
        self._closed(page)
        self.pump.start(page.close)

    def tidy(self) -> None:
        """Closes the tabs that are not to be explored."""
        for page in self.pages[1:]:
            if page is not self.front and (self.front is self.pages[0] or len(self.pages) > _MOST_TABS):
                self.close(page)

    def _opened(self, page: Page) -> None:
        self.pages.append(page)
        self.opened += 1
        page.on("close", self._closed)
        page.on("crash", self._crashed)
        page.on("filechooser", self._choose_file)
        self.pump.nudge()

    def _closed(self, page: Page) -> None:
        if page in self.pages:
            self.pages.remove(page)
        if self.question and self.question.page is page:
            self.question = None
        self.pump.nudge()

    def _crashed(self, page: Page) -> None:
        if page in self.pages:
            self._findings.fault(self.page_fault("The page crashed", FaultKind.CRASH, page), fatal=True)
            self.pump.nudge()

    def page_fault(self, what: str, kind: str, page: Page, trigger: str = "") -> Fault:
        path = path_of(page.url)
        return Fault(f"{what} at {path}", kind, cause=f"{what} {self._findings.general_path(path)} {trigger}")

    def _asked(self, dialog: Dialog) -> None:
        if dialog.type in ("confirm", "prompt") and self.holds_questions and not self.question:
            self.question, self.answer = dialog, dialog.default_value
            self._questions += 1
            if self._questions > _MOST_QUESTIONS:
                self._findings.note(f"A sequence was ended because the app kept asking: {dialog.message[:80]}")
                self._findings.ended = True
            self.pump.nudge()
            return
        if dialog.type == "alert":
            self.alerts.append(dialog.message)
            if len(self.alerts) > _MOST_ALERTS and dialog.page:
                self._findings.fault(self.page_fault("Alerts without end", FaultKind.FREEZE, dialog.page), fatal=True)
                return
        self.pump.start(lambda: dialog.accept(dialog.default_value))  # after a protocol's own listener has had its turn

    def _choose_file(self, chooser: FileChooser) -> None:
        if self.holds_questions:
            with suppress(Error):
                chooser.set_files(generated_file(name_accepted_by(chooser.element.get_attribute("accept") or "")))
