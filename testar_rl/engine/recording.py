"""The format of recordings: JSON lines with a header, one line for each step, and an end mark."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from testar_rl.core.errors import SetupError
from testar_rl.core.faults import Fault
from testar_rl.core.steps import Step

FORMAT = 1
LARGEST_FILE = 50_000_000


class _Versioned(BaseModel):
    format: int


class Header(_Versioned):
    settings: dict[str, Any]
    seed: int = 0
    """The app's own, if it takes one."""
    protocol: str | None = None
    """The protocol's copy, relative to the recording, as `file.py` or `file.py:Class`."""
    fault: Fault | None = None
    """What the steps lead to, in a fault's recording."""


class Line(BaseModel):
    step: Step | None = None
    delivered: bool = True
    end: bool = False


def encode(line: BaseModel) -> str:
    return line.model_dump_json(exclude_defaults=True) + "\n"


@dataclass
class Recording:
    path: Path
    header: Header
    steps: list[Step]
    finished: bool = True
    """False for a sequence whose run was killed."""

    def write(self) -> None:
        lines = [self.header, *(Line(step=step) for step in self.steps), Line(end=True)]
        write_whole(self.path, "".join(map(encode, lines)))

    @classmethod
    def read(cls, path: Path) -> "Recording":
        try:
            if (path.exists() and not path.is_file()) or path.stat().st_size > LARGEST_FILE:
                raise SetupError(f"{path} is not a recording, which is a file of up to {LARGEST_FILE // 10**6} MB.")
            with path.open(encoding="utf-8-sig", errors="replace") as file:
                header = _read_header(path, file.readline())
                lines = list(_read_lines(path, file, may_be_torn=not header.fault))
        except OSError as error:
            raise SetupError(f"Cannot read the recording {path}: {error.strerror}.") from None
        finished = bool(lines) and lines[-1].end
        if not finished and (header.fault or not lines):
            raise SetupError(f"{path} is truncated: it stops after line {len(lines) + 1} without its end mark.")
        return cls(path, header, [line.step for line in lines if line.step and line.delivered], finished)


def _read_header(path: Path, text: str) -> Header:
    try:
        if (version := _Versioned.model_validate_json(text).format) > FORMAT:
            raise SetupError(f"{path} has recording format {version}; this release reads up to {FORMAT}. Upgrade it.")
        return Header.model_validate_json(text)
    except ValidationError:
        raise SetupError(f"{path} is not a testar-rl recording, or is truncated in its first line.") from None


def _read_lines(path: Path, texts: Iterable[str], *, may_be_torn: bool) -> Iterator[Line]:
    """A sequence's recording grows as the run goes, so a kill may have left a part of its last line."""
    for number, text in enumerate(texts, 2):
        if text.isspace():
            continue
        try:
            line = Line.model_validate_json(text)
        except ValidationError:
            line = Line()
        if line.step or line.end:
            yield line
        elif text.endswith("\n") or not may_be_torn:
            raise SetupError(f"{path} is truncated or damaged: line {number} is not a whole step.")


def write_whole(path: Path, content: str | bytes) -> None:
    """Readers see the old file or the new one, never a part."""
    draft = path.with_name(f".{path.name}.tmp")
    try:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        draft.replace(path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def append_whole(path: Path, text: str) -> None:
    """If the disk has no room for all of it, the file stays as it was."""
    size = path.stat().st_size
    try:
        with path.open("ab") as file:
            file.write(text.encode())
    except BaseException:
        os.truncate(path, size)
        raise
