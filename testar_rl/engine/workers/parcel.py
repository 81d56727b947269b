"""The settings with the files that they name, for a machine that shares no file system with the run."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from testar_rl.config.schema import Settings
from testar_rl.core.errors import SetupError
from testar_rl.engine import user_code

LARGEST_PARCEL = 200_000_000


@dataclass
class Parcel:
    settings: Settings
    sources: list[Path]
    """The files and folders that the settings name."""
    files: dict[Path, tuple[int, bytes]]
    """The mode and content of each file among and in them."""
    folders: list[Path]
    protocol: Path | None

    @classmethod
    def pack(cls, settings: Settings) -> "Parcel":
        module = user_code.protocol_module(settings)
        protocol = Path(module.__file__ or "") if module and user_code.is_loose_file(module) else None
        named = [settings.storage_state, settings.home_template, *settings.copy_from_to[::2]]
        sources = [path for path in named if path and path.exists()]
        sources += user_code.files_beside(protocol) if protocol else []
        found = [*sources]
        for source in sources:
            for folder, inner, names in os.walk(source, followlinks=True):
                real = Path(folder).resolve()
                inner[:] = [it for it in inner if not real.is_relative_to((real / it).resolve())]  # no link back up
                found += [Path(folder, name) for name in inner + names]
        files = [path for path in found if path.is_file()]
        if sum(file.stat().st_size for file in files) > LARGEST_PARCEL:
            raise SetupError(
                f"CopyFromTo, HomeTemplate and the protocol hold more than the {LARGEST_PARCEL // 10**6} MB that are "
                "sent to a Dask worker. Put the data on the workers' machines, and reset it with ResetCommand."
            )
        contents = {file: (file.stat().st_mode, file.read_bytes()) for file in files}
        return cls(settings, sources, contents, [path for path in found if path.is_dir()], protocol)

    def unpack(self, root: Path) -> Settings:
        """Mirrors the files under `root`. A settings folder that this machine lacks gets a stand-in there too."""
        settings = self.settings

        def mirrored(path: Path) -> Path:
            return root / path.relative_to(path.anchor)

        missing = [folder for folder in {settings.base_dir, *settings.folders.values()} if not folder.is_dir()]
        for folder in [*missing, *self.folders]:
            mirrored(folder).mkdir(parents=True, exist_ok=True)
        for path, (mode, content) in self.files.items():
            mirrored(path).parent.mkdir(parents=True, exist_ok=True)
            mirrored(path).write_bytes(content)
            mirrored(path).chmod(mode)

        def moved(value: Any) -> Any:
            if isinstance(value, tuple):
                return tuple(map(moved, value))
            if isinstance(value, dict):
                return {key: moved(item) for key, item in value.items()}
            if isinstance(value, Path) and (value in self.sources or any(map(value.is_relative_to, missing))):
                return mirrored(value)
            return value

        changes = {name: new for name, value in settings if (new := moved(value)) != value}
        if self.protocol:
            class_name = user_code.split_name(settings.protocol_class or "")[1]
            changes["protocol_class"] = f"{mirrored(self.protocol)}:{class_name}".removesuffix(":")
        return settings.model_copy(update=changes)
