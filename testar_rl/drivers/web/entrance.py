"""Gets into the app at the start of a sequence, and back in when it asks to log in again."""

import re
from urllib.parse import unquote, urljoin, urlsplit

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action
from testar_rl.core.errors import ActionFailed, AppUnavailable, SetupError
from testar_rl.drivers.web.findings import Findings
from testar_rl.drivers.web.guard import READS, Guard
from testar_rl.drivers.web.login import FormLogin, is_wall, shield_session
from testar_rl.drivers.web.operating import Operator
from testar_rl.drivers.web.profile import keep_secret
from testar_rl.drivers.web.pump import Halted, Stalled
from testar_rl.drivers.web.reading import Screen, read_screen
from testar_rl.drivers.web.scope import Scope, host_of
from testar_rl.drivers.web.settling import Settler
from testar_rl.drivers.web.tabs import Tabs
from testar_rl.drivers.web.traffic import Traffic

_CREDENTIALS = re.compile(r"auth|token|key|cookie|session|user", re.IGNORECASE)


class Entrance:
    def __init__(
        self,
        settings: Settings,
        scope: Scope,
        findings: Findings,
        guard: Guard,
        tabs: Tabs,
        traffic: Traffic,
        operator: Operator,
        settler: Settler,
    ) -> None:
        self._settings = settings
        self._scope = scope
        self._findings = findings
        self._guard = guard
        self._tabs = tabs
        self._traffic = traffic
        self._operator = operator
        self._settler = settler
        self._form = FormLogin(settings, self._read, self._perform)
        self._uses_form = bool(settings.username)
        self._was_inside = False
        for name, _, value in (header.partition(":") for header in settings.web_headers):
            guard.headers[name.strip()] = value.strip()
            keep_secret(settings, "WebHeaders", value.strip(), value.strip().rpartition(" ")[2])
        address = urlsplit(settings.start_url)
        if address.username:
            self._use_basic(unquote(address.username), unquote(address.password or ""))
        has_credentials = any(map(_CREDENTIALS.search, guard.headers))
        self._brings_login = bool(has_credentials or settings.web_cookies or settings.storage_state)
        self._has_login = bool(self._brings_login or settings.username or settings.protocol_class)

    def enter(self) -> None:
        settings, scope = self._settings, self._scope
        self._guard.logging_in = self._has_login
        self._was_inside = False
        self._load(urljoin(scope.start, settings.login_url) if self._uses_form else scope.start)
        if self._uses_form and self._challenge().lower().startswith("basic"):
            self._use_basic(settings.username, settings.password)
            self._uses_form = False
            self._load(scope.start)
        if self._uses_form:
            self._log_in()
            if settings.login_url and self._tabs.front.url != scope.start:
                self._load(scope.start)
        if settings.protocol_class and not settings.username:
            self._traffic.answers.clear()
            return  # it may yet log in
        self._guard.logging_in = False
        self._check_arrival()

    def close_door(self) -> None:
        """Ends the time in which a protocol may log in, and checks that a login that it tried has worked."""
        was_open, self._guard.logging_in = self._guard.logging_in, False
        tried = was_open and any(request.method not in READS for _, request in self._traffic.answers)
        if tried and is_wall(screen := read_screen(self._tabs, self._scope, keep_handles=True)):
            raise SetupError(f"The protocol's login failed: {screen.url} still asks for a password.")

    def screen_again(self, screen: Screen) -> bool:
        """Shields the login on a screen that is about to be explored. Says whether it had to log in again."""
        if not self._scope.shows_app(screen.url):
            screen.widgets = []
        if not self._has_login:
            return False
        if self._form.is_back(screen):
            self._guard.logging_in = True
            try:
                self._log_in()
            finally:
                self._guard.logging_in = False
            return True
        if not is_wall(screen):
            self._was_inside = True
            shield_session(screen)
        elif self._was_inside and not self._uses_form and self._traffic.was_redirected():
            self._findings.ended = True  # the next sequence logs in as this one did
        return False

    def _load(self, url: str) -> None:
        traffic, patience = self._traffic, self._settings.startup_time
        self._guard.last_refused = ""
        self._settler.mark()
        try:
            self._operator.go_to(url, max(patience - self._settings.time_to_freeze, 0))
            self._settler.settle(patience=patience)
        except Stalled:
            if traffic.navigations:
                raise AppUnavailable(f"{url} did not answer in time (StartupTime).") from None
            raise
        except Halted:
            if traffic.document:
                raise
        if not traffic.document or self._tabs.front.url.startswith(("about:", "chrome-error:")):
            reason = self._guard.last_refused or f"{traffic.failure or 'It gave no page'}. Is the app running there?"
            self._findings.take()
            raise AppUnavailable(f"Cannot open {url}: {reason}")

    def _log_in(self) -> None:
        self._guard.last_refused = ""
        try:
            self._form.log_in()
        except (SetupError, ActionFailed) as error:
            prefix = "The login failed: " if isinstance(error, ActionFailed) else ""
            raise SetupError(f"{prefix}{error} {self._guard.last_refused}".strip()) from None
        document = self._traffic.document
        if document and document.method == "POST" and document.status >= 400:
            raise SetupError(f"The login as {self._settings.username} failed: the app answered {document.status}.")

    def _check_arrival(self) -> None:
        document, url = self._traffic.document, self._tabs.front.url
        if not self._scope.shows_app(url):
            cure = f"If that is part of the app, set `{self._scope.line_allowing(url)}`."
            raise SetupError(f"The login did not lead back to the app, but ended at {host_of(url)}. {cure}")
        if document and document.status in (401, 403):
            cure = "The login was not accepted." if self._has_login else "Set Username and Password, or another login."
            raise SetupError(f"{self._scope.start} answered {document.status}. {cure}")
        if document and document.status in (404, 410):
            self._findings.note(f"The start page answers {document.status}. Check SUTConnectorValue.")
        if not self._uses_form and is_wall(self._read()):
            if self._brings_login:
                raise SetupError(f"The login was not accepted, or has expired: {url} asks for a password.")
            self._findings.note("The start page asks to log in. Set Username and Password to test what lies behind it.")

    def _challenge(self) -> str:
        document = self._traffic.document
        return document.response.headers.get("www-authenticate", "") if document and document.status == 401 else ""

    def _use_basic(self, username: str, password: str) -> None:
        keep_secret(self._settings, "Password", self._guard.use_basic(username, password))

    def _read(self) -> Screen:
        return read_screen(self._tabs, self._scope)

    def _perform(self, action: Action, screen: Screen) -> None:
        self._settler.mark()
        self._operator.perform(action, screen)
        self._settler.settle()
