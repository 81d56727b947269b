"""Loads the user's classes, and turns what goes wrong in them into messages that point at their own lines."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from testar_rl.config.schema import Settings
from testar_rl.core.errors import SetupError
from testar_rl.core.registry import did_you_mean
from testar_rl.core.text import digest

_loaded: dict[Path, ModuleType] = {}


def split_name(name: str) -> tuple[str, str]:
    """The file or module and the class in `file.py`, `file.py:Class` or `module:Class`."""
    place, _, class_name = name.rpartition(":")
    return (place, class_name) if place and class_name.isidentifier() else (name, "")


def load_module(place: str, base_dir: Path) -> ModuleType:
    """A file, or a module that is beside the settings file or installed."""
    path = base_dir / (place if place.endswith(".py") else place.replace(".", "/") + ".py")
    if path.is_file():
        return _load_file(path.resolve())
    if place.endswith(".py"):
        raise SetupError(f"There is no file {path}.")
    try:
        module = import_module(place)
    except Exception as error:
        raise SetupError(f"There is no file {path}, and importing {place} fails: {error}.") from None
    _loaded[Path(module.__file__ or "").resolve()] = module
    return module


def _load_file(path: Path) -> ModuleType:
    if path not in _loaded:
        spec = spec_from_file_location(f"{path.stem}_{digest(str(path))}", path)  # unique, so that it shadows nothing
        assert spec and spec.loader
        sys.path.append(str(path.parent))
        module = sys.modules[spec.name] = _loaded[path] = module_from_spec(spec)
        try:
            with blaming_user_code():
                spec.loader.exec_module(module)
        except BaseException:
            del _loaded[path]
            raise
    return _loaded[path]


def is_loose_file(module: ModuleType) -> bool:
    """Whether it was loaded from a file of the user's, and not from an installed package."""
    return module.__name__.endswith(digest(module.__file__ or ""))


def files_beside(path: Path) -> list[Path]:
    """The file, and those that have been imported through its folder."""
    files = [path]
    for name, module in list(sys.modules.items()):
        file = Path(getattr(module, "__file__", None) or "")
        stem = path.parent.joinpath(*name.split("."))
        if file in (stem.with_suffix(".py"), stem / "__init__.py") and not name.startswith("testar_rl"):
            files.append(file)
    return files


def classes_in(module: ModuleType) -> dict[str, type]:
    return {name: value for name, value in vars(module).items() if isinstance(value, type)}


def class_in(module: ModuleType, name: str) -> type:
    classes = classes_in(module)
    if name not in classes:
        raise SetupError(f"{module.__file__} has no class {name}.{did_you_mean(name, classes)}")
    return classes[name]


def find_class(settings: Settings, field: str, name: str) -> type | None:
    """The class in `module:Class` or `file.py:Class`, or the one of that name in the protocol's file."""
    place, class_name = split_name(name)
    if class_name:
        return class_in(load_module(place, settings.folder_of(field)), class_name)
    module = protocol_module(settings)
    return classes_in(module).get(name) if module else None


def protocol_module(settings: Settings) -> ModuleType | None:
    if not settings.protocol_class:
        return None
    return load_module(split_name(settings.protocol_class)[0], settings.folder_of("protocol_class"))


@contextmanager
def blaming_user_code() -> Iterator[None]:
    try:
        yield
    except SetupError:
        raise
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [frame for frame in frames if Path(frame.filename) in _loaded]
        if isinstance(error, SyntaxError) and Path(error.filename or "") in _loaded:
            raise SetupError(f"Error in your code:\n{''.join(traceback.format_exception_only(error))}") from None
        if not theirs:
            raise
        lines = "".join([*traceback.format_list(theirs), *traceback.format_exception_only(error)])
        where = f"{theirs[-1].filename}:{theirs[-1].lineno}"
        raise SetupError(f"Error in your code at {where}\n{lines.rstrip()}") from None
