import pytest

from testar_rl.engine import setup
from testar_rl.engine.consent import host_needing_consent


@pytest.mark.parametrize(
    ("url", "host"),
    [
        ("http://localhost:8000/", None),
        ("http://127.0.0.2/", None),
        ("http://[::1]:80/", None),
        ("https://named.invalid/other", None),
        ("https://other.invalid/", "other.invalid"),
        ("http://localhost.invalid/", "localhost.invalid"),
    ],
)
def test_only_this_machine_and_the_files_own_host_need_no_consent(tmp_path, url, host):
    file = tmp_path / "test.settings"
    file.write_text('SUTConnectorValue = "https://named.invalid/"\n')
    assert host_needing_consent(setup.load(file, [f"SUTConnectorValue={url}"])) == host
