"""The words for a fault that the terminal and the written reports share."""

import os
import re
import shlex
from pathlib import Path

from testar_rl.core.events import Finding
from testar_rl.core.faults import FaultKind
from testar_rl.reports.summary import FaultSummary

_KINDS: dict[str, str] = {
    FaultKind.EXCEPTION: "uncaught exception",
    FaultKind.HTTP_ERROR: "server error",
    FaultKind.INVARIANT: "broken invariant",
    FaultKind.SUSPICIOUS_TAG: "suspicious text",
}


def kind_in_words(kind: str) -> str:
    return _KINDS.get(kind, kind.replace("_", " "))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def standing(finding: Finding | FaultSummary) -> str:
    """Such as "seen 4 times, reproduced 3 of 3"."""
    facts = ["known"] * finding.known + [f"seen {counted(finding.seen, 'time')}"]
    return ", ".join(facts + [f"reproduced {finding.reproductions} of {finding.replays}"] * bool(finding.replays))


def short_path(path: Path) -> str:
    """Relative to the current folder if it is inside it."""
    absolute = path.absolute()
    return str(absolute.relative_to(Path.cwd()) if absolute.is_relative_to(Path.cwd()) else absolute)


def replay_command(recording: Path) -> str:
    path = short_path(recording)
    return "testar-rl replay " + (f'"{path}"' if os.name == "nt" else shlex.quote(path))


def printable(text: str) -> str:
    """With control characters spelt out, so that an app's text cannot command a terminal."""
    return re.sub(
        "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]",
        lambda it: ascii(it[0])[1:-1],
        text,
    )
