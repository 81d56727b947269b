"""The app's server, when ServerCommand starts it."""

import socket
import time
from dataclasses import replace
from urllib.parse import urlsplit

from testar_rl.config.schema import Settings
from testar_rl.core.errors import AppUnavailable, SetupError
from testar_rl.core.faults import Fault, FaultKind
from testar_rl.drivers.output import watch_process
from testar_rl.drivers.processes import Child, describe_exit
from testar_rl.drivers.web.traffic import SERVER_GONE

_TRACEBACK_TIME = 0.1
"""A server may print the traceback of a 500 only after it has answered."""
_STRAGGLER_TIME = 1.0
_CLIENT_LEFT = ("BrokenPipeError", "ConnectionResetError", "ConnectionAbortedError", "ECONNRESET", "EPIPE")


class Server:
    def __init__(self, settings: Settings, start_url: str) -> None:
        self._settings = settings
        self._url = start_url
        self._child: Child | None = None
        self._noise: set[str] = set()
        self._owed_until = 0.0

    def ensure_running(self) -> None:
        if self._child and self._listens():
            return
        self.stop()
        settings = self._settings
        if self._listens():
            raise SetupError(f"Something already answers at {self._url}. Stop it, or leave out ServerCommand.")
        self._child = child = Child(settings.server_command, cwd=settings.base_dir)
        self._watcher = watch_process(child, settings, self._noise)
        deadline = time.monotonic() + settings.startup_time
        while not self._listens():
            status = child.wait(0.03)
            if status or (status == 0 and not child.processes()):
                raise self._unavailable(f"ended with {describe_exit(status)}")
            if time.monotonic() > deadline:
                raise self._unavailable(f"ran for {settings.startup_time:g} s (StartupTime)")
        self._watcher.baseline()

    def skip_output(self) -> None:
        """What is printed between two sequences is no step's doing."""
        if self._child:
            self._watcher.faults()

    def join(self, seen: list[Fault]) -> list[Fault]:
        """Adds what the server printed to what the browser saw. A failed request and its traceback are one fault."""
        if not self._child:
            return seen
        failed = next((each for each in seen if each.kind == FaultKind.HTTP_ERROR or each is SERVER_GONE), None)
        printed = self._printed()
        if failed and not printed:
            time.sleep(_TRACEBACK_TIME)
            printed = self._printed()
        traces = [fault for fault in printed if fault.kind == FaultKind.TRACEBACK]
        others = [fault for fault in printed if fault.kind != FaultKind.TRACEBACK]
        if not failed:
            late, self._owed_until = time.monotonic() < self._owed_until, 0 if traces else self._owed_until
            return seen + (others if late else printed)
        if not traces:
            self._owed_until = time.monotonic() + _STRAGGLER_TIME
        output = "\n\n".join(trace.details for trace in traces) or self._child.last_output() * (failed is SERVER_GONE)
        joined = replace(failed, details=f"{failed.details}\n{output}".strip())
        if traces:
            joined = replace(joined, source=traces[0].source, exception=traces[0].message)
        return [joined if fault is failed else fault for fault in seen] + others

    def stop(self) -> None:
        child, self._child = self._child, None
        if child:
            child.stop()

    def _printed(self) -> list[Fault]:
        return [fault for fault in self._watcher.faults() if not any(name in fault.message for name in _CLIENT_LEFT)]

    def _listens(self) -> bool:
        address = urlsplit(self._url)
        try:
            socket.create_connection(
                (address.hostname, address.port or socket.getservbyname(address.scheme)), 1
            ).close()
        except OSError:
            return False
        return True

    def _unavailable(self, what: str) -> AppUnavailable:
        assert self._child
        output = self._child.last_output()
        said = f" Its last output:\n{output}" if output else ""
        return AppUnavailable(f"ServerCommand {what}, and nothing answers at {self._url}.{said}")
