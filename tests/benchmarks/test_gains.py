import subprocess
import sys

from benchmarks.gains import FILE_NAME, START, GainLog, read_gains
from benchmarks.processes import ROOT


def test_a_unit_counts_from_the_first_start_to_its_first_sighting(tmp_path):
    lines = ['[9, ["early"]]', '[10, ["start"]]', '[12, ["a"]]', '[20, ["start"]]', '[21, ["a", "b"]]', '[22, ["c']
    (tmp_path / FILE_NAME).write_text("\n".join(lines))
    assert read_gains(tmp_path) == {"early": -1, "a": 2, "b": 11}


def test_an_app_that_nobody_visited_has_no_gains(tmp_path):
    log = GainLog(tmp_path)
    log.add(["a"])
    assert read_gains(tmp_path) == {}
    log.add([START])
    assert list(read_gains(tmp_path)) == ["a"]


def test_only_the_lines_of_the_package_that_ran_are_logged_from_any_thread(tmp_path):
    (tmp_path / "app").mkdir()
    (tmp_path / "app/views.py").write_text("def view(x):\n    if x:\n        return 1\n    return 2\n")
    script = f"""
import sys, threading
from pathlib import Path
from benchmarks.gains import START, GainLog, log_python_lines
sys.path.insert(0, {str(tmp_path)!r})
log = GainLog(Path(sys.path[0]))
log.add([START])
log_python_lines(Path(sys.path[0], "app"), log)
from app.views import view
threading.Thread(target=view, args=[0]).start()
"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
    assert set(read_gains(tmp_path)) == {"views.py:1", "views.py:2", "views.py:4"}
