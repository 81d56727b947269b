import pytest

from testar_rl.config.loading import load_settings
from testar_rl.core.errors import SetupError
from testar_rl.engine import data_reset
from testar_rl.engine.data_reset import has_data_reset, reset_data


def settings_in(folder, text, **files):
    for name, content in {"test.settings": text, **files}.items():
        path = folder / name.replace("__", "/")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content)
    return load_settings(folder / "test.settings")


def contents(folder):
    return {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*") if path.is_file()}


def test_deletes_then_copies_then_runs_the_command(tmp_path):
    text = "Delete = live;log;absent\nCopyFromTo = seed;live;db;live\nResetCommand = cat live/db > live/copy"
    settings = settings_in(tmp_path, text, live__old="old", log="old", seed__deep__a="a", db="rows")
    assert has_data_reset(settings) and not has_data_reset(load_settings())
    for _ in range(2):
        reset_data(settings)
        assert contents(tmp_path / "live") == {"seed/deep/a": "a", "db": "rows", "copy": "rows"}
        assert not (tmp_path / "log").exists()


def test_nothing_is_deleted_or_written_through_a_link(tmp_path):
    settings = settings_in(tmp_path, "Delete = link\nCopyFromTo = db;live", mine__db="mine", db="seed", live__x="x")
    (tmp_path / "link").symlink_to(tmp_path / "mine")
    (tmp_path / "live/db").symlink_to(tmp_path / "mine/db")
    reset_data(settings)
    assert contents(tmp_path / "mine") == {"db": "mine"}
    assert contents(tmp_path / "live") == {"db": "seed", "x": "x"}


def test_a_link_that_appears_during_the_run_is_checked_too(tmp_path):
    settings = settings_in(tmp_path / "app", "Delete = data/app")
    (tmp_path / "app/data").symlink_to(tmp_path)
    with pytest.raises(SetupError, match="holds the settings file"):
        reset_data(settings)
    assert (tmp_path / "app/test.settings").exists()


def test_nothing_is_deleted_when_a_source_is_missing(tmp_path):
    with pytest.raises(SetupError, match="seed does not exist"):
        reset_data(settings_in(tmp_path, "Delete = live\nCopyFromTo = seed;live", live__db="rows"))
    assert contents(tmp_path / "live") == {"db": "rows"}


def test_a_failing_command_is_an_error_with_its_output_and_without_secrets(tmp_path, monkeypatch):
    monkeypatch.setenv("KEY", "s3cret")
    with pytest.raises(SetupError, match=r"exit code 3\.\nbad key \$\{KEY\}$"):
        reset_data(settings_in(tmp_path, "ResetCommand = echo bad key ${KEY} >&2; exit 3"))


def test_a_command_that_hangs_is_ended(tmp_path, monkeypatch):
    monkeypatch.setattr(data_reset, "COMMAND_TIME_LIMIT", 0.1)
    with pytest.raises(SetupError, match="did not end"):
        reset_data(settings_in(tmp_path, "ResetCommand = sleep 600"))
