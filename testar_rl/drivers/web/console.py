"""Turns uncaught exceptions and console messages into faults."""

import re
from contextlib import suppress
from typing import NamedTuple

from playwright.sync_api import BrowserContext, ConsoleMessage, Error, Frame, WebError

from testar_rl.config.schema import Settings
from testar_rl.core.faults import Fault, FaultKind
from testar_rl.core.text import mask, shorten
from testar_rl.drivers.web.findings import Findings
from testar_rl.drivers.web.guard import Guard
from testar_rl.drivers.web.scope import Scope, host_of, path_of
from testar_rl.drivers.web.script import MARKER
from testar_rl.drivers.web.traffic import Traffic

_FRAME = re.compile(
    r"^\s*(?:at (?:async |new )?(?:(\S+) .*?\(*)??|(\S*)@)((?:https?|file)://\S+?):(\d+):(\d+)\)?", re.M
)
_LIBRARY = re.compile(r"node_modules|/vendors?[/.~-]|/(jquery|react|vue|angular|lodash|zone|polyfills?)\b[^/]*$", re.I)
_THROWS_FOR_CALLER = re.compile(r"(^|\.)(assert\w*|invariant|fail|panic|raise\w*|throw\w*)$", re.IGNORECASE)
_SCRIPT_FILE = re.compile(r"\.([cm]?[jt]sx?|vue|svelte)$")
_BUILD_HASH = re.compile(r"[.-](?=[\w-]*[\dA-Z])[\w-]{8,}(?=\.\w+$)")
_ANY_URL = re.compile(r"(?:https?|wss?)://[^\s'\")]+")
_LOAD_FAILED = re.compile(r"Failed to (fetch|load|execute 'importScripts')|error loading dynamically")


class StackFrame(NamedTuple):
    function: str
    url: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{path_of(self.url).rpartition('/')[2] or path_of(self.url)}:{self.line}"


def stack_frames(stack: str) -> list[StackFrame]:
    return [
        StackFrame(v8_name or name, url, int(line), int(column))
        for v8_name, name, url, line, column in _FRAME.findall(stack)
    ]


class Console:
    def __init__(self, settings: Settings, scope: Scope, findings: Findings, traffic: Traffic, guard: Guard) -> None:
        self._scope = scope
        self._findings = findings
        self._traffic = traffic
        self._guard = guard
        self.excuse = ""
        """Why an exception that comes now is not the app's fault; see page/errors.js."""
        self.busy = 0
        """How many exceptions are still being looked into."""
        self._oracles = {
            "error": (FaultKind.CONSOLE_ERROR, settings.web_console_error_oracle, settings.web_console_error_pattern),
            "warning": (
                FaultKind.CONSOLE_WARNING,
                settings.web_console_warning_oracle,
                settings.web_console_warning_pattern,
            ),
        }

    def watch(self, context: BrowserContext) -> None:
        context.on("weberror", self._thrown)
        context.on("console", self._logged)
        context.on("framenavigated", self._navigated)

    def _navigated(self, _: Frame) -> None:
        self.excuse = ""  # the page that gave it cannot take it back any more

    def _thrown(self, thrown: WebError) -> None:
        error, at = thrown.error, thrown.location
        text = shorten(f"{error.name}: {error.message}" if error.name else error.message or "A rejection", 500)
        text = text.removeprefix("Uncaught (in promise) ")
        if self.excuse:
            self._excused(f"{self.excuse}: {text}")
            return
        frames = stack_frames(error.stack or "")
        if not frames and at["url"].startswith(("http", "file")):
            frames = [StackFrame("", at["url"], at["line"] + 1, at["column"] + 1)]
        own = [frame for frame in frames if self._scope.is_app(frame.url)]
        unloaded = [url for url in _ANY_URL.findall(text) if _LOAD_FAILED.search(text) and not self._scope.is_app(url)]
        if unloaded or (frames and not own):
            host = host_of(unloaded[0] if unloaded else frames[0].url)
            note = f"Not a fault, as it comes from {host}, which is not in WebDomainsAllowed"
            self._findings.note(f"{note}: {shorten(mask(text), 120)}")
            return
        telling = [
            each for each in own if not _LIBRARY.search(each.url) and not _THROWS_FOR_CALLER.search(each.function)
        ]
        top = next(iter(telling or own), None)
        self.busy += 1
        try:
            cause = f"{error.name} {top and self._place(top)}" if top else self._findings.general_text(text)
            if top and not _SCRIPT_FILE.search(path_of(top.url)):
                cause += f" {self._inline_code(top) or self._findings.general_text(text)}"
        finally:
            self.busy -= 1
        details = (error.stack or "").replace(self._scope.origin, "")[:4000]
        self._findings.fault(Fault(text, FaultKind.EXCEPTION, str(top or ""), details, cause))

    def _excused(self, why: str) -> None:
        if not why.startswith("known"):
            self._findings.note(f"Not a fault, as it came {shorten(self._findings.general_text(why), 200)}")

    def _place(self, frame: StackFrame) -> str:
        """In a page, lines and columns move with the data around the script, and one script serves many URLs."""
        name = path_of(frame.url).rpartition("/")[2]
        return f"{_BUILD_HASH.sub('', name)}:{frame.line}:{frame.column}" if _SCRIPT_FILE.search(name) else ""

    def _inline_code(self, frame: StackFrame) -> str:
        """The statement in a page at which an exception arose."""
        document = self._traffic.document
        if document and document.url == frame.url.partition("#")[0]:
            with suppress(Error, IndexError):  # the page has been left, or the script is not in its source
                line = document.response.body().decode(errors="replace").split("\n")[frame.line - 1]
                statement = re.split(r";|</script|\">", line[frame.column - 1 :], maxsplit=1)[0][:80]
                return f"{frame.function} {mask(statement.strip())}" if statement else ""
        return ""

    def _logged(self, message: ConsoleMessage) -> None:
        if message.type == "debug" and message.text.startswith(MARKER):
            topic, _, text = message.text.removeprefix(MARKER).partition(" ")
            if topic == "blocked":
                self._guard.refuse_write(text)
            elif topic == "excuse":
                self.excuse = text
            else:
                self._excused(text)
            return
        kind, wanted, pattern = self._oracles.get(message.type, ("", False, None))
        if not wanted or not pattern or self.excuse:
            return
        text, url = " ".join(message.text.split()), message.location["url"]
        # A failed request is also logged, but it has been judged as a request.
        judged = text.startswith("Failed to load resource") and not re.search(r"status of 4\d\d", text)
        if judged or "favicon" in url or (url.startswith("http") and not self._scope.is_app(url)):
            return
        if pattern.fullmatch(text):
            path = path_of(url)
            cause = self._findings.general_text(text.replace(self._scope.origin, ""))
            self._findings.fault(Fault(shorten(text, 500), kind, path.rpartition("/")[2], cause=cause))
