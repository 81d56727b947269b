"""The oracles that judge what is on the screen, whatever the driver."""

from collections.abc import Callable, Iterator

from testar_rl.config.schema import Settings
from testar_rl.core.faults import Fault, FaultKind
from testar_rl.core.observation import Observation
from testar_rl.core.text import shorten
from testar_rl.model.looks import generic

Oracle = Callable[[Observation, Settings], Iterator[Fault]]
_NEED_A_NAME = {"button", "link", "textbox", "searchbox", "spinbutton", "combobox", "checkbox", "radio", "slider"}


def suspicious_tags(observation: Observation, settings: Settings) -> Iterator[Fault]:
    pattern = settings.suspicious_tags
    for widget in observation.widgets if pattern else ():
        texts = (" ".join(widget.tags.get(tag, "").splitlines()) for tag in settings.tags_for_suspicious_oracle)
        if text := next((text for text in texts if text and pattern and pattern.fullmatch(text)), None):
            yield Fault(shorten(text, 300), FaultKind.SUSPICIOUS_TAG)


def unnamed_controls(observation: Observation, settings: Settings) -> Iterator[Fault]:
    for widget in observation.widgets if settings.unnamed_control_oracle else ():
        if widget.role in _NEED_A_NAME and not widget.name:
            which = " ".join(filter(None, (widget.role, generic(widget.key or widget.href))))
            yield Fault(f"{which} in {widget.place or 'the page'} has no accessible name", FaultKind.UNNAMED_CONTROL)


ORACLES: list[Oracle] = [suspicious_tags, unnamed_controls]
