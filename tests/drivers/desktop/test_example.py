import shutil
from pathlib import Path

import networkx as nx

from tests.support.command import command, failures, sets, summary

EXAMPLE = Path(__file__).parents[3] / "settings" / "desktop_gtk"


def test_the_example_finds_its_fault_and_its_generated_test_passes_once_that_is_fixed(tmp_path):
    app, run = shutil.copytree(EXAMPLE, tmp_path / "app"), tmp_path / "run"
    budget = sets(MaxTime="", Sequences=3, SequenceLength=15, ShrinkTime=0, Seed=1, StartupTime=120, TimeToFreeze=60)
    code, output = command("run", "--settings", app / "test.settings", "--output", run, *budget)
    assert code == 1, output
    [fault] = summary(run)["faults"]
    assert fault["message"].startswith("ZeroDivisionError")
    code, output = command("replay", run / fault["replay"], cwd=tmp_path)
    assert (code, fault["id"] in output) == (1, True), output
    assert command("export", run, "--format", "graphml", "--to", tmp_path / "model.graphml")[0] == 0
    assert len(nx.read_graphml(tmp_path / "model.graphml")) == summary(run)["states"]

    [red] = failures(run)
    assert "Still failing: ZeroDivisionError" in red
    (app / "bill.py").write_text((EXAMPLE / "bill.py").read_text().replace("/ len(guests)", "/ max(len(guests), 1)"))
    assert failures(run) == [""]
