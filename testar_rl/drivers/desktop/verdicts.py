"""What it means when the app stops."""

from dataclasses import replace

from testar_rl.core.actions import Action
from testar_rl.core.faults import Fault, FaultKind
from testar_rl.core.text import mask
from testar_rl.drivers.processes import describe_exit


def trigger_of(action: Action, location: str) -> str:
    """With no stack trace to go by, the control that was operated last tells one crash or freeze from another."""
    widget = action.widget
    if widget is None:
        return f"{location} {action.value}"
    return f"{location} {widget.place} {widget.role} {'' if widget.row else mask(widget.name or widget.key)}"


def crash(status: int, printed: list[Fault], output: str, trigger: str) -> list[Fault]:
    """A crash that follows a stack trace is one fault with it."""
    how = describe_exit(status)
    traces = [fault for fault in printed if fault.kind == FaultKind.TRACEBACK]
    if not traces:
        return [*printed, Fault(f"The app ended with {how}", FaultKind.CRASH, details=output, cause=f"{how} {trigger}")]
    fatal = replace(traces[-1], kind=FaultKind.CRASH, message=f"{traces[-1].message} (the app ended with {how})")
    return [fatal if fault is traces[-1] else fault for fault in printed]


def freeze(seconds: float, trigger: str) -> Fault:
    return Fault(f"The app did not respond for {seconds:g} s", FaultKind.FREEZE, cause=trigger)
