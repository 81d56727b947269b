"""A whole run: set up, explore, shrink, and leave the results however it ends."""

import re
import secrets
import threading
from collections.abc import Sequence
from contextlib import closing
from datetime import datetime
from itertools import count
from math import inf
from pathlib import Path
from urllib.parse import urlsplit

from testar_rl.config.schema import Settings
from testar_rl.core.errors import ExitCode, SetupError
from testar_rl.core.events import Event, Listener, RunFinished, RunStarted
from testar_rl.engine.budget import Budget, catching_interrupts
from testar_rl.engine.exploration import Exploration
from testar_rl.engine.recorder import Recorder
from testar_rl.engine.session import Session
from testar_rl.engine.shrinking import Shrinker, shrink_all
from testar_rl.engine.trials import Roads
from testar_rl.engine.user_code import blaming_user_code
from testar_rl.model.abstraction import abstraction_name
from testar_rl.model.store import ModelStore

DEFAULT_SECONDS = 60


class Run:
    def __init__(self, settings: Settings, folder: Path | None, listeners: Sequence[Listener]) -> None:
        self.settings = settings
        self.folder = folder or _new_folder(settings)
        if self.folder.exists() and (not self.folder.is_dir() or any(self.folder.iterdir())):
            raise SetupError(f"{self.folder} is not an empty folder. Give --output a new one.")
        self._listeners = [Recorder(self.folder, settings), *listeners]
        self._seed = secrets.randbelow(1_000_000) if settings.seed is None else settings.seed
        self._max_time = settings.max_time or (None if settings.sequences else DEFAULT_SECONDS)
        self._seconds = 0.0

    def perform(self) -> ExitCode:
        """Raises SetupError if the run cannot start or go on. Once it has started, its results are written anyway."""
        settings = self.settings
        own_model = self.folder / "model.db"
        with catching_interrupts() as interrupt, blaming_user_code(), Session(settings) as session:
            session.prepare()  # nothing is written until the app has proved to be there
            abstraction = abstraction_name(settings.abstraction_tags)
            with closing(
                ModelStore(settings.model_file or own_model, abstraction, reset=settings.reset_data_store)
            ) as store:
                exploration = Exploration(settings, store, self._seed, self._emit)
                error = ""
                try:
                    self._explore_and_shrink(session, exploration, interrupt)
                except KeyboardInterrupt:
                    interrupt.set()
                except Exception as failure:
                    error = settings.redact(str(failure)) or type(failure).__name__
                    raise
                finally:
                    self.folder.mkdir(parents=True, exist_ok=True)
                    store.flush() if store.path.resolve() == own_model.resolve() else store.copy_to(own_model)
                    findings = list(exploration.findings.by_id.values())
                    counts = (len(store.model), store.model.transition_count)
                    details = (findings, session.notes(), exploration.withheld, interrupt.is_set(), error)
                    self._emit(RunFinished(self._seconds, *counts, *details))
        if interrupt.is_set():
            return ExitCode.INTERRUPTED
        return ExitCode.FAULT if any(not finding.known for finding in findings) else ExitCode.OK

    def _explore_and_shrink(self, session: Session, exploration: Exploration, interrupt: threading.Event) -> None:
        selector = exploration.create_selector()
        self.folder.mkdir(parents=True, exist_ok=True)
        self._emit(RunStarted(app_name(self.settings), self.folder, self._seed, 1, str(selector), self._max_time))
        budget = Budget(self._max_time or inf, interrupt)
        try:
            exploration.explore(session, selector, budget)
        finally:
            self._seconds = budget.elapsed
        findings = exploration.findings
        if not exploration.actions and not findings.by_id and not interrupt.is_set():
            raise SetupError("Nothing could be tested: no action was taken. `testar-rl spy` shows what is on offer.")
        if self.settings.shrink_time and findings.by_id:
            roads = Roads(exploration.model, exploration.abstraction)
            new = [finding for finding in findings.by_id.values() if not finding.known]
            shrinkers = [Shrinker(session, roads, it, findings.histories[it.fault.id]) for it in new]
            shrink_all(shrinkers, Budget(self.settings.shrink_time, interrupt), self._emit)

    def _emit(self, event: Event) -> None:
        for listener in self._listeners:
            listener(event)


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
