"""The model on disk: one SQLite file, written as the run goes."""

import gc
import json
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from sys import intern
from typing import Any

from testar_rl.core.errors import SetupError
from testar_rl.model.graph import ActionRecord, Changes, StateModel

FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"TsRL")
_TABLES = {
    "meta": "key TEXT PRIMARY KEY, value TEXT",
    "states": "id TEXT PRIMARY KEY, location TEXT, title TEXT, features TEXT, initial INTEGER, visits INTEGER",
    "screenshots": "state TEXT PRIMARY KEY, jpeg BLOB",
    "actions": "state TEXT, id TEXT, kind TEXT, label TEXT, control TEXT, count INT, q REAL, PRIMARY KEY (state, id)",
    "transitions": "source TEXT, action TEXT, target TEXT, count INTEGER, PRIMARY KEY (source, action, target)",
    "attachments": "name TEXT PRIMARY KEY, content BLOB",
    "memory": "topic TEXT, key TEXT, value TEXT, PRIMARY KEY (topic, key)",
}


class ModelReader:
    """A stored model, opened without changing it."""

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise SetupError(f"There is no model file at {path}.")
        self.path = path
        with self._explained():
            self._db = sqlite3.connect(path, check_same_thread=False)  # the workers' threads take turns
        try:
            self._check_format()
        except SetupError:
            self._db.close()
            raise

    def _check_format(self) -> None:
        with self._explained():
            [[application]] = self._db.execute("PRAGMA application_id")
            [[version]] = self._db.execute("PRAGMA user_version")
        if application != _APPLICATION_ID:
            raise SetupError(f"{self.path} is not a testar-rl model.")
        if version > FORMAT:
            raise SetupError(f"{self.path} has model format {version}; this release reads up to {FORMAT}. Upgrade it.")

    def load(self) -> StateModel:
        model = StateModel()
        with self._explained(), self._db, _without_garbage_collection():
            self._db.execute("BEGIN")  # one snapshot, even while a run is writing
            try:
                self._fill(model)
            except (KeyError, TypeError, ValueError) as error:
                raise sqlite3.DatabaseError(f"a row does not fit the others ({error!r})") from None
        return model

    def _fill(self, model: StateModel) -> None:
        for state, location, title, features, initial, visits in self._db.execute("SELECT * FROM states"):
            model.add_state(intern(state), location, title, list(map(intern, json.loads(features))))
            model.graph.nodes[state].update(initial=bool(initial), visits=visits)
        for state, action, kind, label, control, count, q in self._db.execute("SELECT * FROM actions"):
            model.actions[state][action] = ActionRecord(intern(kind), label, control, count, q)
        graph: Any = model.graph  # its own tables are filled, as `add_edge` takes twice as long
        forward, backward = graph._succ, graph._pred
        for source, action, target, count in self._db.execute("SELECT * FROM transitions"):
            keyed = forward[source][target] = backward[target].setdefault(source, {})
            keyed[action] = {"count": count}
            model.transition_count += 1
        for topic, key, value in self._db.execute("SELECT * FROM memory"):
            model.memory[topic][key] = json.loads(value)
        model.attachments.update(self._db.execute("SELECT * FROM attachments"))

    def screenshot(self, state_id: str) -> bytes:
        with self._explained():
            row = self._db.execute("SELECT jpeg FROM screenshots WHERE state = ?", [state_id]).fetchone()
        return bytes(row[0]) if row else b""

    @property
    def abstraction(self) -> str:
        """The name of the abstraction that its states came from."""
        return self._meta("abstraction")

    def close(self) -> None:
        self._db.close()

    def _meta(self, key: str) -> str:
        with self._explained():
            row = self._db.execute("SELECT value FROM meta WHERE key = ?", [key]).fetchone()
        return str(row[0]) if row else ""

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            raise SetupError(f"Cannot use the model {self.path}: {error}.") from None
        except sqlite3.DatabaseError as error:
            raise SetupError(f"{self.path} is not a testar-rl model, or is damaged: {error}.") from None


class ModelStore(ModelReader):
    """A model's one writer. The file is created if it is missing or empty."""

    def __init__(self, path: Path, abstraction: str, *, reset: bool = False) -> None:
        self.path = path
        path.parent.mkdir(parents=True, exist_ok=True)
        with ExitStack() as cleanup:
            cleanup.enter_context(self._sole_writer())
            self._create_if_empty()
            super().__init__(path)
            cleanup.callback(self._db.close)
            self.model = StateModel() if reset else self.load()  # first, so that a damaged file stays untouched
            self._claim(abstraction, reset)
            self._cleanup = cleanup.pop_all()

    @contextmanager
    def _sole_writer(self) -> Iterator[None]:
        """Holds a transaction open on an empty database beside the model: a lock that ends with this process."""
        path = Path(f"{self.path.resolve()}-lock")
        with self._explained():
            lock = sqlite3.connect(path, timeout=0)
        with closing(lock), self._explained():
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                raise SetupError(f"Another run is writing the model {self.path}. Let it end first.") from None
            try:
                yield
            finally:
                lock.close()
                path.unlink(missing_ok=True)

    def _create_if_empty(self) -> None:
        tables = "".join(f"CREATE TABLE {name} ({columns});" for name, columns in _TABLES.items())
        marks = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT};"
        with self._explained(), closing(sqlite3.connect(self.path)) as db:
            db.execute("PRAGMA schema_version")  # the first read undoes a creation that was killed
            if not self.path.stat().st_size:
                db.executescript(f"BEGIN; {tables} {marks} COMMIT;")

    def _claim(self, abstraction: str, reset: bool) -> None:
        if not reset and self.abstraction not in ("", abstraction):
            raise SetupError(
                f"The states in {self.path} come from another abstraction ({self.abstraction}, not {abstraction}). "
                "Give the same AbstractStateAttributes, or another model file."
            )
        with self._explained(), self._db:
            self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
            for table in _TABLES if reset else ():
                self._db.execute(f"DELETE FROM {table}")
            self._db.execute("INSERT OR IGNORE INTO meta VALUES ('abstraction', ?)", [abstraction])

    def flush(self) -> None:
        model, changes = self.model, self.model.changes
        nodes = ((state, model.graph.nodes[state]) for state in changes.states)
        records = ((key, model.actions[key[0]][key[1]]) for key in changes.actions)
        rows: dict[str, list[tuple[object, ...]]] = {
            "states": [
                (state, node["location"], node["title"], json.dumps(node["features"]), node["initial"], node["visits"])
                for state, node in nodes
            ],
            "screenshots": list(changes.screenshots.items()),
            "actions": [(*key, it.kind, it.label, it.control, it.count, it.q) for key, it in records],
            "transitions": [(s, a, t, model.graph.edges[s, t, a]["count"]) for s, a, t in changes.transitions],
            "attachments": [(name, model.attachments[name]) for name in changes.attachments],
            "memory": [(topic, key, json.dumps(model.memory[topic][key])) for topic, key in changes.memory],
        }
        with self._explained(), self._db:
            for table, values in rows.items():
                if values:
                    self._db.executemany(f"REPLACE INTO {table} VALUES ({','.join('?' * len(values[0]))})", values)
        model.changes = Changes()

    def copy_to(self, path: Path) -> None:
        """The copy appears whole or not at all."""
        self.flush()
        draft = path.with_name(f".{path.name}.tmp")
        try:
            with self._explained(), closing(sqlite3.connect(draft)) as copy:
                self._db.backup(copy)
                _leave_wal_mode(copy)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)

    def close(self) -> None:
        with self._cleanup:
            self.flush()
            _leave_wal_mode(self._db)


def _leave_wal_mode(db: sqlite3.Connection) -> None:
    """Or the file could not be read in a read-only folder. It stays as it is while somebody is reading it."""
    with suppress(sqlite3.OperationalError):
        db.executescript("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE;")


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """It would go over the millions of new objects again and again, and find no garbage."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
