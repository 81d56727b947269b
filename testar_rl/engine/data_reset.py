"""Puts the app's data back as it was, before each sequence: Delete, then CopyFromTo, then ResetCommand."""

import shutil
from pathlib import Path

from testar_rl.config.rules import check_copies, check_delete, copies
from testar_rl.config.schema import Settings
from testar_rl.core.errors import SetupError
from testar_rl.drivers.processes import Child, describe_exit

COMMAND_TIME_LIMIT = 600


def has_data_reset(settings: Settings) -> bool:
    return bool(settings.delete or settings.copy_from_to or settings.reset_command)


def reset_data(settings: Settings) -> None:
    check_delete(settings)  # again, as the app may have made links since the settings were read
    check_copies(settings)
    for source, _ in copies(settings):
        if not source.exists():
            raise SetupError(f"CopyFromTo: {source} does not exist.")
    try:
        for path in settings.delete:
            _delete(path)
        for source, folder in copies(settings):
            _copy(source, folder / source.name)
    except OSError as error:
        raise SetupError(f"Cannot reset the app's data with Delete and CopyFromTo: {error}") from None
    if settings.reset_command:
        _run(settings)


def _delete(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _copy(source: Path, target: Path) -> None:
    """Merges a folder into what is there. A link in the way is replaced, so nothing is written through it."""
    if target.is_symlink():
        target.unlink()
    if source.is_dir():
        target.mkdir(parents=True, exist_ok=True)
        for child in source.iterdir():
            if child.is_symlink():
                _delete(target / child.name)
                (target / child.name).symlink_to(child.readlink())
            else:
                _copy(child, target / child.name)
    else:
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
        target.chmod(source.stat().st_mode | 0o200)


def _run(settings: Settings) -> None:
    folder = settings.folder_of("reset_command")
    if not folder.is_dir():
        raise SetupError(f"ResetCommand runs in {folder}, which does not exist here. Give --settings FILE.")
    command = Child(settings.reset_command, cwd=folder)
    status = command.wait(COMMAND_TIME_LIMIT)
    last_words = settings.redact(command.last_output())
    if status != 0 or not command.processes():  # a server that it restarted may live until the run ends
        command.stop()
    if status is None:
        raise SetupError(f"ResetCommand did not end within {COMMAND_TIME_LIMIT} s.\n{last_words}".strip())
    if status != 0:
        raise SetupError(f"ResetCommand failed with {describe_exit(status)}.\n{last_words}".strip())
