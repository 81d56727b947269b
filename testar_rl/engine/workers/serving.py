"""A worker's process: answers the calls on its standard input, and ends with that input, even in mid-call."""

import os
import pickle
import threading
import traceback
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, BinaryIO

from testar_rl.config.schema import Settings
from testar_rl.core.errors import AppUnavailable, SetupError
from testar_rl.drivers.processes import Scratch
from testar_rl.engine.user_code import blaming_user_code
from testar_rl.engine.workers.link import LocalLink
from testar_rl.engine.workers.parcel import Parcel
from testar_rl.engine.workers.wire import WorkerEnd


class Server:
    _link: LocalLink | None = None
    _settings: Settings | None = None

    def __init__(self) -> None:
        self._wire = WorkerEnd()

    def answer(self, request: bytes) -> bytes:
        """An error is the result too."""
        try:
            with blaming_user_code():
                return self._wire.write(self._perform(*self._wire.read(request)))
        except (SetupError, OSError) as error:
            kind, message = AppUnavailable if isinstance(error, AppUnavailable) else SetupError, str(error)
            return self._wire.write(kind(self._redact(message)))
        except Exception:
            return self._wire.write(RuntimeError(f"In a worker:\n{self._redact(traceback.format_exc())}"))

    def _perform(self, name: str, *arguments: Any) -> Any:
        if name == "open":
            given, number = arguments
            self._settings = given.unpack(Scratch().path) if isinstance(given, Parcel) else given
            self._link = LocalLink(self._settings, number)
            return self._link.ask(name)
        if self._link:
            return self._link.close() if name == "close" else self._link.ask(name, *arguments)
        return None

    def _redact(self, text: str) -> str:
        """Only here are the secrets known that the driver came across."""
        return self._settings.redact(text) if self._settings else text


def _listen(source: BinaryIO, requests: SimpleQueue[bytes]) -> None:
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            requests.put(pickle.load(source))
    os._exit(0)  # the watchdog ends whatever the session has started


def main() -> None:
    source, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what a protocol prints must not get among the replies
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(source, requests)).start()
    server = Server()
    try:
        with suppress(BrokenPipeError):
            while True:
                pickle.dump(server.answer(requests.get()), replies)
                replies.flush()
    finally:
        os._exit(1)


if __name__ == "__main__":
    main()
