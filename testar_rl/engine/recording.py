"""The format of recordings: JSON lines with a header, one line for each step, and an end mark."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from testar_rl.core.errors import SetupError
from testar_rl.core.faults import Fault
from testar_rl.core.steps import Step

FORMAT = 1
LARGEST_FILE = 200_000_000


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
        if path.is_file() and path.stat().st_size > LARGEST_FILE:
            raise SetupError(f"{path} is larger than the limit for a recording, {LARGEST_FILE // 10**6} MB.")
        try:
            texts = path.read_text(encoding="utf-8-sig", errors="replace").rstrip().split("\n")
        except OSError as error:
            raise SetupError(f"Cannot read the recording {path}: {error.strerror}.") from None
        try:
            if (version := _Versioned.model_validate_json(texts[0]).format) > FORMAT:
                raise SetupError(
                    f"{path} has recording format {version}; this release reads up to {FORMAT}. Upgrade it."
                )
            header = Header.model_validate_json(texts[0])
        except ValidationError:
            raise SetupError(f"{path} is not a testar-rl recording, or is truncated in its first line.") from None
        lines = [_read_line(path, number, text) for number, text in enumerate(texts[1:], 2) if text.strip()]
        finished = bool(lines) and lines[-1].end
        if not finished and (header.fault or not lines):
            raise SetupError(f"{path} is truncated: it stops after line {len(texts)} without its end mark.")
        return cls(path, header, [line.step for line in lines if line.step and line.delivered], finished)


def _read_line(path: Path, number: int, text: str) -> Line:
    try:
        line = Line.model_validate_json(text)
    except ValidationError:
        line = Line()
    if not line.step and not line.end:
        raise SetupError(f"{path} is truncated or damaged: line {number} is not a whole step.")
    return line


def write_whole(path: Path, text: str) -> None:
    """Readers see the old file or the new one, never a part."""
    draft = path.with_name(f".{path.name}.tmp")
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)
