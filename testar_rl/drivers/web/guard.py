"""Keeps the browser inside the app: no navigation away from it, and no writes to other hosts."""

import json
import re
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin

from playwright.sync_api import APIResponse, Browser, BrowserContext, Error, Request, Route

from testar_rl.drivers.web.findings import Findings
from testar_rl.drivers.web.scope import LEAVES, Scope, host_of

_READS = ("GET", "HEAD", "OPTIONS")
_MAY_WRITE = ("Document", "XHR", "Fetch", "Ping", "CSPViolationReport", "Other")
_KEEP_METHOD = (307, 308)
_MOST_REDIRECTS = 20


class Guard:
    """Decides. The functions below enforce it, each in its own way."""

    def __init__(self, scope: Scope, findings: Findings) -> None:
        self._scope = scope
        self._findings = findings
        self.headers: dict[str, str] = {}
        self.on_new_headers: Callable[[], object] = bool
        self.logging_in = False
        """While set, the browser may visit a single sign-on host, and write to the ones that it has visited."""
        self._sign_on_hosts: set[str] = set()
        self.last_refused = ""

    def admits(self, method: str, url: str, *, navigates: bool) -> bool:
        """`navigates` is for the page of a whole tab."""
        writes = method not in _READS
        if self.logging_in and navigates and not writes:
            self._sign_on_hosts.add(host_of(url))
        if self.logging_in and host_of(url) in self._sign_on_hosts:
            return True
        if navigates and (reason := self._scope.refusal(url)):
            if reason == LEAVES:
                self._refuse("Navigation to", url)
            return False
        if writes and not self._scope.is_app(url):
            self.refuse_write(url)
            return False
        return True

    def is_plainly_fine(self, url: str) -> bool:
        return not self._scope.refusal(url)

    def refuse_write(self, url: str) -> None:
        self._refuse("Writing to", url)

    def headers_for(self, url: str, sent: dict[str, str]) -> dict[str, str] | None:
        """None if nothing is to be added."""
        if not self.headers or not self._scope.is_named(url):
            return None
        return {name.lower(): value for name, value in (*sent.items(), *self.headers.items())}

    def use_basic(self, username: str, password: str) -> str:
        """Returns the token, which is as secret as the password."""
        token = b64encode(f"{username}:{password}".encode()).decode()
        self.headers["Authorization"] = f"Basic {token}"
        self.on_new_headers()
        return token

    def _refuse(self, what: str, url: str) -> None:
        cure = self._scope.line_allowing(url)
        self.last_refused = f"{what} {host_of(url) or url} was blocked. To allow it, set `{cure}`."
        self._findings.note(self.last_refused, vital=True)


class Interceptor:
    """The fast path. It sees each hop of a redirect, pop-ups and workers too, and leaves the HTTP cache on."""

    def __init__(self, browser: Browser, guard: Guard) -> None:
        self._guard = guard
        self._session = browser.new_browser_cdp_session()
        self._session.on("Fetch.requestPaused", self._decide)
        self._enable()
        guard.on_new_headers = self._enable

    def _enable(self) -> None:
        patterns = [{"urlPattern": "*"}] if self._guard.headers else [{"resourceType": kind} for kind in _MAY_WRITE]
        self._session.send("Fetch.enable", {"patterns": patterns})

    def close(self) -> None:
        self._session.detach()

    def _decide(self, paused: dict[str, Any]) -> None:
        request, reply = paused["request"], {"requestId": paused["requestId"]}
        url, is_document = request["url"], paused["resourceType"] == "Document"
        with suppress(Error):  # the page has gone meanwhile
            navigates = is_document and not self._guard.is_plainly_fine(url) and self._is_tab(paused["frameId"])
            if not self._guard.admits(request["method"], url, navigates=navigates):
                # An aborted navigation leaves the page as it is; any other failure would show an error page.
                reason = "Aborted" if is_document else "BlockedByClient"
                self._session.send("Fetch.failRequest", {**reply, "errorReason": reason})
                return
            if headers := self._guard.headers_for(url, request["headers"]):
                reply["headers"] = [{"name": name, "value": value} for name, value in headers.items()]
            self._session.send("Fetch.continueRequest", reply)

    def _is_tab(self, frame_id: str) -> bool:
        """A tab has the id of its main frame."""
        targets = self._session.send("Target.getTargets")["targetInfos"]
        return any(target["targetId"] == frame_id and target["type"] == "page" for target in targets)


def guard_by_routes(context: BrowserContext, guard: Guard) -> None:
    """The portable path. Playwright does not route redirects, so those that matter are followed here."""

    def decide(route: Route, request: Request) -> None:
        navigates = navigates_tab(request)
        with suppress(Error):  # the page has gone meanwhile
            if not guard.admits(request.method, request.url, navigates=navigates):
                route.abort("aborted" if request.is_navigation_request() else "blockedbyclient")
            elif request.url.startswith("http") and (navigates or request.method not in _READS or guard.headers):
                _relay(route, request, guard, navigates)
            else:
                route.continue_()

    context.route(re.compile(""), decide)


def _relay(route: Route, request: Request, guard: Guard, navigates: bool) -> None:
    url, method = request.url, request.method
    for _ in range(_MOST_REDIRECTS):
        try:
            headers = guard.headers_for(url, request.headers)
            answer = route.fetch(url=url, method=method, headers=headers, max_redirects=0, timeout=0)
        except Error as error:
            return route.abort("connectionrefused" if "ECONNREFUSED" in error.message else "failed")
        if not 300 < answer.status < 400 or "location" not in answer.headers:
            return route.fulfill(response=answer)
        url = urljoin(url, answer.headers["location"])
        method = method if answer.status in _KEEP_METHOD else "GET"
        if not guard.admits(method, url, navigates=navigates):
            return route.abort("aborted")
        if method == "GET":
            return _redirect(route, answer, url) if navigates else route.fulfill(response=answer)
    return route.abort()


def _redirect(route: Route, answer: APIResponse, url: str) -> None:
    """Starts a new navigation, which is routed again."""
    address = json.dumps(url).replace("<", "\\u003c")
    route.fulfill(content_type="text/html", body=f"<script>location.replace({address})</script>")
    answer.dispose()


def navigates_tab(request: Request) -> bool:
    if not request.is_navigation_request():
        return False
    try:
        return request.frame.parent_frame is None
    except Error:  # a pop-up has no frame until its first page arrives
        return True
