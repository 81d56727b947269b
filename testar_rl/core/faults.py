"""A fault, and what makes two sightings the same one."""

from dataclasses import dataclass
from enum import StrEnum

from testar_rl.core.text import digest, mask


class FaultKind(StrEnum):
    EXCEPTION = "exception"
    HTTP_ERROR = "http_error"
    CRASH = "crash"
    FREEZE = "freeze"
    TRACEBACK = "traceback"
    CONSOLE_ERROR = "console_error"
    CONSOLE_WARNING = "console_warning"
    SUSPICIOUS_TAG = "suspicious_tag"
    SUSPICIOUS_OUTPUT = "suspicious_output"
    SUSPICIOUS_LOG = "suspicious_log"
    BROKEN_LINK = "broken_link"
    BROKEN_IMAGE = "broken_image"
    UNNAMED_CONTROL = "unnamed_control"
    INVARIANT = "invariant"


@dataclass(frozen=True, slots=True)
class Fault:
    message: str
    """The exception's text, or status, method and path."""
    kind: str = FaultKind.INVARIANT
    source: str = ""
    """Where in the app's code it arose, such as "cart.js:88"."""
    details: str = ""
    """A stack trace or the like."""
    cause: str = ""
    """What sets it apart from other faults of its kind, free of ports, record ids, times and typed text.
    If empty, the masked message and the source serve."""
    exception: str = ""
    """What the server raised, if this is a failed request and its output tells. The id is the same without it."""

    @property
    def id(self) -> str:
        return digest(self.kind, self.cause or f"{mask(self.message)} {self.source}", size=3)
