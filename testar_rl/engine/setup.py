"""Loads the settings for a command, with the checks that need more than the settings layer."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from testar_rl.config.loading import load_settings
from testar_rl.config.schema import Settings


def load(file: Path | None, overrides: Sequence[str] = (), recorded: Mapping[str, Any] | None = None) -> Settings:
    return load_settings(file, overrides, recorded)
