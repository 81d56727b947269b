import re
from importlib.resources import files
from pathlib import Path

import pytest

from testar_rl.config.attributes import ATTRIBUTES, WEB_TAGS
from testar_rl.config.keys import FIELDS, WITHOUT_EFFECT, is_key
from testar_rl.config.loading import load_settings
from testar_rl.core.errors import SetupError

TESTAR = Path(__file__).parents[3] / "shared"
needs_testar = pytest.mark.skipif(not (TESTAR / "testar-settings").is_dir(), reason="TESTAR's own files are not here")


def test_all_problems_are_reported_at_once_with_their_lines(refusal):
    message = refusal("Sequencs = 3\nEpsilon = 1.5\nClickFilter = (\nHeaded = maybe\nDelete = /\nSeed = 1", "MaxTime")
    assert "6 problems" in message
    for expected in (
        r":1: Sequencs\s+There is no such key. Did you mean Sequences\?",
        r":2: Epsilon = 1.5\s+Must be a number from 0 to 1\.",
        r":3: ClickFilter = \(\s+Must be a regular expression .*missing \)",
        r":4: Headed = maybe\s+Must be true or false",
        r":5: Delete = /\s+Will not delete",
        r"command line: MaxTime\s+Write it as Key=Value",
    ):
        assert re.search(expected, message)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Sequences = 0", "a whole number from 1 up"),
        ("Sequences = 2.5", "a whole number from 1 up"),
        ("Sequences = 1.000", "without a separator"),
        ("MaxTime = 3,600", "Could mean 3600 or 3.600"),
        ("MaxTime = 60 # a minute", "A comment needs a line of its own"),
        ("DefaultValue = nan", "Must be a number"),
        ("Temperature = 0", "a number above 0"),
        ("SUTConnector = WEBDRIVER", "Did you mean WEB_DRIVER?"),
        ("ActionSelectionAlgorithm = best", "one of random, unvisited"),
        ("AbstractStateAttributes = WidgetTitel", "Did you mean WidgetTitle?"),
        ("ClickFilter = [a-z&&[^x]]", "Python's syntax"),
        ("AbstractStateAttributes = \\ud800", "U+D800"),
        ("ResetCommand = a\\u0000", "U+0000"),
        ("CopyFromTo = a;b;c", "pairs"),
        ("SUTConnector = WEB_DRIVER\nSUTConnectorValue = localhost", "needs a start URL"),
        ("SUTConnectorValue = http://localhost:port/", "needs a start URL"),
        ("ProtocolClass = shop/Protocol_shop", "ProtocolClass = protocol.py"),
        ("ProtocolClass = org.example.Shop", "A Java protocol cannot run here"),
        ("ApplicationName = ${NO_SUCH_VARIABLE_HERE}", "Set the environment variable NO_SUCH_VARIABLE_HERE"),
    ],
)
def test_a_bad_value_is_told_what_is_allowed(refusal, line, expected):
    assert expected in refusal(line)


def test_a_file_of_something_else_gives_a_short_report(refusal):
    assert refusal("\n".join(f"word{number}" for number in range(5000))).endswith("and 4950 more")


def test_overrides_win_and_an_empty_one_takes_a_key_back(load):
    read = load("Seed = 1\nMaxTime = 5\nAlpha = wrong", "seed=2", "MaxTime=", "Alpha=0.5")
    assert (read.seed, read.max_time, read.alpha) == (2, None, 0.5)
    assert "max_time" not in read.model_fields_set


def test_paths_are_relative_to_where_they_were_written(load, file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    read = load('OutputDir = "out\\\\runs"\nDelete = a; ~/b;', "ModelFile=m.db", "Policy=mine.py:Mine")
    assert read.output_dir == file.parent / "out/runs"
    assert read.delete == (file.parent / "a", Path.home() / "b")
    assert (read.model_file, read.policy) == (tmp_path / "m.db", f"{tmp_path}/mine.py:Mine")


@pytest.mark.parametrize(
    ("value", "url"),
    [
        ("http://localhost:1/a?b=c", "http://localhost:1/a?b=c"),
        ('"C:\\chromedriver.exe" "https://localhost/" "1920x900+0+0"', "https://localhost/"),
        ('"my page.html"', "FOLDER/my%20page.html"),
        ("viewer http://localhost/", None),
        ("mousepad", None),
    ],
)
def test_the_connector_follows_from_its_value(load, file, value, url):
    read = load(f"SUTConnectorValue = {value}")
    assert read.sut_connector == ("WEB_DRIVER" if url else "COMMAND_LINE")
    assert not url or read.start_url == url.replace("FOLDER", file.parent.as_uri())


@pytest.mark.parametrize(
    "name",
    [
        "webdriver_generic/Protocol_webdriver_generic",
        "desktop_generic/Protocol_desktop_generic",
        "org.testar.monkey.DefaultProtocol",
    ],
)
def test_generic_protocols_are_the_built_in_behaviour(load, name):
    assert load(f"ProtocolClass = {name}").protocol_class is None


def test_old_names_are_honoured(load):
    assert load("SuspiciousTitles = .*oops").suspicious_tags.pattern == ".*oops"


def test_keys_without_effect_are_listed_once_whatever_their_value(load):
    read = load("Mode = Spy\nmode = Generate\nDiscount = .95####\nDataStorePassword = hunter2")
    assert read.notices == ("These keys have no effect here: DataStorePassword, Discount, Mode.",)
    assert "hunter2" not in str(read.as_given)


@pytest.mark.parametrize(
    ("line", "notice"),
    [
        ('ClickFilter = ".*Delete.*"', "The quotes in ClickFilter are part of its value."),
        (
            "ClickFilter = .*Delete.*  # careful",
            "The text from # on in ClickFilter is part of its value, not a comment.",
        ),
    ],
)
def test_quotes_and_comments_that_are_part_of_a_text_are_pointed_out(load, line, notice):
    assert load(line).notices == (notice,)


def test_the_last_of_a_repeated_key_counts_and_that_is_said(load):
    read = load("Seed = 1\nseed = 2")
    assert read.seed == 2
    assert re.fullmatch(r"Seed is given more than once.*:2\.", read.notices[0])


def test_the_tags_that_drivers_must_fill(load):
    assert load("TagsToFilter = WebHref").wanted_tags == ()
    read = load("ClickFilter = x\nTagsToFilter = WebHref\nAbstractStateAttributes = webwidgetid, WidgetControlType")
    assert read.wanted_tags == ("WebHref", "WebId", "ControlType")


def test_a_tag_that_no_widget_would_have_is_named(load):
    read = load("SUTConnectorValue = http://localhost/\nTagsToFilter = webhref;WebNmae")
    assert read.tags_to_filter == ("WebHref", "WebNmae")
    assert re.fullmatch(r"WebNmae in TagsToFilter has no effect.*Did you mean WebName\?", *read.notices)


def test_the_listed_web_tags_are_those_that_the_page_script_fills():
    script = files("testar_rl.drivers.web").joinpath("page/tags.js").read_text()
    assert set(re.findall(r"^  ([A-Z]\w+)[:(]", script, re.MULTILINE)) == set(WEB_TAGS)


@needs_testar
def test_every_key_and_attribute_of_testar_is_known():
    facts = (TESTAR / "testar-facts.md").read_text()
    keys = re.findall(r"\w+", facts.partition("Every key that either version knows")[2])
    assert len(keys) > 100 and all(map(is_key, keys))
    assert not set(FIELDS) & set(WITHOUT_EFFECT)
    assert set(ATTRIBUTES) == set(re.findall(r"\w*Widget\w+", facts.partition("switched off):")[2].partition("(81")[0]))


@needs_testar
def test_testars_own_files_load_but_for_their_java_protocols():
    samples = sorted((TESTAR / "testar-settings").glob("*.settings"))
    assert samples
    for file in samples:
        if "generic" not in file.name:
            with pytest.raises(SetupError, match=r"1 problem:\n.*ProtocolClass"):
                load_settings(file)
        read = load_settings(file, [] if "generic" in file.name else ["ProtocolClass="])
        assert (read.max_time, read.time_to_freeze) == (31536000, 30)
        assert "Mode" in read.notices[-1]


@pytest.mark.parametrize("name", ["Host", "proxy-authorization"])
def test_a_header_that_would_stall_every_request_is_refused(name):
    with pytest.raises(SetupError, match=f"lets nobody set the header {name}"):
        load_settings(None, [f"WebHeaders=X-Host: fine;{name}: app.test"])
