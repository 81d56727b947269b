import pytest

from testar_rl.config.loading import load_settings
from testar_rl.core.errors import SetupError


@pytest.fixture
def file(tmp_path):
    (tmp_path / "app").mkdir()
    return tmp_path / "app" / "test.settings"


@pytest.fixture
def load(file):
    def load(text, *overrides):
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_settings(file, overrides)

    return load


@pytest.fixture
def refusal(load):
    def refusal(text, *overrides):
        with pytest.raises(SetupError) as error:
            load(text, *overrides)
        return str(error.value)

    return refusal
