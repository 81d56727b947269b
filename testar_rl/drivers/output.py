"""Oracles on what an app prints or logs. None of them waits for output."""

import re
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from testar_rl.config.schema import Settings
from testar_rl.core.errors import SetupError
from testar_rl.core.faults import Fault, FaultKind
from testar_rl.drivers.processes import Child
from testar_rl.drivers.tracebacks import find_traces, may_go_on

_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_LONGEST_LINE = 2000
_LONGEST_READ = 1 << 20
_REST_OF_TRACE = 0.03
"""A trace is printed piece by piece. This much silence means that it is whole."""


class OutputWatcher:
    """Turns stack traces, and lines that match `pattern` whole, into faults. `read` gives the bytes that are new."""

    def __init__(
        self,
        read: Callable[[], bytes],
        pattern: re.Pattern[str] | None = None,
        kind: str = FaultKind.SUSPICIOUS_OUTPUT,
        noise: set[str] | None = None,
    ) -> None:
        """Pass the same `noise` set for each start of one app, so that a line that comes late is known as well."""
        self._read = read
        self._pattern = pattern
        self._kind = kind
        self._noise = set() if noise is None else noise
        self._partial = b""

    def baseline(self) -> None:
        """Takes all output so far as noise: it is no fault now, nor when it is printed again."""
        self._noise.update(fault.id for fault in self.faults())

    def faults(self) -> list[Fault]:
        lines = fresh = self._lines()
        for _ in range(10):
            if not fresh or not may_go_on(lines):
                break
            time.sleep(_REST_OF_TRACE)
            lines = lines + (fresh := self._lines())
        traces = list(find_traces(lines))
        found = [trace.fault for trace in traces if trace.fault]
        if self._pattern:
            traced = {at for trace in traces for at in trace.lines}
            plain = (line for at, line in enumerate(lines) if line and at not in traced)
            found += [Fault(line.strip(), self._kind) for line in plain if self._pattern.fullmatch(line)]
        return [fault for fault_id, fault in {each.id: each for each in found}.items() if fault_id not in self._noise]

    def _lines(self) -> list[str]:
        whole, _, self._partial = (self._partial + self._read())[-_LONGEST_READ:].rpartition(b"\n")
        return [line[:_LONGEST_LINE] for line in _COLOUR.sub("", whole.decode(errors="replace")).splitlines()]


def watch_process(child: Child, settings: Settings, noise: set[str] | None = None) -> OutputWatcher:
    """Watches a child's stdout and stderr as the settings ask."""
    read = child.read if settings.process_listener_enabled else bytes
    return OutputWatcher(read, settings.suspicious_process_output, noise=noise)


class FileTail:
    """Reads what is appended to a file from now on. The file may be missing, emptied or rotated at any time."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._offset = 0
        self._last = b""
        self()

    def __call__(self) -> bytes:
        try:
            with self._path.open("rb") as file:
                file.seek(self._offset - len(self._last))
                if file.read(len(self._last)) != self._last:
                    self._offset, self._last = 0, b""
                file.seek(max(self._offset, file.seek(0, 2) - _LONGEST_READ))
                new = file.read()
                self._offset, self._last = file.tell(), (self._last + new)[-256:]
                return new
        except (FileNotFoundError, ProcessLookupError):
            return b""
        except OSError as error:
            raise SetupError(f"LogOracleFiles: cannot read {self._path}: {error.strerror}.") from None


class CommandTail:
    """Runs a shell command at each call, and gives the lines that it did not print the time before."""

    def __init__(self, command: str, settings: Settings) -> None:
        self._command = command
        self._settings = settings
        self._before: Counter[bytes] = Counter()
        self()

    def __call__(self) -> bytes:
        child = Child(self._command, cwd=self._settings.base_dir)
        try:
            status = child.wait(self._settings.time_to_freeze)
            if status is None:
                raise SetupError(f"LogOracleCommands: `{self._command}` must print its log and exit, but runs on.")
            if status in (126, 127):
                raise SetupError(f"LogOracleCommands: cannot run `{self._command}`: {child.last_output()}")
            lines = child.read().splitlines()
        finally:
            child.stop()
        unseen, self._before = self._before, Counter(lines)
        new = []
        for line in lines:
            unseen[line] -= 1
            if unseen[line] < 0:
                new.append(line + b"\n")
        return b"".join(new)


class LogOracle:
    """The LogOracle settings, for any driver. Call `begin` once the app has started, and `faults` after each action."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._watchers: list[OutputWatcher] = []

    def begin(self) -> None:
        """Whatever has been logged up to now is no fault."""
        settings = self._settings
        if settings.log_oracle_enabled:
            self._watchers = [watch_log(FileTail(path), settings) for path in settings.log_oracle_files]
            self._watchers += [
                watch_log(CommandTail(line, settings), settings) for line in settings.log_oracle_commands
            ]

    def faults(self) -> list[Fault]:
        return [fault for watcher in self._watchers for fault in watcher.faults()]


def watch_log(read: Callable[[], bytes], settings: Settings) -> OutputWatcher:
    return OutputWatcher(read, settings.log_oracle_regex, FaultKind.SUSPICIOUS_LOG)
