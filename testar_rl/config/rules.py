"""Checks that need more than one setting. None of them needs the app or its paths to exist."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

from testar_rl.config.schema import Settings
from testar_rl.core.errors import SetupError

_HOMES = {Path("/home"), Path("/Users"), Path("C:/Users")}
_SYSTEM = {Path("/", name) for name in ("bin", "boot", "dev", "etc", "lib", "opt", "root", "tmp", "usr", "var")}


def check_start_url(settings: Settings) -> None:
    if settings.sut_connector != "WEB_DRIVER" or not settings.sut_connector_value:
        return
    try:
        url = urlsplit(re.sub(r"\{(port|worker)\}", "1", settings.start_url))
        usable = url.scheme == "file" or (url.hostname and url.port != 0)
    except ValueError:
        usable = False
    if not usable:
        raise SetupError("A web app needs a start URL, such as http://localhost:8000/.")


def check_delete(settings: Settings) -> None:
    for path in settings.delete:
        _refuse_precious(path, settings, "delete")
        kept = {"OutputDir": settings.output_dir, "ModelFile": settings.model_file}
        for what, other in (*kept.items(), *(("a source of CopyFromTo", s) for s in settings.copy_from_to[::2])):
            if other and other.resolve().is_relative_to(path.resolve()):
                raise SetupError(f"Will not delete {path}: that would delete {what}.")


def check_copies(settings: Settings) -> None:
    for source, folder in copies(settings):
        _refuse_precious(source, settings, "copy")
        _refuse_precious(folder, settings, "copy into", spare=settings.base_dir)  # many an app keeps its database there
        target = folder / source.name
        _refuse_precious(target, settings, "copy over")
        if target.resolve().is_relative_to(source.resolve()):
            raise SetupError(f"Cannot copy {source} onto itself.")


def copies(settings: Settings) -> Iterator[tuple[Path, Path]]:
    return zip(settings.copy_from_to[::2], settings.copy_from_to[1::2], strict=True)


def _refuse_precious(path: Path, settings: Settings, verb: str, spare: Path | None = None) -> None:
    real = path.resolve()
    holds_own = any(it.resolve().is_relative_to(real) for it in (settings.file, settings.base_dir) if it)
    if real == real.parent or re.fullmatch(r"[A-Za-z]:\\*", real.name):
        reason = "it is a root"
    elif Path.home().resolve().is_relative_to(real) or _HOMES & {real, real.parent}:
        reason = "it is or holds a home folder"
    elif holds_own and not (spare and real == spare.resolve()):
        reason = "it is or holds the settings file" if settings.file else "it is or holds the current folder"
    elif real in {folder.resolve() for folder in _SYSTEM}:
        reason = "it is a system folder"
    else:
        return
    raise SetupError(f"Will not {verb} {real}: {reason}. Name the app's own data, or use ResetCommand.")


RULES = (("sut_connector_value", check_start_url), ("delete", check_delete), ("copy_from_to", check_copies))
