"""The reader of recordings gives steps or a SetupError, whatever the file holds."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from testar_rl.core.errors import SetupError
from testar_rl.core.faults import Fault
from testar_rl.core.steps import Step
from testar_rl.core.targets import Target
from testar_rl.core.widgets import Kind
from testar_rl.engine.recording import FORMAT, LARGEST_FILE, Header, Recording

quick = settings(derandomize=True, deadline=None, max_examples=60, database=None)
texts = st.text(max_size=8) | st.sampled_from(["\u2028", "\r\n", "\x85", '"}\n{"end":true}'])
targets = st.builds(Target, texts, texts, row=texts)
plain_steps = st.builds(Step, st.sampled_from(Kind), st.none() | targets, st.none() | texts, page=texts)
steps = st.lists(plain_steps | st.builds(Step, st.just(Kind.FORM), parts=st.tuples(plain_steps)), max_size=4)
keys = st.sampled_from(["step", "kind", "target", "role", "parts", "end", "format", "settings", "fault", "twin"])
leaves = st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["click", "form", ""])
values = st.recursive(leaves, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner), max_leaves=6)
HEADER = b'{"format": 1, "settings": {}}\n'


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("recordings") / "0001.jsonl"


def written(path, taken, fault=None):
    Recording(path, Header(format=FORMAT, settings={}, fault=fault), taken).write()
    return path.read_bytes()


@quick
@given(taken=steps)
def test_what_is_written_is_read(path, taken):
    written(path, taken)
    assert (Recording.read(path).steps, Recording.read(path).finished) == (taken, True)


@quick
@given(taken=steps.filter(len), data=st.data())
def test_a_sequence_cut_anywhere_is_read_up_to_its_last_whole_step(path, taken, data):
    whole = written(path, taken)
    first_step_ends = whole.index(b"\n", whole.index(b"\n") + 1)
    cut = data.draw(st.integers(first_step_ends, len(whole) - 2))
    path.write_bytes(whole[:cut])
    read = Recording.read(path)
    assert (read.steps, read.finished) == (taken[: whole[: cut + 1].count(b"\n") - 1], False)


@quick
@given(taken=steps, data=st.data())
def test_a_faults_recording_cut_anywhere_is_refused(path, taken, data):
    whole = written(path, taken, Fault("wrong"))
    path.write_bytes(whole[: data.draw(st.integers(0, len(whole) - 2))])
    with pytest.raises(SetupError, match="truncated"):
        Recording.read(path)


@quick
@given(start=st.sampled_from([b"", HEADER]), lines=st.lists(st.binary() | values.map(json.dumps).map(str.encode)))
def test_anything_else_gives_steps_that_can_be_shown_or_a_clear_error(path, start, lines):
    path.write_bytes(start + b"\n".join(lines))
    with suppress(SetupError):
        assert all(isinstance(str(step), str) for step in Recording.read(path).steps)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b'{"format": 2, "anything": []}\n', "has recording format 2"),
        (HEADER + b'{"step": {"kind": "cli\n{"end": true}\n', "line 2 is not a whole step"),
        (HEADER + b'{"step": ' + b'{"kind": "form", "parts": [' * 100_000 + b"\n", "line 2 is not a whole step"),
    ],
    ids=["newer", "damaged", "deep"],
)
def test_the_reason_is_given(path, content, reason):
    path.write_bytes(content)
    with pytest.raises(SetupError, match=reason):
        Recording.read(path)


def test_a_huge_or_endless_file_is_refused_unread(path):
    with path.open("wb") as file:
        file.truncate(LARGEST_FILE + 1)
    for each in (path, Path("/dev/zero")):
        with pytest.raises(SetupError, match="up to 50 MB"):
            Recording.read(each)
