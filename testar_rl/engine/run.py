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
from testar_rl.engine.confirmation import shrink_all
from testar_rl.engine.exploration import Exploration, app_seed
from testar_rl.engine.recorder import Recorder
from testar_rl.engine.session import Session
from testar_rl.engine.shrinking import Shrinker
from testar_rl.engine.trials import Roads
from testar_rl.engine.user_code import blaming_user_code
from testar_rl.learning.selector import Selector
from testar_rl.model.abstraction import abstraction_name
from testar_rl.model.store import ModelStore

DEFAULT_SECONDS = 60


class Run:
    def __init__(self, settings: Settings, folder: Path | None, listeners: Sequence[Listener]) -> None:
        self.settings = settings
        self.folder = folder or _new_folder(settings)
        if self.folder.exists() and (not self.folder.is_dir() or any(self.folder.iterdir())):
            raise SetupError(f"{self.folder} is not an empty folder. Give --output a new one.")
        self._own_model = self.folder / "model.db"
        self._listeners: list[Listener] = [Recorder(self.folder, settings), *listeners]
        self._seed = secrets.randbelow(1_000_000) if settings.seed is None else settings.seed
        self._max_time = settings.max_time or (None if settings.sequences else DEFAULT_SECONDS)
        self._seconds = 0.0

    def perform(self) -> ExitCode:
        """Raises SetupError if the run cannot start or go on. Once it has started, its results are written anyway."""
        settings = self.settings
        with catching_interrupts() as interrupt, blaming_user_code(), Session(settings) as session:
            session.prepare(app_seed(self._seed, 1))  # nothing is written until the app has proved to be there
            path, abstraction = settings.model_file or self._own_model, abstraction_name(settings.abstraction_tags)
            with closing(ModelStore(path, abstraction, reset=settings.reset_data_store)) as store:
                exploration = Exploration(settings, store, self._seed, self._emit)
                selector = exploration.create_selector()
                self.folder.mkdir(parents=True, exist_ok=True)
                self._emit(RunStarted(app_name(settings), self.folder, self._seed, 1, str(selector), self._max_time))
                error = ""
                try:
                    with blaming_user_code():
                        self._explore(session, exploration, selector, interrupt)
                        self._shrink(session, exploration, interrupt)
                except KeyboardInterrupt:
                    interrupt.set()
                except Exception as failure:
                    error = settings.redact(str(failure)) or type(failure).__name__
                    raise
                finally:
                    self._conclude(session, exploration, store, interrupt.is_set(), error)
        if interrupt.is_set():
            return ExitCode.INTERRUPTED
        return ExitCode.FAULT if exploration.findings.new else ExitCode.OK

    def _explore(
        self, session: Session, exploration: Exploration, selector: Selector, interrupt: threading.Event
    ) -> None:
        budget = Budget(self._max_time or inf, interrupt)
        try:
            exploration.explore(session, selector, budget)
        finally:
            self._seconds = budget.elapsed
        if not exploration.actions and not exploration.findings.by_id and not interrupt.is_set():
            raise SetupError("Nothing could be tested: no action was taken. `testar-rl spy` shows what is on offer.")
        for title, picture in session.figures(exploration.model.values_by_feature()).items():
            exploration.model.attach(f"figure: {title}", picture)

    def _shrink(self, session: Session, exploration: Exploration, interrupt: threading.Event) -> None:
        findings = exploration.findings
        if self.settings.shrink_time and findings.new:
            roads = Roads(exploration.model, exploration.abstraction)
            shrinkers = [Shrinker(roads, it, findings.histories[it.fault.id]) for it in findings.new]
            shrink_all(session, shrinkers, Budget(self.settings.shrink_time, interrupt), self._emit)

    def _conclude(
        self, session: Session, exploration: Exploration, store: ModelStore, interrupted: bool, error: str
    ) -> None:
        store.flush()
        if store.path.resolve() != self._own_model.resolve():
            store.copy_to(self._own_model)
        model, findings = store.model, list(exploration.findings.by_id.values())
        notes, withheld = session.notes(), exploration.withheld
        self._emit(
            RunFinished(
                self._seconds, len(model), model.transition_count, findings, notes, withheld, interrupted, error
            )
        )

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
