"""What ProtocolClass may say."""

import re
from typing import Annotated

from pydantic import AfterValidator

_GENERIC = re.compile(
    r"(.*[/\\.])?(Protocol_(desktop|webdriver)_(generic\w*|statemodel)|(Default|Desktop|Webdriver)Protocol)"
    r"|(desktop|webdriver)_generic",
    re.IGNORECASE,
)
_PYTHON = re.compile(r".+\.py(:\w+)?|[\w.]+:\w+")


def _python_only(name: str) -> str | None:
    if _PYTHON.fullmatch(name):
        return name
    if _GENERIC.fullmatch(name):
        return None
    raise ValueError(
        "A Java protocol cannot run here. Write its hooks in protocol.py beside the settings file and set "
        "ProtocolClass = protocol.py (docs/protocols.md shows how), or remove the key to test without it.\n"
        "Allowed: file.py, file.py:Class, module:Class and the names of TESTAR's generic protocols."
    )


ProtocolName = Annotated[str, AfterValidator(_python_only)]
"""None for one of TESTAR's generic protocols."""
