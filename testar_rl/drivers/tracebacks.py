"""Finds the stack traces of Python, Java and Node in a program's output."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PureWindowsPath
from statistics import mode
from typing import NamedTuple

from testar_rl.core.faults import Fault, FaultKind

_PYTHON_START = re.compile(r"Traceback \(most recent call last\):$")
_PYTHON_FRAME = re.compile(r'File "(?P<file>.+)", line (?P<line>\d+)(?:, in (?P<function>.+))?')
_PYTHON_CHAIN = ("During handling of the above exception", "The above exception was the direct cause")
_GROUP_MARGIN = re.compile(r"^ +[|+] ")
_AT_FRAME = re.compile(
    r"\s+at (?:(?P<function>[^()]*?) ?\()?(?P<file>[^()]+?)(?::(?P<line>\d+))?(?::\d+)?(?:\).*|(?<=\d)(?: \{)?)$"
)
_AT_FILLER = re.compile(r"\s+(?:at |\.\.\. \d+ |Suppressed: )|Caused by: ")
_THROWN = re.compile(r"(?<![\w.$])[\w.$]*(?:Error|Exception|Throwable)(?=:|$| \[)")
_RUNTIME = re.compile(
    r"[\\/][Ll]ib(?:64)?[\\/](?:python[\d.]+[\\/])?(?!.*-packages)(?:\w+[\\/]){0,2}\w+\.py |^<frozen |^node:"
    r"| (?:[\w.]+/)?(?:javax?|jdk|sun)\."
)
_LIBRARY = re.compile(r"-packages[\\/]|node_modules[\\/]")
_NOT_A_FAULT = re.compile(
    r"(?:[\w.]+\.)?(?:KeyboardInterrupt|SystemExit|GeneratorExit|CancelledError|BrokenPipeError"
    r"|Connection(?:Reset|Aborted)Error|ClientAbortException)\b"
    r"|Error: (?:read ECONNRESET|write EPIPE|aborted)$"
)
"""What a program prints when it is stopped, or when its client leaves in the middle of an answer."""


class _Frame(NamedTuple):
    file: str
    line: str
    function: str

    def __str__(self) -> str:
        path = PureWindowsPath(self.file)  # splits at either kind of slash
        name = f"{path.parent.name}/{path.name}" if path.stem in ("__init__", "index") else path.name
        return f"{name}:{self.line}".strip("/:")


class Trace(NamedTuple):
    lines: range
    fault: Fault | None
    """None if the trace tells of no fault."""


def find_traces(lines: Sequence[str]) -> Iterator[Trace]:
    at = floor = 0
    while at < len(lines):
        trace = _python_trace(lines, at) or _at_trace(lines, at, floor)
        if trace:
            yield trace
            at = floor = trace.lines.stop
        else:
            at += 1


def may_go_on(lines: Sequence[str]) -> bool:
    """Whether these lines hold a stack trace, or the start of one, whose rest may not have been written yet."""
    return any(_PYTHON_START.search(line) or _AT_FRAME.match(line) or _THROWN.search(line) for line in lines)


def _python_trace(lines: Sequence[str], start: int) -> Trace | None:
    """Of a chain of exceptions the last one counts, as that is the one that nothing handled."""
    if not _PYTHON_START.search(lines[start]):
        return None
    frames: list[_Frame] = []
    for at in range(start + 1, len(lines)):
        line = _GROUP_MARGIN.sub("", lines[at])
        if match := _PYTHON_FRAME.search(line):
            frames.insert(0, _Frame(*match.groups("")))
        elif line[:1].strip():
            following = range(at + 1, min(at + 12, len(lines)))
            after = next((index for index in following if _PYTHON_START.search(lines[index])), at)
            chained = any(between.startswith(_PYTHON_CHAIN) for between in lines[at:after])
            if chained and (last := _python_trace(lines, after)):
                return last._replace(lines=range(start, last.lines.stop))
            return _trace(lines, range(start, at + 1), line, frames)
    return None


def _at_trace(lines: Sequence[str], first_frame: int, floor: int) -> Trace | None:
    """Java and Node print the exception, whose message may take several lines, and then lines that begin with "at"."""
    if not _AT_FRAME.match(lines[first_frame]):
        return None
    for start in reversed(range(max(floor, first_frame - 10), first_frame)):
        if thrown := _THROWN.search(lines[start]):
            stop = next((at for at in range(first_frame, len(lines)) if not _AT_FILLER.match(lines[at])), len(lines))
            matches = filter(None, map(_AT_FRAME.match, lines[first_frame:stop]))
            frames = [_Frame(match["file"], match["line"] or "", match["function"] or "") for match in matches]
            return _trace(lines, range(start, stop), lines[start][thrown.start() :], frames)
    return None


def _trace(lines: Sequence[str], span: range, message: str, frames: Sequence[_Frame]) -> Trace:
    """`frames` are innermost first. The exception's type and place are its cause: its text may hold what was typed."""
    if not frames or _NOT_A_FAULT.match(message):
        return Trace(span, None)
    exception = message.partition(":")[0]
    if exception.endswith(("RecursionError", "StackOverflowError")) or "call stack size" in message:
        frames = [mode(sorted(frames))]  # the stack runs out at no fixed place
    raised = next((frame for frame in frames if not _RUNTIME.search(f"{frame.file} {frame.function}")), frames[0])
    own = next((frame for frame in frames[frames.index(raised) :] if _is_own(frame)), raised)
    details = "\n".join(lines[span.start : span.stop][-200:])
    return Trace(span, Fault(message.strip(), FaultKind.TRACEBACK, str(own), details, f"{exception} {raised} {own}"))


def _is_own(frame: _Frame) -> bool:
    in_library = _LIBRARY.search(frame.file) or _RUNTIME.search(f"{frame.file} {frame.function}")
    return not in_library and frame.function != "<module>"  # a launcher script is in every trace, and tells nothing
