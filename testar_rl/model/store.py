"""The model on disk: one SQLite file, written as the run goes."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from sys import intern

import psutil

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
            self._db = sqlite3.connect(path)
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
        with self._explained(), self._db:
            self._db.execute("BEGIN")  # one snapshot, even while a run is writing
            for state, location, title, features, initial, visits in self._db.execute("SELECT * FROM states"):
                model.add_state(intern(state), location, title, list(map(intern, json.loads(features))))
                model.graph.nodes[state].update(initial=bool(initial), visits=visits)
            for state, action, kind, label, control, count, q in self._db.execute("SELECT * FROM actions"):
                record = ActionRecord(intern(kind), intern(label), intern(control), count, q)
                model.actions[state][intern(action)] = record
            for source, action, target, count in self._db.execute("SELECT * FROM transitions"):
                model.graph.add_edge(intern(source), intern(target), intern(action), count=count)
                model.transition_count += 1
            for topic, key, value in self._db.execute("SELECT * FROM memory"):
                model.memory[topic][key] = json.loads(value)
            model.attachments.update(self._db.execute("SELECT * FROM attachments"))
        return model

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
        if not path.exists() or not path.stat().st_size:
            self._create()
        super().__init__(path)
        try:
            self._claim(abstraction, reset)
            self.model = self.load()
        except SetupError:
            self._db.close()
            raise

    def _create(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        tables = "".join(f"CREATE TABLE IF NOT EXISTS {name} ({columns});" for name, columns in _TABLES.items())
        marks = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT};"
        with self._explained(), closing(sqlite3.connect(self.path)) as db:
            db.executescript(f"BEGIN IMMEDIATE; {tables} {marks} COMMIT; PRAGMA journal_mode = WAL;")

    def _claim(self, abstraction: str, reset: bool) -> None:
        with self._explained():
            self._db.execute("PRAGMA synchronous = NORMAL")
        with self._explained(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            if (writer := self._meta("writer")) and writer == _process_mark(int(writer.split()[0])):
                raise SetupError(f"Another run (process {writer.split()[0]}) is writing the model {self.path}.")
            for table in _TABLES if reset else ():
                self._db.execute(f"DELETE FROM {table}")
            if self.abstraction not in ("", abstraction):
                raise SetupError(
                    f"The states in {self.path} come from another abstraction ({self.abstraction}, not {abstraction}). "
                    "Give the same AbstractStateAttributes, or another model file."
                )
            marks = {"abstraction": abstraction, "writer": _process_mark(None)}
            self._db.executemany("REPLACE INTO meta VALUES (?, ?)", marks.items())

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
        self.flush()
        with self._explained(), closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy)
            with copy:
                copy.execute("DELETE FROM meta WHERE key = 'writer'")

    def close(self) -> None:
        with closing(self._db):
            self.flush()
            with self._explained(), self._db:
                self._db.execute("DELETE FROM meta WHERE key = 'writer'")


def _process_mark(pid: int | None) -> str:
    """Names a live process, in a way that a later one with the same id does not share."""
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        if process.status() != psutil.STATUS_ZOMBIE:
            return f"{process.pid} {process.create_time()}"
    return ""
