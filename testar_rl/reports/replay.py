"""What a replay prints."""

from testar_rl.engine.replay import Replay
from testar_rl.reports.terminal import Screen
from testar_rl.reports.wording import counted


def say_verdict(screen: Screen, replay: Replay) -> None:
    expected = replay.expected
    for fault in replay.faults.values():
        screen.say_fault(fault, "another fault" if expected and fault.id != expected.id else "")
    steps = counted(len(replay.taken), "step")
    if expected and replay.reproduced:
        screen.say(f"Still failing: fault {expected.id} was reproduced in {steps}.", "bold red")
    elif replay.obstacle:
        screen.say(f"Could not follow {replay.obstacle}.", "bold yellow")
    elif replay.stopped:
        screen.say(f"Stopped after {steps}.", "bold")
    elif expected and replay.last_faults:
        screen.say(
            f"Still failing, in another way: fault {expected.id} is gone, but its steps end in a fault.", "bold red"
        )
    elif expected:
        screen.say(f"Fixed: fault {expected.id} did not occur in its {steps}.", "bold green")
    else:
        found = counted(len(replay.faults), "fault") if replay.faults else "no faults"
        screen.say(f"Replayed {steps} with {found}.", "bold red" if replay.faults else "bold green")
