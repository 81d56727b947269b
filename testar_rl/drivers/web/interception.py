"""Puts each request that could do harm before the guard, in one of two ways."""

import json
import re
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin

from playwright.sync_api import APIResponse, Browser, BrowserContext, Error, Request, Route

from testar_rl.drivers.web.guard import READS, Guard

_MAY_WRITE = ("Document", "XHR", "Fetch", "Ping", "CSPViolationReport", "Other")
_KEEP_METHOD = (307, 308)
_MOST_REDIRECTS = 20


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


class Router:
    """The portable path. Playwright does not route redirects, so those that matter are followed here."""

    def __init__(self, context: BrowserContext, guard: Guard) -> None:
        self._client = context.request
        self._guard = guard
        self._fetched: dict[str, APIResponse] = {}
        context.route(re.compile(""), self._decide)

    def _decide(self, route: Route, request: Request) -> None:
        url, navigates = request.url, navigates_tab(request)
        with suppress(Error):  # the page has gone meanwhile
            if navigates and url in self._fetched:
                route.fulfill(response=self._fetched.pop(url))
            elif not self._guard.admits(request.method, url, navigates=navigates):
                route.abort("aborted" if request.is_navigation_request() else "blockedbyclient")
            elif url.startswith("http") and (
                navigates or request.method not in READS or self._guard.headers_for(url, {})
            ):
                self._relay(route, request, navigates)
            else:
                route.continue_()

    def _relay(self, route: Route, request: Request, navigates: bool) -> None:
        url, method = request.url, request.method
        for hop in range(_MOST_REDIRECTS):
            sent = request.headers if method == request.method else {}
            try:
                answer = self._client.fetch(
                    url,
                    method=method,
                    headers=self._guard.headers_for(url, sent) or sent,
                    data=request.post_data_buffer if method == request.method else None,
                    max_redirects=0,
                    timeout=0,
                )
            except Error as error:
                return route.abort("connectionrefused" if "ECONNREFUSED" in error.message else "failed")
            if not 300 < answer.status < 400 or "location" not in answer.headers:
                return self._arrive(route, answer, url) if navigates and hop else route.fulfill(response=answer)
            url = urljoin(url, answer.headers["location"])
            method = method if answer.status in _KEEP_METHOD else "GET"
            if not self._guard.admits(method, url, navigates=navigates):
                return route.abort("aborted" if navigates else "blockedbyclient")
            if method in READS and not navigates and not self._guard.headers_for(url, {}):
                return route.fulfill(response=answer)  # the browser may read on by itself
        return route.abort()

    def _arrive(self, route: Route, answer: APIResponse, url: str) -> None:
        """Has the tab ask for the last URL of the redirects, so that it shows that address."""
        self._fetched[url.partition("#")[0]] = answer
        address = json.dumps(url).replace("<", "\\u003c")
        route.fulfill(content_type="text/html", body=f"<script>location.replace({address})</script>")


def navigates_tab(request: Request) -> bool:
    if not request.is_navigation_request():
        return False
    try:
        return request.frame.parent_frame is None
    except Error:  # a pop-up has no frame until its first page arrives
        return True
