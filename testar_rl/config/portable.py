"""Settings as a recording keeps them: as they were written, and without their secrets."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from testar_rl.config.entries import Entry, read_file
from testar_rl.config.keys import FIELDS, spelling
from testar_rl.config.schema import Settings, is_secret
from testar_rl.config.variables import names_in, without_variables
from testar_rl.core.errors import SetupError

_PLACE = "recording"
_FOR_EXPLORING = ("Policy", "RewardFunction", "QFunction", "ModelFile", "KnownFaultsFile")
"""They name code and files that a replay does not need."""


class Portable(BaseModel, defer_build=True):
    base: Path
    file: Path | None = None
    given: dict[str, str] = {}
    withheld: list[str] = []
    """The keys whose values spell out a secret."""
    folders: dict[str, Path] = {}
    """What a key's paths are relative to, where that is not `base`."""

    @classmethod
    def of(cls, entries: Mapping[str, Entry], settings: Settings) -> "Portable":
        entries = {key: entry for key, entry in entries.items() if key not in _FOR_EXPLORING}
        withheld = [key for key, entry in entries.items() if _spells_secret(FIELDS[key], entry.value, settings)]
        return cls(
            base=settings.base_dir,
            file=settings.file,
            given={key: entry.value for key, entry in entries.items() if key not in withheld},
            withheld=withheld,
            folders={key: entry.folder for key, entry in entries.items() if entry.folder != settings.base_dir},
        )

    @classmethod
    def read(cls, recorded: Mapping[str, Any]) -> "Portable":
        try:
            return cls.model_validate({"base": Path.cwd(), **recorded})
        except (ValidationError, TypeError):
            raise SetupError("The settings in the recording are damaged.") from None

    def entries(self) -> Iterator[Entry]:
        """A withheld value is read again from the original file."""
        for key, value in self.given.items():
            yield Entry(key, value, _PLACE, self.folders.get(key, self.base))
        original: dict[str, Entry] = {}
        if self.withheld and self.file:
            with suppress(SetupError):
                original = {spelling(entry.key): entry for entry in read_file(self.file)}
        for key in self.withheld:
            lost = f"It holds a secret, so it was not recorded. Give it with --set {key}=..."
            yield replace(original[key], key=key) if key in original else Entry(key, "", _PLACE, self.base, lost)


def _spells_secret(field: str, value: str, settings: Settings) -> bool:
    if is_secret(field) and not all(names_in(item) for item in value.split(";") if item.strip()):
        return True
    return settings.redact(literal := without_variables(value)) != literal
