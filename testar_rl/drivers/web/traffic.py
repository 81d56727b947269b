"""Watches the requests of a sequence: what is under way, what was answered, and which answers are faults."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from playwright.sync_api import BrowserContext, Response
from playwright.sync_api import Request as BrowserRequest

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Request
from testar_rl.core.faults import Fault, FaultKind
from testar_rl.drivers.web.findings import Findings
from testar_rl.drivers.web.interception import navigates_tab
from testar_rl.drivers.web.scope import Scope, host_of, parts, path_of

_CODE = ("document", "script", "stylesheet")
_CALLS = ("document", "xhr", "fetch")
_OUR_DOING = re.compile(r"ABORT|BLOCKED_BY_CLIENT|CANCEL", re.IGNORECASE)
_REFUSED = re.compile(r"CONNECTION_REFUSED|Connection refused|Could not connect", re.IGNORECASE)
_UNANSWERED = {"ERR_EMPTY_RESPONSE": "No answer to", "ERR_TOO_MANY_REDIRECTS": "Endless redirects from"}

SERVER_GONE = Fault("The app's server stopped taking connections", FaultKind.CRASH)


def request_sign(method: str, url: str) -> str:
    """As jobs.js writes it."""
    return f"{method} " + re.sub(r"\d+", "#", re.split(r"[?#]", url, maxsplit=1)[0])


@dataclass(slots=True)
class Document:
    """The latest answer to a tab's navigation."""

    response: Response
    method: str
    url: str
    status: int


class Traffic:
    def __init__(self, settings: Settings, scope: Scope, findings: Findings, changed: Callable[[], None]) -> None:
        self._settings = settings
        self._scope = scope
        self._findings = findings
        self._changed = changed
        self.navigations: dict[BrowserRequest, None] = {}
        """Tabs' pages that were asked for and not yet answered."""
        self.loading: dict[BrowserRequest, str] = {}
        """Frames, scripts and style sheets under way, with their signs. The page itself tracks its other requests."""
        self.started = 0
        """How many navigations there have been."""
        self.asked = ""
        """The URL of the latest one."""
        self.answers: deque[tuple[str, Request]] = deque(maxlen=200)
        self.document: Document | None = None
        self.failure = ""
        """Why the latest navigation got no page."""
        self.origins: set[str] = set()
        self.link = ""
        """The URL of the link being clicked."""

    def watch(self, context: BrowserContext) -> None:
        context.on("request", self._asked)
        context.on("response", self._answered)
        context.on("requestfinished", self._over)
        context.on("requestfailed", self._failed)

    def forget(self) -> None:
        self.navigations.clear()
        self.loading.clear()
        self.origins.clear()
        self.document = None

    def was_redirected(self) -> bool:
        """Whether the latest page came instead of the one that was asked for."""
        return bool(self.document and (self.document.status == 401 or self.document.response.request.redirected_from))

    def fault(self, what: str, method: str, url: str, kind: str = FaultKind.HTTP_ERROR) -> Fault:
        path = path_of(url) or "/"
        details = f"{method} {self._scope.location(url)}"
        return Fault(
            f"{what} {method} {path}", kind, "", details, f"{what} {method} {self._findings.general_path(path)}"
        )

    def _asked(self, request: BrowserRequest) -> None:
        if request.resource_type not in _CODE:
            return
        if request.resource_type == "document":
            self.origins.add("{}://{}".format(*parts(request.url)))
        if navigates_tab(request):
            self.navigations[request] = None
            self.started += 1
            self.asked = request.url
            self.failure = ""
            self._changed()
        else:
            self.loading[request] = request_sign(request.method, request.url)

    def _answered(self, response: Response) -> None:
        request, status = response.request, response.status
        if status < 400 and request.resource_type not in _CALLS:
            return
        method, url = request.method, request.url
        if request in self.navigations:
            self.document = Document(response, method, url, status)
            if status not in (204, 205) and not 300 <= status < 400 and "content-disposition" not in response.headers:
                self.loading.clear()  # what the old page was loading is dropped without an event
                self._over(request)
        if not self._scope.is_app(url):
            if status >= 500:
                self._findings.note(f"{host_of(url)} is not part of the app, and answered {status}.")
            return
        if request.resource_type in _CALLS:
            self._findings.learn_path(path_of(url))
            self.answers.append((request_sign(method, url), Request(method, self._scope.location(url), status)))
        if status >= 500:
            self._findings.fault(self.fault(str(status), method, url))
        elif status in (404, 410) and self._settings.broken_link_oracle and url == self.link.partition("#")[0]:
            self._findings.fault(self.fault(str(status), method, url, FaultKind.BROKEN_LINK))
        elif status >= 400 and self._settings.broken_image_oracle and _is_image(request):
            self._findings.fault(self.fault(str(status), method, url, FaultKind.BROKEN_IMAGE))

    def _failed(self, request: BrowserRequest) -> None:
        reason, url = request.failure or "", request.url
        if request in self.navigations:
            self.failure = reason
        self._over(request)
        if _OUR_DOING.search(reason) or not url.startswith("http"):
            return
        if not self._scope.is_app(url):
            self._findings.note(f"{host_of(url)} is not part of the app, and a request to it failed.")
        elif _REFUSED.search(reason) and host_of(url) == self._scope.host:
            self._findings.fault(SERVER_GONE, fatal=True)
        elif what := _UNANSWERED.get(reason.removeprefix("net::")):
            self._findings.fault(self.fault(what, request.method, url))

    def _over(self, request: BrowserRequest) -> None:
        if request in self.navigations or request in self.loading:
            self.navigations.pop(request, None)
            self.loading.pop(request, None)
            self._changed()


def _is_image(request: BrowserRequest) -> bool:
    return request.resource_type == "image" and "favicon" not in request.url
