"""Workers on the machines of a Dask cluster. An actor there only starts a worker's process and relays its bytes."""

import asyncio
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from testar_rl.config.schema import Settings
from testar_rl.core.errors import AppUnavailable, SetupError
from testar_rl.engine.workers.link import Ask, Link
from testar_rl.engine.workers.parcel import Parcel
from testar_rl.engine.workers.remote import RemoteLink, WorkerProcess

_POLL_SECONDS = 0.5


class Relay:
    """The actor. Dask runs plain methods of all its actors in one thread, so each of these brings its own."""

    def __init__(self) -> None:
        self._process = WorkerProcess()
        self._thread = ThreadPoolExecutor(1)

    async def exchange(self, request: bytes, timeout: float) -> bytes:
        return await asyncio.wrap_future(self._thread.submit(self._process.exchange, request, timeout))

    async def stop(self) -> None:
        await asyncio.to_thread(self._process.stop)


class Cluster:
    def __init__(self, settings: Settings) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise SetupError("DaskScheduler needs Dask. Run: pip install 'testar-rl[cluster]'") from None
        self._settings = settings
        self._parcel = Parcel.pack(settings)
        self._places: dict[int, str] = {}
        self._placing = threading.Lock()
        connect: Any = Client  # which is not annotated
        try:
            self._client = connect(settings.dask_scheduler, timeout=settings.startup_time)
        except Exception as error:  # even a TypeError, for tls:// without certificates
            raise SetupError(f"Cannot reach the Dask scheduler at {settings.dask_scheduler}: {error}") from None

    def connect(self, worker: int, ask: Ask) -> Link:
        patience = self._settings.startup_time
        try:
            self._client.wait_for_workers(1, timeout=patience)
            task = self._client.submit(Relay, actor=True, pure=False, workers=[self._place(worker)])
            channel = _ActorChannel(task, task.result(patience))
        except Exception as error:  # Dask's own, and whatever the other machine raised
            raise AppUnavailable(
                f"No worker could be started through {self._settings.dask_scheduler}, whose machines all need this "
                f"release of testar-rl. {type(error).__name__}: {error}"
            ) from None
        return RemoteLink(self._settings, worker, ask, channel, self._parcel)

    def close(self) -> None:
        self._client.close()

    def _place(self, worker: int) -> str:
        """The Dask worker that has the fewest of ours."""
        with self._placing:
            self._places.pop(worker, None)
            load = Counter(self._places.values())
            address: str = min(self._client.nthreads(), key=lambda address: load[address])
            self._places[worker] = address
            return address


class _ActorChannel:
    def __init__(self, task: Any, actor: Any) -> None:
        self._task = task
        self._actor = actor
        self._stopped = False

    def exchange(self, request: bytes, timeout: float) -> bytes:
        give_up = time.monotonic() + timeout + 5
        try:
            reply = self._actor.exchange(request, timeout)
            while not self._stopped and self._task.status == "finished" and time.monotonic() < give_up:
                with suppress(TimeoutError):
                    return bytes(reply.result(_POLL_SECONDS))
        except AppUnavailable:
            self._stopped = True
            raise
        except Exception:  # Dask has many ways to say that a machine is gone
            pass
        self._stopped = True
        raise AppUnavailable("The Dask worker or scheduler was lost.")

    def stop(self) -> None:
        self._stopped = True
        with suppress(Exception):
            self._actor.stop().result(4 * _POLL_SECONDS)
        with suppress(Exception):
            self._task.cancel()
