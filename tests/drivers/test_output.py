import re
import subprocess
import sys

import pytest

from testar_rl.config.schema import Settings
from testar_rl.core.errors import SetupError
from testar_rl.drivers.output import LogOracle, OutputWatcher

JAVA = """Exception in thread "AWT-EventQueue-0" java.lang.NumberFormatException: For input string: "abc"
\tat java.base/java.lang.NumberFormatException.forInputString(NumberFormatException.java:67)
\tat java.base/java.lang.Integer.parseInt(Integer.java:668)
\tat Shop.lambda$main$0(Shop.java:31)
\tat java.base/java.security.AccessController.doPrivileged(Native Method)
Caused by: java.io.IOException: disk
\t... 3 more
"""
NODE = """TypeError: Cannot read properties of undefined (reading 'total')
    at total (/srv/shop/node_modules/money/index.js:4:9)
    at /srv/shop/cart.js:88:17
    at process.processTicksAndRejections (node:internal/process/task_queues:95:5) {
"""
PROGRAM = """import json, sys
def parse(text):
    return json.loads(text)
def number(text):
    return int(text)
def chained(text):
    try:
        number(text)
    except ValueError:
        raise KeyError(text)
def grouped(text):
    raise ExceptionGroup("several", [ValueError(text)])
def hang_up(text):
    raise BrokenPipeError(32, "Broken pipe")
globals()[sys.argv[1]](sys.argv[2])
"""


def faults_in(*chunks, pattern=None):
    pending = [chunk.encode() for chunk in chunks]
    return OutputWatcher(lambda: pending.pop(0) if pending else b"", pattern and re.compile(pattern)).faults()


@pytest.fixture
def trace_of(tmp_path):
    (tmp_path / "shop.py").write_text(PROGRAM)
    command = [sys.executable, "-S", tmp_path / "shop.py"]
    return lambda *args: subprocess.run([*command, *args], capture_output=True, text=True).stderr


@pytest.mark.parametrize(
    ("function", "message", "source"),
    [
        ("parse", "json.decoder.JSONDecodeError: Expecting value", "shop.py:3"),
        ("chained", "KeyError: 'abc'", "shop.py:10"),
        ("grouped", "ExceptionGroup: several", "shop.py:12"),
    ],
)
def test_a_python_trace_is_one_fault_at_the_apps_own_line(trace_of, function, message, source):
    [fault] = faults_in("GET /\n" + trace_of(function, "abc") + "GET /next\n")
    assert (fault.kind, fault.source) == ("traceback", source)
    assert fault.message.startswith(message)


def test_the_id_does_not_depend_on_what_was_typed(trace_of):
    first, second, other = (
        faults_in(trace_of(*args))[0] for args in [("number", "a"), ("number", "b"), ("parse", "a")]
    )
    assert first.id == second.id != other.id


def test_a_trace_that_arrives_in_pieces_is_whole(trace_of):
    text = trace_of("chained", "abc")
    cut = text.index("During")
    assert faults_in(text[:60], text[60:cut], text[cut:], pattern=".*Error.*") == faults_in(text)


@pytest.mark.parametrize(
    ("text", "message", "source"),
    [(JAVA, "java.lang.NumberFormatException: For", "Shop.java:31"), (NODE, "TypeError: Cannot read", "cart.js:88")],
)
def test_java_and_node_traces(text, message, source):
    [fault] = faults_in(text, pattern=".*(Error|Exception).*")
    assert fault.message.startswith(message)
    assert fault.source == source


def test_no_false_alarms(trace_of):
    noise = "(app:7): Gtk-CRITICAL **: assertion failed\nValueError: handled\n  at noon we meet\n"
    assert faults_in(noise + trace_of("hang_up", "")) == []


def test_a_file_whose_name_tells_nothing_is_shown_with_its_folder():
    [fault] = faults_in(NODE.replace("cart.js", "cart/index.js") + "}\nnext\n")
    assert fault.source == "cart/index.js:88"


def test_the_pattern_must_match_a_whole_line():
    faults = faults_in("\x1b[31merror 1\x1b[0m\r\nerror 2\nno error 3\nerror without an end", pattern="error.*")
    assert [(fault.kind, fault.message) for fault in faults] == [("suspicious_output", "error 2")]


def test_start_up_noise_stays_noise():
    pending = [b"error: no plugin 1\n", b"error: no plugin 2\nerror: lost\n"]
    watcher = OutputWatcher(lambda: pending.pop(0), re.compile("error.*"))
    watcher.baseline()
    assert [fault.message for fault in watcher.faults()] == ["error: lost"]


@pytest.mark.parametrize("source", [{"log_oracle_files": "{}"}, {"log_oracle_commands": "cat {} 2>/dev/null"}])
def test_only_new_lines_of_a_log_count(tmp_path, source):
    log = tmp_path / "app.log"
    log.write_text("an old error\n")
    oracle = LogOracle(Settings(**{key: value.format(log) for key, value in source.items()}))
    oracle.begin()

    def messages():
        return [fault.message for fault in oracle.faults() if fault.kind == "suspicious_log"]

    assert messages() == []
    log.write_text("an old error\nfine\nan old error\n")
    assert messages() == ["an old error"]
    log.unlink()
    assert messages() == []
    log.write_text("an error in a rotated log that is longer than the last one\n")
    assert messages() == ["an error in a rotated log that is longer than the last one"]


@pytest.mark.parametrize(
    ("setting", "message"),
    [({"log_oracle_files": "/"}, "cannot read /"), ({"log_oracle_commands": "no-such-program"}, "cannot run")],
)
def test_a_log_that_cannot_be_read_is_refused(setting, message):
    with pytest.raises(SetupError, match=message):
        LogOracle(Settings(**setting)).begin()
