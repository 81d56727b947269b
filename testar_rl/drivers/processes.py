"""Child processes and scratch folders that end with the run, however the run ends."""

import json
import os
import secrets
import select
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from testar_rl.core.errors import AppUnavailable
from testar_rl.drivers import watchdog
from testar_rl.drivers.watchdog import GRACE, Family

_UNREAD_CHUNKS = 4096
"""Older output is dropped beyond this, so that a flood cannot use up the memory."""

if sys.platform == "win32":
    _OUT_OF_CTRL_C: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _OUT_OF_CTRL_C: dict[str, Any] = {"start_new_session": True}


class _Leftovers:
    """What the watchdog has to clean up if this process dies now."""

    def __init__(self) -> None:
        self.families: dict[str, Family] = {}
        self.folders: set[str] = set()
        self._watchdog: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def publish(self) -> None:
        with self._lock:
            if self._watchdog is None or self._watchdog.poll() is not None:
                self._watchdog = subprocess.Popen(
                    [sys.executable, "-P", watchdog.__file__],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    **_OUT_OF_CTRL_C,
                )
            assert self._watchdog.stdin
            self._watchdog.stdin.write(json.dumps([list(self.families.values()), list(self.folders)]).encode() + b"\n")
            self._watchdog.stdin.flush()


_leftovers = _Leftovers()


class Child:
    """A running command. A terminal's Ctrl-C does not reach it, and it never blocks on its output."""

    def __init__(
        self,
        command: Sequence[str] | str,
        *,
        cwd: Path | None = None,
        env: Mapping[str, str] | None = None,
        pass_fds: Sequence[int] = (),
    ) -> None:
        """A list is run as it is, and a string by the shell. `env` is the whole environment; None inherits ours."""
        marker = f"TESTAR_RL_CHILD_{secrets.token_hex(6).upper()}"
        self._family = _leftovers.families[marker] = Family(marker)
        _leftovers.publish()
        try:
            self._process = subprocess.Popen(
                command,
                shell=isinstance(command, str),
                cwd=cwd,
                env={**(os.environ if env is None else env), "PYTHONUNBUFFERED": "1", marker: "1"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                bufsize=0,
                pass_fds=pass_fds,
                **_OUT_OF_CTRL_C,
            )
        except OSError as error:
            del _leftovers.families[marker]
            raise AppUnavailable(f"Cannot start {error.filename or command[0]}: {error.strerror}.") from None
        self.pid = self._process.pid
        self._family = _leftovers.families[marker] = Family(marker, self.pid, psutil.Process(self.pid).create_time())
        _leftovers.publish()
        self._unread: deque[bytes] = deque(maxlen=_UNREAD_CHUNKS)
        self._latest = b""
        self._reading = threading.Lock()
        assert self._process.stdout
        self._pipe = self._process.stdout
        threading.Thread(target=self._pump, daemon=True).start()

    def poll(self) -> int | None:
        """The exit status, negative for a signal; None while it runs."""
        return self._process.poll()

    def wait(self, timeout: float) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(timeout)
        return self.poll()

    def processes(self) -> list[psutil.Process]:
        """The child and everything that it started, as far as they still run."""
        return self._family.members()

    def read(self) -> bytes:
        """What it has written to stdout and stderr since the last call."""
        self._catch_up()
        return b"".join(self._unread.popleft() for _ in range(len(self._unread)))

    def last_output(self, lines: int = 15) -> str:
        """The end of its output, read or not, for an error message."""
        self._catch_up()
        return "\n".join(self._latest.decode(errors="replace").strip().splitlines()[-lines:])

    def stop(self, grace: float = GRACE) -> None:
        """Ends the whole tree, by force after `grace` seconds. Safe to repeat."""
        if self._family.marker in _leftovers.families:
            self._family.end(grace)
            self.wait(GRACE)
            del _leftovers.families[self._family.marker]
            _leftovers.publish()

    def _pump(self) -> None:
        while not self._pipe.closed:
            if sys.platform == "win32":  # which cannot select on a pipe
                self._take_chunk()
            else:
                with suppress(ValueError, OSError):  # closed by a reader that met the end first
                    select.select([self._pipe], [], [], 1)
                self._catch_up()

    def _catch_up(self) -> None:
        if sys.platform != "win32":
            with self._reading:
                for _ in range(16):
                    if self._pipe.closed or not select.select([self._pipe], [], [], 0)[0]:
                        break
                    self._take_chunk()

    def _take_chunk(self) -> None:
        if chunk := self._pipe.read(16384):
            self._unread.append(chunk)
            self._latest = (self._latest + chunk)[-8192:]
        else:
            self._pipe.close()


class Scratch:
    """A private temporary folder."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="testar-rl-"))
        _leftovers.folders.add(str(self.path))
        _leftovers.publish()

    def remove(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)
        _leftovers.folders.discard(str(self.path))
        _leftovers.publish()


def describe_exit(status: int) -> str:
    """Such as "exit code 3" or "signal SIGSEGV". Shells and sandboxes report a signal as 128 plus its number."""
    with suppress(ValueError):
        return f"signal {signal.Signals(-status if status < 0 else status - 128).name}"
    return f"exit code {status}"
