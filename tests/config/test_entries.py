import javaproperties
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from testar_rl.config.entries import SIZE_LIMIT
from testar_rl.config.keys import FIELDS
from testar_rl.config.loading import load_settings
from testar_rl.core.errors import SetupError

quick = settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))

CLEAN = (
    "SUTConnector = WEB_DRIVER\nSUTConnectorValue = http://localhost:1/\nEpsilon = 0.7\nHeaded = true\nSequences = 3\n"
)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n"),
        CLEAN.replace("\n", "\n\n  # note \\\n! note\n\t"),
        CLEAN.replace(" = ", ":"),
        CLEAN.replace(" = ", " "),
        CLEAN.replace(" = ", "\u00a0=\u00a0"),
        CLEAN.replace("0.7", "0,7"),
        CLEAN.replace("0.7", ".7"),
        CLEAN.replace("0.7", "7E-1"),
        CLEAN.replace("true", "TRUE"),
        CLEAN.replace("localhost", "local\\\n    host"),
        CLEAN.replace("true", '"true"').replace("3", '"3"'),
        CLEAN.lower(),
        CLEAN.rstrip(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(load, text):
    read = load(text)
    assert (read.sut_connector, read.start_url) == ("WEB_DRIVER", "http://localhost:1/")
    assert (read.epsilon, read.headed, read.sequences, read.notices) == (0.7, True, 3, ())


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r"\d+\.x", r"\d+\.x"),
        (r"\\d+\\.x", r"\d+\.x"),
        (r"C:\users\new\temp", r"C:\users\new\temp"),
        (r"C:\temp", r"C:\temp"),
        (r"C\:\\users", r"C:\users"),
        (r"C:\users\#1", r"C:\users\#1"),
        (r"caf\u00e9", "café"),
        ("data\\\\", "data\\"),
        ('"a" # b', '"a" # b'),
    ],
)
def test_backslashes(load, written, meant):
    assert load(f"ProtocolSpecificSetting_1 = {written}\n").protocol_specific_setting_1 == meant


def test_single_and_doubled_backslashes_in_one_value_are_refused(refusal):
    assert "Double them all" in refusal(r"ClickFilter = \\d+\.x")


@pytest.mark.parametrize("rest", ["", "\n", "\nSequences = 3\n", "  \n\nSequences = 3", "\n# note\n"])
def test_a_final_backslash_neither_vanishes_nor_swallows_the_next_key(refusal, rest):
    assert "ends with a backslash" in refusal("OutputDir = C:\\out\\" + rest)


def test_overrides_have_no_escapes(load):
    assert load("", r"ApplicationName=a\\b\u00e9=").application_name == r"a\\b\u00e9="


def test_lines_are_counted_across_continuations(refusal):
    assert "test.settings:5: Alpha" in refusal("# one\r\nInputValues = a;\\\r\n  b\r\n\r\nAlpha = 2")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_other_encodings_are_refused_with_the_cure(refusal, encoding):
    assert "Save it with the encoding UTF-8" in refusal("ApplicationName = café".encode(encoding))


def test_size_limit(load, refusal):
    assert load((("#" * 99 + "\n") * 9999 + "Seed = 1").ljust(SIZE_LIMIT)).seed == 1
    assert "test.settings:2: The limit for a line" in refusal("\nInputValues = " + "a;\\\n" * 10_000)
    assert "limit is 1,000,000" in refusal("#" * (SIZE_LIMIT + 1))


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    for path in (tmp_path / "none.settings", tmp_path):
        with pytest.raises(SetupError, match=f"Cannot read the settings file {path}"):
            load_settings(path)


printable = st.text(st.sampled_from("\\\\\\ :=#!;\"'untdé漢😀0aF"), min_size=1).map(str.strip)


@quick
@given(value=printable)
def test_what_java_writes_is_read_back(load, value):
    assert load(javaproperties.dumps({"ApplicationName": value})).application_name == value


@quick
@given(parts=st.lists(st.from_regex(r"[a-z][a-z .+]{0,5}[g-z]", fullmatch=True), min_size=2))
def test_single_backslashes_are_all_kept(load, parts):
    value = "\\".join(parts)
    assert load(f"ApplicationName = {value}").application_name == value


awkward = st.sampled_from(
    ["", "nan", "1e999", "-1", "~nobody-at-all", "${", "[[a]", "a{99999999999}", "http://[", "\\ud800", "\\u0000"]
)


@settings(quick, max_examples=300)
@given(lines=st.dictionaries(st.sampled_from(sorted(FIELDS)), awkward | st.text(max_size=12), max_size=3))
def test_any_text_gives_settings_that_survive_a_recording_or_a_message(load, lines):
    try:
        read = load("\n".join(f"{key} = {value}" for key, value in lines.items()))
    except SetupError as error:
        assert "test.settings" in str(error)
    else:
        unrecorded = {"policy", "reward_function", "q_function", "model_file", "known_faults_file"}
        again = load_settings(recorded=read.as_given)
        assert again.model_dump(exclude=unrecorded) == read.model_dump(exclude=unrecorded)
