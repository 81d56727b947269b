"""Who is compared, and one timed run of one of them."""

from dataclasses import dataclass, field
from pathlib import Path

from benchmarks import bombadil, ours
from benchmarks.gains import read_gains
from benchmarks.processes import RunFailed

DEFAULT, RANDOM, TESTAR, BOMBADIL = "default", "random", "testar-block", "bombadil"
SETTINGS: dict[str, dict[str, str]] = {
    DEFAULT: {},
    RANDOM: {"ActionSelectionAlgorithm": "random"},
    TESTAR: {
        "StateModelReinforcementLearningEnabled": "true",
        "RewardFunction": "CounterBasedRewardFunction",
        "Policy": "EpsilonGreedyPolicy",
        "QFunction": "SarsaQFunction",
        "Alpha": "1.0",
        "Gamma": "0.99",
        "DefaultValue": "0.0",
        "DefaultReward": "0.0",
        "Epsilon": "0.7",
        "MaxQValue": "1.0",
        "DecayRate": "0.0001",
        "Temperature": "1.0",
    },
    BOMBADIL: {},
}
ABLATIONS = {
    **{
        f"no-{part.lower()}": {"QFunction": f"{Path(__file__).with_name('ablations.py')}:No{part}"}
        for part in ("Jumps", "Routes", "Families", "Circumstances", "Mending", "Splitting")
    },
    "no-forms": {"FormFillingAction": "false"},
}
SLACK = 1
"""Seconds more than asked for, as a tool's own clock starts before the app's. Gains after the time do not count."""


@dataclass(frozen=True)
class Result:
    gains: dict[str, float]
    """What the app saw reached, each with the second at which it first was."""
    actions: int
    seconds: float
    """Spent on those actions, by the tool's own account."""
    remarks: list[str] = field(default_factory=list)

    def reached(self, by: float) -> set[str]:
        return {unit for unit, moment in self.gains.items() if moment <= by}


def measure(
    app: str, contender: str, settings: dict[str, str], seconds: int, seed: int, folder: Path, *flags: str
) -> Result:
    """Bombadil takes no seed: for it, a seed only numbers the repetition."""
    with ours.fresh_copy(app, folder / "app", *flags) as target:
        if contender == BOMBADIL:
            bombadil.explore(app, target["SUTConnectorValue"], folder, seconds + SLACK)
            actions, spent = bombadil.tally(folder)
            remarks = ["started again"] if (folder / "bombadil-1").exists() else []
        else:
            summary = ours.run({**target, "MaxTime": seconds + SLACK, "Seed": seed, **settings}, folder / "output")
            actions, spent = summary["actions"], summary["seconds"]
            remarks = [f"{fault['kind']}: {fault['message']}" for fault in summary["faults"]]
    if not actions:
        raise RunFailed(f"{contender} made no action on {app}. Its log is in {folder}.")
    gains = {unit: moment for unit, moment in read_gains(folder / "app").items() if moment <= seconds}
    return Result(gains, actions, spent, remarks)
