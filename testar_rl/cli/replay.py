import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from testar_rl.cli import options
from testar_rl.core.errors import ExitCode

if TYPE_CHECKING:
    from testar_rl.core.steps import Step


def replay(
    recording: Annotated[Path, typer.Argument(help="A recording, a fault's folder or a run's folder.")],
    settings: options.SettingsFile = None,
    overrides: options.Overrides = None,
    headed: options.Headed = False,
    slow: Annotated[float, typer.Option(min=0, max=3600, metavar="SECONDS", help="Pause before each step.")] = 0,
    stop_at: Annotated[int | None, typer.Option(min=1, metavar="STEP", help="Stop before this step.")] = None,
) -> None:
    """Follow recorded steps, and say whether their fault is still there."""
    from testar_rl.engine.budget import catching_interrupts
    from testar_rl.engine.recording import Recording
    from testar_rl.engine.replay import find_recordings, replay_steps, settings_of
    from testar_rl.engine.session import Session
    from testar_rl.engine.user_code import blaming_user_code
    from testar_rl.reports.replay import say_verdict
    from testar_rl.reports.terminal import Screen
    from testar_rl.reports.wording import short_path

    screen = Screen()
    recordings = [Recording.read(path) for path in find_recordings(recording)]
    loaded = options.use(settings_of(recordings[0], settings, options.overrides_from(overrides, Headed=headed)))

    def before_step(number: int, step: "Step | None", _: object) -> bool:
        if number == stop_at:
            if headed and sys.stdin.isatty():
                input(f"Stopped before step {number}. Press Enter to close the app. ")
            return False
        if step:
            screen.say(f"  {number}. {step}")
        return not interrupt.wait(slow)

    codes = set()
    with catching_interrupts() as interrupt, blaming_user_code(), Session(loaded) as session:
        for each in recordings:
            if interrupt.is_set():
                break
            screen.say(f"Replaying {short_path(each.path)}", "bold")
            if not each.finished:
                screen.say("It has no end mark, so its run was cut off. Its whole steps follow.", "yellow")
            result = replay_steps(session, each.steps, each.header.fault, each.header.seed, before_step)
            say_verdict(screen, result)
            codes.add(result.exit_code)
    if interrupt.is_set():
        raise typer.Exit(ExitCode.INTERRUPTED)
    raise typer.Exit(ExitCode.FAULT if ExitCode.FAULT in codes else max(codes))
