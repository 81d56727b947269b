import json
from xml.etree import ElementTree

import pytest

from testar_rl.core.steps import Step
from testar_rl.core.widgets import Kind
from testar_rl.reports.folder import write_reports
from tests.support.command import command, summary
from tests.support.results import HOSTILE, write_run


def junit(folder):
    write_reports(folder)
    suite = ElementTree.parse(folder / "junit.xml").find("testsuite")
    return suite, [int(suite.get(name)) for name in ("tests", "failures", "errors", "skipped")]


def change_summary(folder, **changes):
    (folder / "summary.json").write_text(json.dumps(summary(folder) | changes))


def test_a_new_fault_fails_and_a_known_one_is_skipped(run):
    suite, counts = junit(run)
    assert counts == [3, 1, 0, 1]
    failure = suite.find("*/failure")
    assert failure.get("message") == f"Error: {HOSTILE}"
    assert '1. click button "Shop"' in failure.text
    assert f"faults/{summary(run)['faults'][1]['id']}/replay.jsonl" in failure.text


def test_a_run_without_faults_is_one_passed_test(tmp_path):
    assert junit(write_run(tmp_path, steps=[Step(Kind.BACK)]))[1] == [1, 0, 0, 0]
    assert "No faults found" in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize(
    ("ending", "message"),
    [
        ({"error": "The app stays down"}, "The app stays down"),
        ({"interrupted": True}, "interrupted"),
        ({"finished": False}, "killed"),
        ({"steps": []}, "Nothing was tested"),
    ],
)
def test_a_run_that_did_not_do_its_work_is_not_green(tmp_path, ending, message):
    suite, counts = junit(write_run(tmp_path, **{"steps": [Step(Kind.BACK)], **ending}))
    assert counts == [1, 0, 1, 0]
    assert message in suite.find("*/error").get("message")
    page = (tmp_path / "report.html").read_text()
    assert message in page
    assert "No faults" not in page


def test_the_command_recovers_what_a_killed_run_left(run, tmp_path):
    known, new = summary(run)["faults"]
    (run / "model.db").rename(tmp_path / "shared.db")
    change_summary(run, finished=False, faults=[known], model=str(tmp_path / "shared.db"))
    picture = run / "faults" / new["id"] / "step-1.jpg"
    picture.write_bytes(picture.read_bytes()[:20])
    (run / known["replay"]).write_text('{"format": 1, "sett')

    code, output = command("report", run)

    assert code == 0, output
    assert junit(run)[1] == [3, 1, 1, 1]
    assert (run / "faults" / new["id"] / f"test_{new['id']}.py").exists()
    page = (run / "report.html").read_text()
    assert f'id="fault-{new["id"]}"' in page
    assert 'id="graph-data"' in page


def test_a_damaged_model_costs_only_the_graph(run):
    (run / "model.db").write_text("not a model")
    write_reports(run)
    page = (run / "report.html").read_text()
    assert "1 new fault found" in page
    assert "is not a testar-rl model" in page


def test_a_folder_of_something_else_is_refused(tmp_path):
    code, output = command("report", tmp_path)
    assert (code, list(tmp_path.iterdir())) == (2, [])
    assert "not a run's folder" in output
