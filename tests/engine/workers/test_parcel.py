import shutil

import pytest

from testar_rl.core.errors import SetupError
from testar_rl.engine import setup
from testar_rl.engine.data_reset import reset_data
from testar_rl.engine.workers import parcel


@pytest.fixture
def settings(tmp_path):
    (tmp_path / "here/seed/deep").mkdir(parents=True)
    (tmp_path / "here/seed/deep/rows.csv").write_text("1,2")
    (tmp_path / "here/state.json").write_text("{}")
    lines = "SUTConnectorValue=http://127.0.0.1:1/\nStorageState=state.json\nCopyFromTo=seed;data\n"
    (tmp_path / "here/test.settings").write_text(lines + "ResetCommand=mv data/seed/deep/rows.csv moved")
    return setup.load(tmp_path / "here/test.settings")


def test_files_and_data_resets_work_where_the_settings_folder_is_missing(settings, tmp_path):
    packed = parcel.Parcel.pack(settings)
    shutil.rmtree(tmp_path / "here")
    there = packed.unpack(tmp_path / "there")
    reset_data(there)
    assert there.storage_state.read_text() == "{}"
    assert (there.base_dir / "moved").read_text() == "1,2"
    assert not (tmp_path / "here").exists()


def test_empty_and_linked_folders_arrive(settings, tmp_path):
    seed = settings.base_dir / "seed"
    (seed / "uploads").mkdir()
    (tmp_path / "real").mkdir()
    (tmp_path / "real/logo").write_text("round")
    (seed / "linked").symlink_to(tmp_path / "real")
    parcel.Parcel.pack(settings).unpack(tmp_path / "there")
    arrived = tmp_path / "there" / seed.relative_to(seed.anchor)
    assert ((arrived / "uploads").is_dir(), (arrived / "linked/logo").read_text()) == (True, "round")


def test_a_link_back_up_is_not_followed(settings):
    plain = parcel.Parcel.pack(settings).files
    (settings.base_dir / "seed/deep/up").symlink_to("..")
    assert parcel.Parcel.pack(settings).files == plain


def test_too_much_to_send_is_refused(settings):
    with (settings.base_dir / "seed/big").open("wb") as file:
        file.truncate(parcel.LARGEST_PARCEL + 1)
    with pytest.raises(SetupError, match="more than the 200 MB"):
        parcel.Parcel.pack(settings)
