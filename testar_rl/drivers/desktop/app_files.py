"""Works out which folders a command needs in order to start: its project, its virtual environment, its interpreter."""

import json
import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

SYSTEM = tuple(Path("/", name) for name in ("usr", "etc", "opt", "bin", "sbin", "lib", "lib32", "lib64", "nix", "sys"))
_SHARED = tuple(map(Path, ["/home", "/media", "/mnt", "/run", "/srv", "/tmp", "/var", "/var/tmp"]))
_DEVICES = tuple(map(Path, ["/dev", "/proc", "/run/user"]))
_PROJECT_MARKS = (".git", "pyproject.toml", "setup.py", "package.json", "Cargo.toml", "CMakeLists.txt", "pom.xml")
_CODE = (".py", ".pyw", ".pyz", ".jar", ".java", ".js", ".sh", ".tcl", ".rb", ".pl")
_SEARCH_PATHS = ("PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH", "CLASSPATH", "JAVA_HOME", "CONDA_PREFIX")


def needed_paths(command: Sequence[str], cwd: Path, env: Mapping[str, str]) -> list[Path]:
    """Existing paths outside the system's folders, none inside another, and never a whole home or temporary folder."""
    found = [cwd, *_program(Path(command[0]), env)]
    for word in command[1:]:
        for part in word.rpartition("=")[2].split(os.pathsep):
            path = _absolute(cwd / part.removesuffix("*"))
            found += [path, _project_of(path)] if path.suffix in _CODE else [path]
    found += [cwd / part for name in _SEARCH_PATHS for part in env.get(name, "").split(os.pathsep)]
    if venv := env.get("VIRTUAL_ENV"):
        found += _program(Path(venv, "bin", "python"), env)
    existing = {_absolute(path) for path in found if os.path.exists(path)}  # noqa: PTH110 (takes over-long names too)
    paths = {path for path in existing | {path.resolve() for path in existing} if _is_narrow(path)}
    return sorted(path for path in paths if not paths.intersection(path.parents))


def _program(path: Path, env: Mapping[str, str], depth: int = 0) -> Iterator[Path]:
    """What an executable needs, through its symbolic links and its `#!` line."""
    if not path.is_file() or depth > 8:
        return
    yield from (path, _project_of(path))
    if path.parent.name in ("bin", "shims"):
        prefix = path.parent.parent
        yield from (prefix, prefix / "bin", prefix / "lib", *_virtual_environment(prefix))
    if path.is_symlink():
        yield from _program(_absolute(path.parent / path.readlink()), env, depth + 1)
        return
    with suppress(OSError), path.open("rb") as file:
        if file.read(2) == b"#!":
            for word in os.fsdecode(file.readline(500)).split():
                if interpreter := shutil.which(word, path=env.get("PATH")):
                    yield from _program(Path(interpreter), env, depth + 1)


def _virtual_environment(prefix: Path) -> Iterator[Path]:
    """Its base interpreter, and the sources of the packages that are installed in it as editable."""
    with suppress(OSError):
        for line in (prefix / "pyvenv.cfg").read_text().splitlines():
            if line.startswith("home ="):
                yield Path(line.partition("=")[2].strip()).parent
    for record in prefix.glob("lib/python*/site-packages/*.dist-info/direct_url.json"):
        origin = json.loads(record.read_bytes())
        if origin.get("dir_info", {}).get("editable"):
            yield Path(unquote(urlsplit(origin["url"]).path))


def _project_of(file: Path) -> Path:
    folders = filter(_is_narrow, file.parents)
    return next(
        (each for each in folders if any(os.access(each / mark, os.F_OK) for mark in _PROJECT_MARKS)), file.parent
    )


def _is_narrow(path: Path) -> bool:
    home = Path.home()
    broad = (home, home.resolve(), home / ".local" / "share", home / ".config", Path(tempfile.gettempdir()), *_SHARED)
    holds_too_much = any(folder.is_relative_to(path) for folder in broad)
    return not holds_too_much and not any(path.is_relative_to(folder) for folder in (*SYSTEM, *_DEVICES))


def _absolute(path: Path) -> Path:
    """Without `..`, but with its symbolic links."""
    return Path(os.path.normpath(path))
