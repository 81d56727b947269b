"""The workers of a run. Each has a thread, and the threads take turns at the one model."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager, suppress

from testar_rl.config.schema import Settings
from testar_rl.engine.user_code import blaming_user_code
from testar_rl.engine.workers.copies import refuse_sharing
from testar_rl.engine.workers.link import LocalLink
from testar_rl.engine.workers.remote import RemoteLink, WorkerProcess
from testar_rl.engine.workers.worker import Connect, Worker

_SIGNAL_SECONDS = 0.1
"""A signal that another thread gets is handled only when the main one wakes."""


def worker_count(settings: Settings) -> int:
    return min(settings.workers, settings.sequences or settings.workers)


class Crew:
    """Inside `with`, the caller has the turn. A lone worker runs in the caller's thread and process."""

    def __init__(self, settings: Settings, stop: threading.Event) -> None:
        self._settings = settings
        self._stop = stop
        self._size = worker_count(settings)
        self._turn = threading.RLock()
        self._cleanup = ExitStack()
        self._failure: Exception | None = None

    def __enter__(self) -> "Crew":
        if self._size > 1:
            refuse_sharing(self._settings)
        connect = self._way_to_sessions()
        self.workers = [Worker(self._settings, number + 1, connect, self._turn) for number in range(self._size)]
        self._turn.acquire()
        return self

    def __exit__(self, *_: object) -> None:
        with self._cleanup:
            self._failure = None
            self.each(Worker.close)

    def each(self, job: Callable[[Worker], object]) -> None:
        """Has all workers do the job at once. The first to fail stops the others, and its error is raised."""
        with self._waiting():
            if self._size == 1:
                self._in_turn(job, self.workers[0])
            else:
                self._in_threads(job)
        if self._failure:
            raise self._failure

    @contextmanager
    def repeating(self, chore: Callable[[], object], seconds: float) -> Iterator[None]:
        """Has the chore done in its turn, which comes even while every worker hangs."""
        done = threading.Event()

        def repeat() -> None:
            while not done.wait(seconds):
                self._in_turn(chore)

        thread = threading.Thread(target=repeat, daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            with self._waiting():
                thread.join()

    def _in_threads(self, job: Callable[[Worker], object]) -> None:
        with ThreadPoolExecutor(self._size) as threads:
            jobs = [threads.submit(self._in_turn, job, worker) for worker in self.workers]
            try:
                while wait(jobs, _SIGNAL_SECONDS).not_done:
                    pass
            except KeyboardInterrupt:  # the second Ctrl-C
                for worker in self.workers:
                    worker.abort()

    def _in_turn(self, job: Callable[..., object], *arguments: object) -> None:
        try:
            self._turn.acquire()
            with blaming_user_code():
                job(*arguments)
        except KeyboardInterrupt:
            self._stop.set()
        except Exception as error:
            self._failure = self._failure or error
            self._stop.set()
        finally:
            self._give_up_turn()

    @contextmanager
    def _waiting(self) -> Iterator[None]:
        self._give_up_turn()
        try:
            yield
        finally:
            self._turn.acquire()

    def _give_up_turn(self) -> None:
        with suppress(RuntimeError):  # a second Ctrl-C may have come while this thread waited for it
            self._turn.release()

    def _way_to_sessions(self) -> Connect:
        settings = self._settings
        if settings.dask_scheduler:
            from testar_rl.engine.workers.cluster import Cluster

            return self._cleanup.enter_context(closing(Cluster(settings))).connect
        if self._size > 1:
            return lambda worker, ask: RemoteLink(settings, worker, ask, WorkerProcess())
        return lambda worker, _: LocalLink(settings, worker)
