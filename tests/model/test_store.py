import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from testar_rl.core.actions import Action
from testar_rl.core.errors import SetupError
from testar_rl.core.widgets import Kind
from testar_rl.model.store import FORMAT, ModelReader, ModelStore


@pytest.fixture
def path(tmp_path):
    with closing(ModelStore(tmp_path / "model.db", "automatic")) as store:
        model = store.model
        model.add_state("a", "/", "Start", ["page /"], b"jpeg")
        model.changes.states.add("a")
        model.offer("a", Action(Kind.BACK, id="back", control="back"))
        model.add_transition("a", "back", "a")
        model.set_q("a", "back", 0.5)
        model.remember("topic", "key", [1, None])
        model.attach("weights", b"\0\1")
    return store.path


def alter(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


def test_a_finished_model_and_its_copy_open_in_a_read_only_folder(path, tmp_path):
    with closing(ModelStore(path, "automatic")) as store:
        store.copy_to(tmp_path / "copy.db")
    read_only = ["bwrap", "--dev-bind", "/", "/", "--ro-bind", tmp_path, tmp_path]
    for each in (path, tmp_path / "copy.db"):
        export = [sys.executable, "-m", "testar_rl", "export", each, "--format", "dot", "--to", "/dev/stdout"]
        assert b"Start" in subprocess.check_output([*read_only, *export])


def test_all_that_was_stored_is_loaded_from_the_file_and_from_a_copy(path, tmp_path):
    with closing(ModelStore(path, "automatic")) as store:
        store.copy_to(tmp_path / "copy.db")
    for each in (path, tmp_path / "copy.db"):
        with closing(ModelReader(each)) as reader:
            model = reader.load()
            assert (reader.screenshot("a"), reader.abstraction) == (b"jpeg", "automatic")
        assert list(model.graph.edges(keys=True, data="count")) == [("a", "a", "back", 1)]
        model.add_transition("a", "back", "a")
        assert list(model.graph.in_edges("a", data="count")) == [("a", "a", 2)]
        assert (model.actions["a"]["back"].q, model.transition_count) == (0.5, 1)
        assert (model.memory["topic"], model.attachments) == ({"key": [1, None]}, {"weights": b"\0\1"})
    assert sorted(it.name for it in tmp_path.iterdir()) == ["copy.db", "model.db"]


def test_a_second_writer_is_refused_by_any_name_until_the_first_is_killed(path, tmp_path):
    (tmp_path / "link.db").symlink_to(path)
    hold = "import pathlib, sys, testar_rl.model.store as s; it = s.ModelStore(pathlib.Path(sys.argv[1]), 'automatic')"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", f"{hold}; print(); input()", path], **pipes) as first:
        first.stdout.readline()
        for each in (path, tmp_path / "link.db"):
            with pytest.raises(SetupError, match="Another run is writing"):
                ModelStore(each, "automatic", reset=True)
        first.kill()
    with closing(ModelStore(path, "automatic")) as store:
        assert len(store.model) == 1


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (f"PRAGMA user_version = {FORMAT + 1}", f"has model format {FORMAT + 1}"),
        ("PRAGMA application_id = 7", "is not a testar-rl model"),
        ("UPDATE meta SET value = 'Title'", r"another abstraction \(Title, not automatic\)"),
        ("DELETE FROM states", "is damaged"),
        ("UPDATE states SET features = '['", "is damaged"),
    ],
)
def test_a_model_that_does_not_fit_is_refused_untouched(path, change, reason):
    alter(path, change)
    before = path.read_bytes()
    with pytest.raises(SetupError, match=reason):
        ModelStore(path, "automatic")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


@pytest.mark.parametrize("content", [b"x", b"my notes\n" * 1000])
def test_another_file_is_never_overwritten(path, content):
    path.write_bytes(content)
    with pytest.raises(SetupError, match="not a testar-rl model"):
        ModelStore(path, "automatic", reset=True)
    assert path.read_bytes() == content


def test_a_reset_forgets_the_states_and_their_abstraction(path):
    with closing(ModelStore(path, "Title", reset=True)) as store:
        assert (len(store.model), store.abstraction) == (0, "Title")
