"""These only load settings: nothing is deleted or copied."""

import pytest


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("people") / "me"
    monkeypatch.setenv("HOME", str(home))
    return home


@pytest.mark.parametrize("template", ["Delete = data;{}", "CopyFromTo = seed;{}", "CopyFromTo = {};data"])
@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("/", "a root"),
        ("C:\\\\", "a root"),
        ("~", "a home folder"),
        ("~/..", "a home folder"),
        ("/home/somebody", "a home folder"),
        ("/etc", "a system folder"),
        ("..", "the settings file"),
        ("data/../..", "the settings file"),
        ("test.settings", "the settings file"),
        ("link", "the settings file"),
    ],
)
def test_precious_places_are_refused(refusal, file, template, path, reason):
    (file.parent / "link").symlink_to(file.parent.parent)
    assert reason in refusal(template.format(path))


def test_a_file_may_be_copied_beside_the_settings_but_not_over_them(load, refusal):
    assert load("CopyFromTo = seed/db.sqlite3;.").copy_from_to
    for line in ("CopyFromTo = seed/test.settings;.", "CopyFromTo = .;data", "Delete = ."):
        assert "the settings file" in refusal(line)


def test_nothing_is_copied_into_a_home_folder_that_holds_the_settings(refusal, file, monkeypatch):
    monkeypatch.setenv("HOME", str(file.parent))
    assert "a home folder" in refusal("CopyFromTo = seed/.bashrc;.")


def test_an_empty_variable_does_not_turn_into_the_root(refusal, monkeypatch):
    monkeypatch.setenv("DATA", "")
    assert "a root" in refusal("Delete = ${DATA}/")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("OutputDir = out/runs\nDelete = out", "would delete OutputDir"),
        ("ModelFile = data/model.db\nDelete = data", "would delete ModelFile"),
        ("Delete = data\nCopyFromTo = data/seed;live", "would delete a source of CopyFromTo"),
        ("CopyFromTo = seed;seed/inner", "onto itself"),
        ("CopyFromTo = data/db;data", "onto itself"),
    ],
)
def test_a_reset_may_not_destroy_what_the_run_needs(refusal, text, expected):
    assert expected in refusal(text)


def test_the_apps_own_data_is_allowed_and_need_not_exist(load, file, home):
    read = load("Delete = ../data;~/.app\nCopyFromTo = seed/db;../data")
    assert read.delete == (file.parent / "../data", home / ".app")
