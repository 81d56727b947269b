"""Runs the manual's commands and snippets, on the demo shop and with small budgets. The tutorial has its own test."""

import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from threading import Thread

import pytest

from testar_rl.demo.server import ShopServer
from testar_rl.drivers.games.grid.level import parse_level
from testar_rl.engine.findings import read_known_faults
from testar_rl.engine.setup import load
from tests.support.command import PATH, STAY_HERE, command, explore, sets, summary
from tests.support.desktop import COMMANDS
from tests.support.docs import PAGES, ROOT, block, blocks, commands
from tests.support.scripted import BAD_QUANTITY, scripted

PAGES = [page for page in PAGES if page.name != "tutorial.md"]
LINES = list(dict.fromkeys(line for page in PAGES for line in commands(page)))
BENCHMARKS = [line for line in LINES if line.startswith("python -m benchmarks.")]
NOT_RUN = re.compile(
    r"(sudo|apt-get|docker|make|pip install|playwright install|touch) "  # these change the machine
    r"|dask |.*DaskScheduler"  # these name other machines; test_cluster.py has a cluster on loopback
    r"|.*notepad\.exe"
)


@pytest.fixture(scope="module")
def shop():
    with ShopServer(0, False, None) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield server.url
        server.shutdown()


@pytest.fixture(scope="module")
def faulty_run(shop, tmp_path_factory):
    folder = tmp_path_factory.mktemp("docs")
    (folder / "steps.py").write_text(scripted(BAD_QUANTITY), encoding="utf-8")
    assert explore(shop, folder / "run", ProtocolClass=folder / "steps.py")[0] == 1
    return folder / "run"


@pytest.mark.parametrize("line", [it for it in LINES if it not in BENCHMARKS and not NOT_RUN.match(it)])
def test_a_command_does_what_it_should(line, shop, faulty_run, tmp_path):
    shutil.copytree(ROOT / "settings", tmp_path / "settings")
    if "--output results" not in line:
        shutil.copytree(faulty_run, tmp_path / "results")
    if " init " not in line:
        (tmp_path / "test.settings").write_text(f"SUTConnectorValue = {shop}")
    stand_ins = {
        r" \[--.*": "",
        r"output/RUN|\bRUN_DIR\w*|\b(RECORDING|OLD|NEW)\b": "results",
        r"http://localhost:\d+/": shop,
        "3f9a1c": summary(faulty_run)["faults"][0]["id"],
        "mousepad": shlex.quote(COMMANDS["gtk3"]),
    }
    for pattern, stand_in in stand_ins.items():
        line = re.sub(pattern, stand_in, line)
    if line.startswith("testar-rl run"):
        line += " " + shlex.join([*STAY_HERE, *sets(Sequences=2, SequenceLength=1, ShrinkTime=0, Seed=1)])
    if "TrainNetwork=false" in line:
        training = sets(TrainNetwork="true", SequenceLength=20, WarmUpSteps=4, BatchSize=2, TrainEvery=1)
        line = f"{line} {shlex.join(training)} >/dev/null && {line}"
    environment = os.environ | {"PATH": PATH, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(line, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=300)
    output = done.stdout + done.stderr
    if re.search(r"\b(replay|pytest) ", line):
        assert done.returncode == 1 and "still failing" in output.lower(), output
    elif line.startswith("testar-rl run"):
        assert done.returncode in (0, 1) and "Results: " in output, output
    else:
        assert done.returncode == 0, output


@pytest.mark.parametrize("line", BENCHMARKS)
def test_a_benchmark_has_the_options_that_it_is_given(line, monkeypatch):
    monkeypatch.setattr(sys, "argv", [*shlex.split(line)[2:], "--help"])
    with pytest.raises(SystemExit) as ending:
        runpy.run_path(ROOT / f"{sys.argv[0].replace('.', '/')}.py", run_name="__main__")
    assert ending.value.code == 0


@pytest.mark.parametrize("text", [text for page in PAGES for kind, text in blocks(page) if kind == "properties"])
def test_settings_load(text, tmp_path, monkeypatch):
    monkeypatch.setenv("APP_PASSWORD", "hunter2")
    (tmp_path / "my_protocol.py").write_text("from testar_rl import Protocol\nclass Checkout(Protocol): ...")
    (tmp_path / "known-faults.txt").touch()
    (tmp_path / "test.settings").write_text(text)
    assert len(load(tmp_path / "test.settings").model_fields_set) >= len(text.splitlines())


def test_the_known_faults_file(tmp_path):
    (tmp_path / "known").write_text(block("ci.md", "text"))
    assert read_known_faults(tmp_path / "known") == {"3f9a1c", "8be204"}


def test_the_map():
    assert sorted(parse_level(block("games.md", "text")).size) == [3, 8]


def test_the_protocol_that_crops(tmp_path):
    (tmp_path / "crop.py").write_text(f"from testar_rl import Protocol\n{block('deep-learning.md', 'python')}")
    given = sets(ProtocolClass="crop.py", Sequences=1, SequenceLength=2)
    code, output = command("run", "--settings", ROOT / "settings/cartpole_dqn/test.settings", *given, cwd=tmp_path)
    assert code == 0, output
