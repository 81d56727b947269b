"""Errors that reach the user as a message, and the exit codes."""

from enum import IntEnum


class ExitCode(IntEnum):
    OK = 0
    FAULT = 1
    SETUP = 2
    CANNOT_FOLLOW = 3
    INTERNAL = 4
    INTERRUPTED = 130


class SetupError(Exception):
    """Bad usage, settings, files or set-up. The message names the cause and, where there is one, the cure."""


class AppUnavailable(SetupError):
    """The app cannot be started or reached."""


class ActionFailed(Exception):
    """An action was not delivered, say because its widget went away. This is not a fault of the app."""

    done: tuple[int, ...] = ()
    """The positions of a form's parts that were performed all the same."""


class CannotFollow(Exception):
    """The screen does not offer what a recorded step needs."""
