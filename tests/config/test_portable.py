import json

import pytest

from testar_rl.config.loading import load_settings
from testar_rl.core.errors import SetupError


def recorded(settings):
    return json.loads(json.dumps(settings.as_given))


def test_variables_are_secrets_and_are_recorded_by_name(load, monkeypatch):
    monkeypatch.setenv("TOKEN", "s3cret")
    monkeypatch.setenv("SECONDS", "5")
    read = load("ProtocolSpecificSetting_1 = Bearer ${TOKEN} $${TOKEN}\nMaxTime = ${SECONDS}")
    assert (read.protocol_specific_setting_1, read.max_time) == ("Bearer s3cret ${TOKEN}", 5)
    assert read.redact("5 s3cret") == "5 ${TOKEN}"
    assert "s3cret" not in json.dumps(read.as_given)
    monkeypatch.setenv("TOKEN", "newer")
    assert load_settings(recorded=recorded(read)).protocol_specific_setting_1 == "Bearer newer ${TOKEN}"


@pytest.mark.parametrize(
    "line", ["Password = hunter2", "Password = hunter2;${HOME}", "SUTConnectorValue = http://me:hunter2@localhost/"]
)
def test_a_spelt_out_secret_is_withheld_and_read_again_from_its_file(load, file, line):
    read = load(f"Username = me\n{line}")
    assert "hunter2" not in json.dumps(read.as_given)
    assert load_settings(recorded=recorded(read)).model_dump() == read.model_dump()

    file.unlink()
    key, value = line.split(" = ")
    with pytest.raises(SetupError, match=f"Give it with --set {key}="):
        load_settings(recorded=recorded(read))
    assert load_settings(None, [f"{key}={value}"], recorded(read)).model_dump() == read.model_dump()


def test_a_secret_that_another_key_repeats_is_withheld_there_too(load):
    assert "hunter2" not in json.dumps(load("Password = hunter2\nResetCommand = seed --password hunter2").as_given)


def test_a_replay_needs_no_learner_or_model(load):
    read = load_settings(recorded=recorded(load("Policy = gone.py:Mine\nModelFile = m.db\nSeed = 1")))
    assert (read.policy, read.model_file, read.seed) == (None, None, 1)


def test_messages_show_no_secret(refusal):
    assert "hunter2" not in refusal("Password = hunter2\\\nPasword = hunter2\nPassword = hunter2\nSeed = hunter2")


def test_the_recording_yields_to_the_file_and_the_file_to_overrides(load, file):
    before = recorded(load("Seed = 1\nSequences = 1\nSequenceLength = 1"))
    file.write_text("Seed = 2\nSequences = 2")
    read = load_settings(file, ["Seed=3"], before)
    assert (read.seed, read.sequences, read.sequence_length) == (3, 2, 1)


def test_recorded_paths_do_not_move_with_the_current_folder(load, file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = recorded(load("Delete = data", "OutputDir=out"))
    monkeypatch.chdir("/")
    read = load_settings(recorded=before)
    assert (read.delete, read.output_dir, read.base_dir) == ((file.parent / "data",), tmp_path / "out", file.parent)


@pytest.mark.parametrize("damaged", [{"given": 3}, {"base": None}, ["Seed=1"]])
def test_damaged_recorded_settings(damaged):
    with pytest.raises(SetupError, match="damaged"):
        load_settings(recorded=damaged)
