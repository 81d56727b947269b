from contextlib import ExitStack

import pytest

from tests.support.desktop import Use, open_driver


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def use(stack):
    """Starts one of tests/apps/, or any command, with the given settings."""
    return lambda app, **settings: Use(open_driver(stack, app, **settings))
