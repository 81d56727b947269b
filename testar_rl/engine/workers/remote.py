"""A session in another process."""

import pickle
import subprocess
import sys
import threading
import weakref
from contextlib import suppress
from typing import Any, Protocol

from testar_rl.config.schema import Settings
from testar_rl.core.errors import AppUnavailable
from testar_rl.drivers.processes import describe_exit
from testar_rl.engine.data_reset import COMMAND_TIME_LIMIT
from testar_rl.engine.workers.link import Ask, Link
from testar_rl.engine.workers.parcel import Parcel
from testar_rl.engine.workers.wire import RunEnd

_SPARE_SECONDS = 60


class Channel(Protocol):
    def exchange(self, request: bytes, timeout: float) -> bytes:
        """Raises AppUnavailable if the process is lost."""

    def stop(self) -> None: ...


class WorkerProcess:
    """It ends with its input, and so with this process. A terminal's Ctrl-C does not reach it."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-Pum", f"{__package__}.serving"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._end = weakref.finalize(self, _end, self._process)  # Dask only drops the actor of a run that has died

    def exchange(self, request: bytes, timeout: float) -> bytes:
        process = self._process
        assert process.stdin and process.stdout
        alarm = threading.Timer(timeout, process.kill)
        alarm.start()
        try:
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            return bytes(pickle.load(process.stdout))
        except (OSError, ValueError, EOFError, pickle.UnpicklingError):
            how = describe_exit(process.wait())
            why = f"gave no answer in {timeout:.0f} s" if alarm.finished.is_set() else f"ended with {how}"
            raise AppUnavailable(f"The worker's process {why}.") from None
        finally:
            alarm.cancel()

    def stop(self) -> None:
        self._end()


def _end(process: "subprocess.Popen[bytes]") -> None:
    process.kill()  # its watchdog sees to the rest
    with suppress(OSError), process:
        pass


class RemoteLink(Link):
    def __init__(self, settings: Settings, worker: int, ask: Ask, channel: Channel, parcel: Parcel | None = None):
        self._opening = (parcel or settings, worker)
        self._channel = channel
        self._wire = RunEnd(ask)
        self._patience = _SPARE_SECONDS + 10 * settings.time_to_freeze + settings.time_to_wait_after_action
        self._start_time = 4 * settings.startup_time + COMMAND_TIME_LIMIT * bool(settings.reset_command)

    def ask(self, name: str, *arguments: Any) -> Any:
        request = self._wire.write((name, *(self._opening if name == "open" else arguments)))
        timeout = self._patience + self._start_time * (name in ("open", "begin"))
        result = self._wire.read(self._channel.exchange(request, timeout))
        if isinstance(result, Exception):
            raise result
        return result

    def close(self) -> None:
        try:
            self.ask("close")
        finally:
            self._channel.stop()

    def abort(self) -> None:
        self._channel.stop()
