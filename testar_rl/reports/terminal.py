"""What a run prints: a live line on a terminal, plain lines elsewhere, and then the faults."""

from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.live import Live
from rich.text import Text

from testar_rl.core import events
from testar_rl.core.faults import Fault
from testar_rl.core.steps import Step
from testar_rl.core.text import shorten
from testar_rl.engine.recorder import fault_folder
from testar_rl.reports.wording import counted, kind_in_words, printable, replay_command, short_path, standing

_PLAIN_LINE_SECONDS = 10
_MOST_STEPS_SHOWN = 15


class Screen:
    """Prints text as text, whatever markup or escape codes it holds."""

    def __init__(self) -> None:
        self.console = Console(soft_wrap=True, highlight=False)

    def say(self, text: str = "", style: str = "") -> None:
        self.console.print(Text(printable(text), style))

    def say_fault(self, fault: Fault, aside: str = "", label: str = "FAULT") -> None:
        self.say(f"{label} {fault.id}  {kind_in_words(fault.kind)}" + (f" ({aside})" if aside else ""), "bold red")
        self.say(f"  {one_line(fault.message, 300)}   {one_line(fault.source, 100)}".rstrip())
        if fault.exception:
            self.say(f"  {one_line(fault.exception, 300)}")

    def say_steps(self, steps: Sequence[Step]) -> None:
        skipped = max(len(steps) - _MOST_STEPS_SHOWN, 0)
        if skipped:
            self.say(f"  ... {counted(skipped, 'earlier step')}", "dim")
        for number, step in enumerate(steps[skipped:], skipped + 1):
            self.say(f"  {number}. {step}")
        if not steps:
            self.say("  It shows as soon as the app starts.")


class TerminalReport(Screen):
    def __init__(self) -> None:
        super().__init__()
        self._live = Live(console=self.console, transient=True, get_renderable=self._status, refresh_per_second=5)
        self._folder = Path()
        self._actions = 0
        self._sequence = 0
        self._faults: set[str] = set()
        self._next_plain_line = _PLAIN_LINE_SECONDS

    _latest: events.StepTaken | events.ShrinkingStarted | None = None

    def __call__(self, event: events.Event) -> None:
        match event:
            case events.StepTaken():
                self._actions += 1
                self._latest = event
                if not self._live.is_started and event.seconds >= self._next_plain_line:
                    self._next_plain_line += _PLAIN_LINE_SECONDS
                    self.say(self._totals(event))
            case events.RunStarted():
                self._folder = event.folder
                limit = f" for {event.max_time:g} s" if event.max_time else ""
                self.say(f"Exploring {event.app}{limit} with seed {event.seed}", "bold")
                self.say(event.selector, "dim")
                if self.console.is_terminal:
                    self._live.start()
            case events.SequenceStarted():
                self._sequence = event.number
            case events.FaultFound(finding) if finding.fault.id not in self._faults:
                self._faults.add(finding.fault.id)
                known = "known fault" if finding.known else "found"
                self.say(
                    f"{finding.found_after:4.0f} s  {known} {finding.fault.id}: {one_line(finding.fault.message)}",
                    "red",
                )
            case events.ShrinkingStarted():
                if not self._live.is_started and not isinstance(self._latest, events.ShrinkingStarted):
                    self.say("Shrinking and confirming the faults")
                self._latest = event
            case events.RunFinished():
                self._live.stop()
                self._conclude(event)

    def _totals(self, step: events.StepTaken) -> str:
        counts = {
            "action": self._actions,
            "state": step.states,
            "transition": step.transitions,
            "fault": len(self._faults),
        }
        totals = ", ".join(counted(count, noun) for noun, count in counts.items())
        return f"{step.seconds:4.0f} s  sequence {self._sequence}: {totals}"

    def _status(self) -> Text:
        latest = self._latest
        if isinstance(latest, events.StepTaken):
            status = Text.assemble(
                (self._totals(latest), "cyan"), "\n", (f"        {printable(str(latest.step))}", "dim")
            )
        else:
            status = Text(f"Shrinking {latest.finding.fault.id}" if latest else "", "cyan")
        status.no_wrap, status.overflow = True, "ellipsis"
        return status

    def _conclude(self, run: events.RunFinished) -> None:
        for finding in run.findings:
            self.say()
            self.say_fault(finding.fault, standing(finding))
            if not finding.known:
                self.say_steps(finding.steps)
            if finding.remark:
                self.say(f"  {finding.remark}", "dim")
            self.say(f"  {replay_command(self._folder / fault_folder(finding.fault.id) / 'replay.jsonl')}", "cyan")
        self.say()
        for note in run.notes:
            self.say(f"Note: {note}", "yellow")
        new = sum(not finding.known for finding in run.findings)
        verdict = counted(new, "fault") if new else "No faults"
        verdict += f" besides {len(run.findings) - new} known" if len(run.findings) > new else ""
        ending = "Interrupted. " if run.interrupted else "Stopped early. " if run.error else ""
        self.say(
            f"{ending}{verdict} in {counted(self._actions, 'action')} and {run.seconds:.0f} s. "
            f"The model has {counted(run.states, 'state')} and {counted(run.transitions, 'transition')}.",
            "bold red" if new or run.error else "bold green",
        )
        self.say(f"Results: {short_path(self._folder)}")


def one_line(text: str, limit: int = 100) -> str:
    return shorten(" ".join(text.split()), limit)
