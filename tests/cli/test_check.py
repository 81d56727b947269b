import json
import subprocess
import sys

from testar_rl.config.keys import FIELDS

SETTINGS = """
SUTConnectorValue = http://localhost:1/?key=${KEY}
Password = hunter2
Epsilon = 0,5
ClickFilter = \\d+
Delete = absent
ResetCommand = touch ran
Mode = Spy
"""


def check(folder, text, *arguments):
    (folder / "test.settings").write_text(text)
    command = [f"{sys.prefix}/bin/testar-rl", "check", "--settings", "test.settings", *arguments]
    return subprocess.run(command, cwd=folder, env={"KEY": "s3cret"}, capture_output=True, text=True)


def test_json_has_every_key_and_no_secret_and_nothing_is_started(tmp_path):
    result = check(tmp_path, SETTINGS, "--json", "--set", "Seed=7")
    shown = json.loads(result.stdout)
    assert result.returncode == 0 and set(shown) == set(FIELDS)
    expected = {"Epsilon": 0.5, "ClickFilter": r"\d+", "Seed": 7, "MaxTime": 60, "Delete": [str(tmp_path / "absent")]}
    assert {key: shown[key] for key in expected} == expected
    assert (shown["SUTConnectorValue"], shown["Password"]) == ("http://localhost:1/?key=${KEY}", "${Password}")
    assert result.stderr.count("Mode") == 1
    assert [path.name for path in tmp_path.iterdir()] == ["test.settings"]


def test_the_listing_shows_what_was_given_and_what_applies(tmp_path):
    output = check(tmp_path, SETTINGS).stdout
    left_out, given = output.split("# Given")
    assert "SUTConnector = WEB_DRIVER\n" in left_out and "Sandbox" not in left_out
    assert "Epsilon = 0.5\n" in given and "no effect here: Mode." in given
    assert "hunter2" not in output and "s3cret" not in output


def test_problems_exit_with_2_and_cannot_command_the_terminal(tmp_path):
    result = check(tmp_path, "Sequencs = 1\nAlpha = \x1b[2J")
    assert result.returncode == 2
    assert "test.settings:1: Sequencs" in result.stderr and r"test.settings:2: Alpha = \x1b[2J" in result.stderr
    assert "Traceback" not in result.stderr
