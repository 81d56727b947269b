"""A whole run: set up, explore, shrink, and leave the results however it ends."""

import errno
import re
import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from itertools import count
from math import inf
from pathlib import Path
from typing import Protocol, runtime_checkable
from urllib.parse import urlsplit

from testar_rl.config.schema import Settings
from testar_rl.core.errors import AppUnavailable, ExitCode, SetupError
from testar_rl.core.events import Event, Listener, RunFinished, RunStarted
from testar_rl.engine.budget import Budget, catching_interrupts
from testar_rl.engine.confirmation import shrink_all
from testar_rl.engine.exploration import Exploration, app_seed
from testar_rl.engine.recorder import Recorder
from testar_rl.engine.shrinking import Shrinker
from testar_rl.engine.trials import Roads
from testar_rl.engine.user_code import blaming_user_code
from testar_rl.engine.workers.crew import Crew
from testar_rl.engine.workers.worker import Worker
from testar_rl.learning.selector import Selector
from testar_rl.model.abstraction import abstraction_name
from testar_rl.model.store import ModelStore

_FLUSH_SECONDS = 0.25


@runtime_checkable
class Buffered(Protocol):
    """A listener that holds back what it writes."""

    def __call__(self, event: Event, /) -> None: ...

    def flush(self) -> None: ...


class Run:
    def __init__(self, settings: Settings, folder: Path | None, listeners: Sequence[Listener]) -> None:
        self.settings = settings
        self.folder = folder or _new_folder(settings)
        if self.folder.exists() and (not self.folder.is_dir() or any(self.folder.iterdir())):
            raise SetupError(f"{self.folder} is not an empty folder. Give --output a new one.")
        self._own_model = self.folder / "model.db"
        self._listeners: list[Listener] = [Recorder(self.folder, settings), *listeners]
        self._buffered: list[Buffered] = [it for it in self._listeners if isinstance(it, Buffered)]
        self._seed = secrets.randbelow(1_000_000) if settings.seed is None else settings.seed
        self._seconds = 0.0
        self._stop = threading.Event()

    def perform(self) -> ExitCode:
        """Raises SetupError if the run cannot start or go on. Once it has started, its results are written anyway.

        An app that stays down is such an error unless new faults were found, one of which may have taken it down.
        """
        settings = self.settings
        with catching_interrupts() as self._stop, blaming_user_code(), Crew(settings, self._stop) as crew:
            crew.each(lambda worker: worker.prepare(app_seed(self._seed, worker.number)))  # before anything is written
            path, abstraction = settings.model_file or self._own_model, abstraction_name(settings.abstraction_tags)
            with closing(ModelStore(path, abstraction, reset=settings.reset_data_store)) as store:
                return self._perform(crew, store, Exploration(settings, store, self._seed, self._emit))

    def _perform(self, crew: Crew, store: ModelStore, exploration: Exploration) -> ExitCode:
        selectors = {worker: exploration.create_selector() for worker in crew.workers}
        self.folder.mkdir(parents=True, exist_ok=True)
        name, selector = app_name(self.settings), str(selectors[crew.workers[0]])
        self._emit(RunStarted(name, self.folder, self._seed, len(selectors), selector, self.settings.time_limit))
        error = ""
        try:
            with explaining_full_disk(self.folder), crew.repeating(lambda: self._flush(store), _FLUSH_SECONDS):
                self._explore(crew, exploration, selectors)
                self._shrink(crew, exploration)
        except KeyboardInterrupt:
            self._stop.set()
        except Exception as failure:
            error = self.settings.redact(str(failure)) or type(failure).__name__
            if not (isinstance(failure, AppUnavailable) and exploration.findings.new):
                raise
        finally:
            self._conclude(crew, exploration, store, error)
        if self._stop.is_set() and not error:
            return ExitCode.INTERRUPTED
        return ExitCode.FAULT if exploration.findings.new else ExitCode.OK

    def _explore(self, crew: Crew, exploration: Exploration, selectors: dict[Worker, Selector]) -> None:
        budget = Budget(self.settings.time_limit or inf, self._stop)

        def explore(worker: Worker) -> None:
            worker.budget = budget
            exploration.explore(worker, selectors[worker], budget)
            worker.check_alive()

        try:
            crew.each(explore)
        finally:
            self._seconds = budget.elapsed
        if not exploration.actions and not exploration.findings.by_id and not self._stop.is_set():
            raise SetupError("Nothing could be tested: no action was taken. `testar-rl spy` shows what is on offer.")
        for title, picture in crew.workers[0].figures(exploration.model.values_by_feature()).items():
            exploration.model.attach(f"figure: {title}", picture)

    def _shrink(self, crew: Crew, exploration: Exploration) -> None:
        findings = exploration.findings
        if not self.settings.shrink_time or not findings.new:
            return
        roads = Roads(exploration.model, exploration.abstraction)
        shrinkers = [Shrinker(roads, it, findings.histories[it.fault.id]) for it in findings.new]
        budget = Budget(self.settings.shrink_time, self._stop)

        def shrink(worker: Worker) -> None:
            worker.budget = budget
            shrink_all(worker, shrinkers[worker.number - 1 :: len(crew.workers)], budget, self._emit)

        crew.each(shrink)

    def _conclude(self, crew: Crew, exploration: Exploration, store: ModelStore, error: str) -> None:
        """Every step of it is tried, so that the faults are at least printed when nothing more can be written."""
        model, findings = store.model, list(exploration.findings.by_id.values())
        notes = list(dict.fromkeys(note for worker in crew.workers for note in worker.notes()))
        totals, interrupted = (self._seconds, len(model), model.transition_count), self._stop.is_set() and not error
        finished = RunFinished(*totals, findings, notes, exploration.withheld, interrupted, error)
        with ExitStack() as steps:
            for listener in reversed(self._listeners):
                steps.callback(listener, finished)
            store.flush()
            if store.path.resolve() != self._own_model.resolve():
                store.copy_to(self._own_model)

    def _flush(self, store: ModelStore) -> None:
        store.flush()
        for listener in self._buffered:
            listener.flush()

    def _emit(self, event: Event) -> None:
        for listener in self._listeners:
            listener(event)


@contextmanager
def explaining_full_disk(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise SetupError(
            f"The disk is full: cannot write {error.filename or folder}. What is stored is whole."
        ) from None


def app_name(settings: Settings) -> str:
    if settings.application_name:
        return f"{settings.application_name} {settings.application_version}".strip()
    if settings.sut_connector == "WEB_DRIVER":
        url = urlsplit(settings.start_url)
        return settings.redact(url.netloc.rpartition("@")[2] or Path(url.path).stem)
    words = [Path(word.strip("\"'")).name for word in settings.sut_connector_value.split() if not word.startswith("-")]
    return settings.redact(" ".join(words[:2]))


def _new_folder(settings: Settings) -> Path:
    name = re.sub(r"[^\w.-]+", "_", app_name(settings))[:60]
    stem = f"{datetime.now():%Y-%m-%d_%H%M%S}_{name}"
    folders = (settings.output_dir / (stem if number == 1 else f"{stem}_{number}") for number in count(1))
    return next(folder for folder in folders if not folder.exists())
