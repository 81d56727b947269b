"""What goes into a plain Playwright test, if a fault can have one."""

import re
from typing import Any

from testar_rl.config.portable import Portable
from testar_rl.config.start_url import find_url, names_web_app, tokens
from testar_rl.config.starter import is_blank_web_protocol
from testar_rl.config.variables import names_in
from testar_rl.core.faults import FaultKind
from testar_rl.core.text import mask
from testar_rl.engine.recording import Recording
from testar_rl.reports.regression.source import NeedsReplay, pattern_literal
from testar_rl.reports.regression.statements import statements
from testar_rl.reports.summary import FaultSummary

_ENGINE_WORK = {
    "the login": ("Username", "Password", "LoginUrl", "WebHeaders", "WebCookies", "StorageState"),
    "starting the server": ("ServerCommand",),
    "resetting the data": ("Delete", "CopyFromTo"),
}
_THROWN = (FaultKind.EXCEPTION,)
_LOGGED = (FaultKind.CONSOLE_ERROR, FaultKind.CONSOLE_WARNING)
_ANSWERED = (FaultKind.HTTP_ERROR, FaultKind.BROKEN_LINK, FaultKind.BROKEN_IMAGE)


def plain_test(fault: FaultSummary, recording: Recording) -> dict[str, Any]:
    """The template's values. Raises NeedsReplay."""
    settings = Portable.read(recording.header.settings)
    given = {key: value.strip() for key, value in settings.given.items() if value.strip()}
    start = given.get("SUTConnectorValue", "")
    _check_setting_up(recording, settings, given)
    paragraphs = statements(recording.steps)
    code = "\n".join(line for lines in paragraphs for line in lines)
    if any(f"${{{name}}}" in code + fault.message for value in given.values() for name in names_in(value)):
        raise NeedsReplay("the secrets in its steps")
    folder = settings.folders.get("SUTConnectorValue", settings.base)
    width, height = re.findall(r"\d+", given.get("ScreenSize", "1280x800"))
    return {
        "paragraphs": paragraphs,
        "code": code,
        "watch": "thrown" if fault.kind in _THROWN else "logged" if fault.kind in _LOGGED else "answered",
        "symptom": pattern_literal(_symptom(fault)),
        "url": find_url(start, folder) or tokens(start)[-1],
        "has_variables": bool(names_in(start)),
        "hosts": [re.sub(r"^\w+://|(:\d+)?/?$", "", host.lower()) for host in _items(given, "WebDomainsAllowed")],
        "arguments": _items(given, "BrowserArguments"),
        "browser_path": given.get("BrowserPath"),
        "viewport": f'{{"width": {int(width)}, "height": {int(height)}}}',
        "reset": given.get("ResetCommand"),
        "reset_folder": str(settings.folders.get("ResetCommand", settings.base)),
    }


def is_web(recording: Recording) -> bool:
    given = Portable.read(recording.header.settings).given
    connector, start = given.get("SUTConnector", "").strip(), given.get("SUTConnectorValue", "")
    return connector.upper() == "WEB_DRIVER" if connector else names_web_app(start)


def _check_setting_up(recording: Recording, settings: Portable, given: dict[str, str]) -> None:
    start = given.get("SUTConnectorValue", "")
    if _has_protocol(recording, given):
        raise NeedsReplay("the protocol")
    if settings.withheld or re.search(r"://[^/\s]*@", start):
        raise NeedsReplay("the secrets in its settings")
    if not start or not is_web(recording):
        raise NeedsReplay("operating the app")
    if re.search(r"\{(port|worker)\}", start + given.get("ResetCommand", "")):
        raise NeedsReplay("choosing a copy of the app")
    if given.get("Browser", "chromium").lower() != "chromium" or names_in(given.get("ScreenSize", "")):
        raise NeedsReplay("setting up the browser")
    for work, keys in _ENGINE_WORK.items():
        if given.keys() & keys:
            raise NeedsReplay(work)


def _has_protocol(recording: Recording, given: dict[str, str]) -> bool:
    if copy := recording.header.protocol:
        file = recording.path.parent / copy
        return not (file.is_file() and is_blank_web_protocol(file))
    return bool(re.search(r"\.py$|:\w+$", given.get("ProtocolClass", "")))


def _symptom(fault: FaultSummary) -> str:
    """A pattern for the message, whatever its numbers and ids. Any server error of the same request counts."""
    if fault.kind in _THROWN + _LOGGED:
        return _pattern(fault.message.removesuffix("…").strip().partition("\n")[0][:200], ".+")
    if fault.kind in _ANSWERED and (answer := re.fullmatch(r"([45])\d\d (.+)", fault.message)):
        request = _pattern(answer[2], "[^/]+") if fault.kind == FaultKind.HTTP_ERROR else _escaped(answer[2])
        return rf"^{answer[1]}\d\d {request}$"
    raise NeedsReplay("detecting this kind of fault")


def _pattern(text: str, wildcard: str) -> str:
    return wildcard.join(map(_escaped, re.split("#+", mask(text))))


def _escaped(text: str) -> str:
    return re.escape(text).replace("\\ ", " ")


def _items(given: dict[str, str], key: str) -> list[str]:
    return [item.strip() for item in given.get(key, "").split(";") if item.strip()]
