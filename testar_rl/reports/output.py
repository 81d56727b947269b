"""Writes a file that the user named, without harm to the results that it is made from."""

from collections.abc import Iterable
from pathlib import Path

from testar_rl.core.errors import SetupError
from testar_rl.reports import summary

_DATABASE_MARK = b"SQLite format 3\0"


def write_output(path: Path, pieces: Iterable[str]) -> None:
    """An earlier file is replaced only once the new one is whole."""
    if path.is_dir():
        raise SetupError(f"{path} is a folder. Give --to the name of a file.")
    if path.exists() and not path.is_file():  # a pipe or a device
        return _write(path, pieces)
    target = path.resolve()
    if _holds_results(target):
        raise SetupError(f"{path} holds a model or a run's results, and is not overwritten. Give --to another file.")
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.tmp")
    try:
        _write(draft, pieces)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _write(path: Path, pieces: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        file.writelines(pieces)


def _holds_results(path: Path) -> bool:
    if path.is_file() and (path.name == summary.FILE_NAME or path.suffix == ".jsonl"):
        return True
    database = path.with_name(path.name.removesuffix("-wal").removesuffix("-shm"))
    if not database.is_file():
        return False
    with database.open("rb") as file:
        return file.read(len(_DATABASE_MARK)) == _DATABASE_MARK
