"""The web driver: puts the parts of this package together."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from playwright.sync_api import BrowserContext, Error, Page

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action, Effects
from testar_rl.core.errors import ActionFailed, AppUnavailable, SetupError
from testar_rl.core.faults import Fault, FaultKind
from testar_rl.core.observation import Observation
from testar_rl.core.text import mask
from testar_rl.core.widgets import Kind
from testar_rl.drivers.base import Driver
from testar_rl.drivers.web.browser import Browser
from testar_rl.drivers.web.camera import Camera
from testar_rl.drivers.web.console import Console
from testar_rl.drivers.web.entrance import Entrance
from testar_rl.drivers.web.findings import Findings
from testar_rl.drivers.web.guard import Guard
from testar_rl.drivers.web.operating import Operator
from testar_rl.drivers.web.profile import Profile
from testar_rl.drivers.web.pump import Halted, Stalled
from testar_rl.drivers.web.reading import Screen, alert_widgets, question_widgets, read_screen
from testar_rl.drivers.web.scope import Scope
from testar_rl.drivers.web.server import Server
from testar_rl.drivers.web.settling import Settler
from testar_rl.drivers.web.tabs import Tabs
from testar_rl.drivers.web.traffic import Traffic

_READ_ATTEMPTS = 4


class WebDriver(Driver):
    def __init__(self, settings: Settings, browser: Browser | None = None) -> None:
        """A `browser` that is passed in is used, and left running."""
        super().__init__(settings)
        self._scope = Scope(settings)
        self._findings = Findings(self.notes)
        self._server = Server(settings, self._scope.start)
        self._shared_browser = browser
        self._browser: Browser | None = None
        self._profile: Profile | None = None
        self._screen = Screen("")
        self._trigger = ""

    @property
    def page(self) -> Page | None:
        return self._tabs.front if self._profile and self._tabs.pages else None

    def open(self) -> None:
        settings, scope, findings = self.settings, self._scope, self._findings
        if not settings.start_url:
            raise SetupError("SUTConnectorValue must hold the app's URL, such as http://localhost:8000/.")
        self._browser = browser = self._shared_browser or Browser(settings)
        self._guard = Guard(scope, findings)
        self._tabs = Tabs(settings, scope, findings, browser.pump)
        self._traffic = Traffic(settings, scope, findings, browser.pump.nudge)
        self._console = Console(settings, scope, findings, self._traffic, self._guard)
        self._settler = Settler(settings, self._tabs, self._traffic)
        self._operator = Operator(self._tabs, scope, self._settler.settle)
        self._profile = Profile(settings, scope, browser, self._guard, self._watch)
        self._camera = Camera(settings, self._tabs, self._profile)
        self._entrance = Entrance(
            settings, scope, findings, self._guard, self._tabs, self._traffic, self._operator, self._settler
        )

    def begin(self) -> None:
        assert self._browser and self._profile
        browser, profile = self._browser, self._profile
        self.end()
        if self.settings.server_command:
            self._server.ensure_running()
            self._server.skip_output()
        try:
            self._tabs.pages = [browser.pump.call(profile.open_tab, self.settings.startup_time + 30)]
        except (Error, Stalled) as error:
            raise AppUnavailable(f"The browser could not open a tab. {error}") from None
        self._traffic.forget()
        self._findings.take()
        self._findings.ended = False
        self._findings.typed.clear()
        self._trigger = ""
        with self._contained():
            self._entrance.enter()

    def settle(self) -> None:
        with self._contained():
            self._settler.settle()
            self._entrance.close_door()

    def observe(self) -> Observation:
        tabs, screen = self._tabs, Screen(self._screen.url, self._screen.title)
        with self._contained():
            self._camera.anticipate()
            screen = self._read()
            self._camera.finish()
        if ended := self._findings.ended or not tabs.pages:
            return Observation(list, bytes, self._scope.location(screen.url), screen.title, ended=ended)
        if tabs.question:
            screen.widgets = question_widgets(tabs.question, tabs.answer)
        else:
            screen.widgets += alert_widgets(tabs.alerts, self.settings.wanted_tags)
        if screen.url.startswith("chrome-error:"):
            screen.url = self._traffic.asked
        self._screen = screen
        if screen.is_cut:
            limits = "10,000 widgets, 200,000 elements or 500 levels"
            self._findings.note(f"A page has more than {limits}. The rest of it was left out.", vital=True)
        document = self._traffic.document
        is_alone = len(tabs.pages) == 1 and not tabs.question  # a pop-up may need the page that opened it
        is_plain = is_alone and document and document.method == "GET" and document.status < 400
        return Observation(
            lambda: screen.widgets,
            self._camera.take,
            self._scope.location(screen.url),
            screen.title,
            commands=[] if tabs.question else self._commands(screen),
            addressable=bool(is_plain and document and document.url == screen.url.partition("#")[0]),
            halted=bool(tabs.question),
            read_text=self._text,
            text_hash=screen.text_hash,
        )

    def execute(self, action: Action) -> Effects:
        traffic, last = self._traffic, (action.parts or (action,))[-1]
        self._guard.logging_in = False
        self._tabs.alerts.clear()
        self._console.excuse = ""
        traffic.answers.clear()
        traffic.link = self._scope.url(last.widget.href) if last.widget and last.widget.role == "link" else ""
        self._trigger = mask(str(last.widget or last.kind))
        self._findings.typed.extend(part.value or "" for part in action.parts or (action,) if part.kind is Kind.TYPE)
        self._settler.mark()
        with self._contained():
            self._perform(action)
            self._settler.settle()
        return Effects(tuple(request for sign, request in traffic.answers if sign not in self._settler.polled))

    def faults(self, linger: bool = False) -> list[Fault]:
        if linger:
            with self._contained():
                self._settler.settle(linger=True)
        with suppress(Error):
            self._tabs.pump.wait(lambda: not self._console.busy, self.settings.time_to_freeze)
        return self._server.join(self._findings.take())

    def end(self) -> None:
        if self._profile and (self._tabs.pages or self._findings.ended):
            damaged = self._tabs.is_held()
            self._findings.ended = True
            self._profile.close_tabs(self._tabs.forget(), self._traffic.origins, damaged=damaged)

    def close(self) -> None:
        profile, self._profile = self._profile, None
        browser, self._browser = self._browser, None
        self._findings.ended = True
        try:
            if profile:
                profile.close()
            if browser and not self._shared_browser:
                browser.close()
        finally:
            self._server.stop()

    def _perform(self, action: Action) -> None:
        try:
            self._operator.perform(action, self._screen)
        except Error as error:
            if "crashed" in error.message:
                raise
            if "closed" not in error.message:  # a click may close its own tab
                raise ActionFailed(error.message.splitlines()[0]) from None

    def _watch(self, context: BrowserContext) -> None:
        for listener in (self._tabs, self._traffic, self._console):
            listener.watch(context)

    @contextmanager
    def _contained(self) -> Iterator[None]:
        """Whatever stops the page in mid-call shows in the next observation, and is not an error here."""
        tabs = self._tabs
        tabs.holds_questions = True
        try:
            yield
        except Halted:
            pass
        except Stalled:
            self._findings.fault(self._freeze(), fatal=True)
        except Error:
            with suppress(Error):
                tabs.wait(bool, 0.2)  # a crash is announced after the calls that it broke
        finally:
            tabs.holds_questions = False
        if self._browser and (self._findings.ended or not tabs.pages or not tabs.pump.is_alive):
            self._browser.check()

    def _freeze(self) -> Fault:
        if request := next(iter(self._traffic.navigations), None):
            return self._traffic.fault("The server hangs on", request.method, request.url, FaultKind.FREEZE)
        return self._tabs.page_fault("The page froze", FaultKind.FREEZE, self._tabs.front, self._trigger)

    def _read(self) -> Screen:
        tabs = self._tabs
        for attempts_left in reversed(range(_READ_ATTEMPTS)):
            try:
                screen = read_screen(tabs, self._scope)
            except Error:  # a late navigation
                if not attempts_left or not tabs.pages:
                    raise
            else:
                if len(tabs.pages) > 1 and not screen.widgets and screen.url in ("about:blank", ""):
                    tabs.close(tabs.front)  # all that is left of a download or a blocked pop-up
                elif not self._entrance.screen_again(screen):
                    return screen
            self._camera.forget()
            self._settler.settle()
        return read_screen(tabs, self._scope)

    def _commands(self, screen: Screen) -> list[Action]:
        commands = [Action(Kind.KEY, value=key) for key in screen.keys]
        if screen.scrolls:
            commands += [Action(Kind.SCROLL, value=way) for way in ("down", "up")]
        if screen.can_go_back or len(self._tabs.pages) > 1:
            commands.append(Action(Kind.BACK))
        is_dead_end = not any(widget.abilities and not widget.blocked for widget in screen.widgets)
        if is_dead_end and screen.url != self._scope.start:
            commands.append(Action(Kind.GOTO, value=self._scope.location(self._scope.start)))
        return commands

    def _text(self) -> str:
        with suppress(Error, Halted, Stalled):
            return self._tabs.ask(self._tabs.front.main_frame, "text") or ""
        return ""
