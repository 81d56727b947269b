"""Keeps the browser inside the app: no navigation away from it, and no writes to other hosts."""

from base64 import b64encode
from collections.abc import Callable

from testar_rl.drivers.web.findings import Findings
from testar_rl.drivers.web.scope import LEAVES, Scope, host_of

READS = ("GET", "HEAD", "OPTIONS")


class Guard:
    """Decides. interception.py enforces it."""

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
        writes = method not in READS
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
