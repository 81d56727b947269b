import re

import pytest
from typer.testing import CliRunner

from testar_rl.cli import app
from testar_rl.core.errors import SetupError
from testar_rl.engine.protocol import protocol_class
from testar_rl.engine.setup import load


def init(folder, *arguments):
    return CliRunner().invoke(app, ["init", *arguments, "--to", str(folder)], catch_exceptions=False)


@pytest.mark.parametrize(
    ("arguments", "connector"),
    [(["http://localhost:8000/#/a?b=c"], "WEB_DRIVER"), (["--command", 'edit "C:\\new\\é"\n-x \\'], "COMMAND_LINE")],
)
def test_the_files_load_as_written_and_with_every_example_switched_on(tmp_path, monkeypatch, arguments, connector):
    file = tmp_path / "new/test.settings"
    assert f"testar-rl run --settings {file}" in init(file.parent, *arguments).output
    settings = load(file)
    assert (settings.sut_connector, settings.sut_connector_value) == (connector, arguments[-1])
    assert protocol_class(settings).__name__ == "MyProtocol"

    monkeypatch.setenv("APP_PASSWORD", "hunter2")
    file.write_text(re.sub(r"(?m)^# (\w+ = )", r"\1", file.read_text()))
    settings = load(file)
    assert settings.click_filter and settings.notices == ()


def test_a_variable_is_written_by_name(tmp_path, monkeypatch):
    monkeypatch.setenv("KEY", "s3cret")
    init(tmp_path, "http://localhost/?key=${KEY}")
    assert "= http://localhost/?key=${KEY}\n" in (tmp_path / "test.settings").read_text()


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "protocol.py").write_text("mine")
    with pytest.raises(SetupError, match="Will not overwrite"):
        init(tmp_path, "http://localhost/")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"protocol.py": "mine"}


@pytest.mark.parametrize(("arguments", "expected"), [([], "Name the app"), (["localhost:8000"], "needs a start URL")])
def test_a_bad_address_writes_nothing(tmp_path, arguments, expected):
    with pytest.raises(SetupError, match=expected):
        init(tmp_path, *arguments)
    assert not any(tmp_path.iterdir())
