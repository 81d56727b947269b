"""Keeps secrets out of everything that comes from the app, before anything can store or show it."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, replace

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action, Effects
from testar_rl.core.faults import Fault
from testar_rl.core.observation import Observation
from testar_rl.core.widgets import Widget

_TEXTS = ("name", "key", "row", "href", "value")


class Redactor:
    """A widget that shows a secret gets a masked twin, so that filters and protocols can still see the real one."""

    def __init__(self, settings: Settings) -> None:
        self._secrets = settings.secrets
        self.text = settings.redact
        self._twins: dict[Widget, Widget] = {}
        """Of the latest observation."""
        self._originals: dict[Widget, Widget] = {}

    def observation(self, seen: Observation) -> Observation:
        if not self._secrets:
            return seen
        self._twins = {widget: twin for widget in seen.widgets if (twin := self._twin(widget))}
        self._originals = {twin: widget for widget, twin in self._twins.items()}
        widgets = [self._twins.get(widget, widget) for widget in seen.widgets]
        return replace(
            seen,
            read_widgets=lambda: widgets,
            capture=lambda: seen.screenshot,
            read_text=lambda: self.text(seen.read_text()),
            location=self.text(seen.location),
            title=self.text(seen.title),
        )

    def _twin(self, widget: Widget) -> Widget | None:
        limits = widget.constraints
        options = limits.options if limits else ()
        texts = {name: getattr(widget, name) for name in _TEXTS}
        everything = "\0".join((*texts.values(), *widget.tags.values(), *options))
        if self.text(everything) == everything:
            return None
        twin = replace(widget, tags={tag: self.text(value) for tag, value in widget.tags.items()})
        twin.constraints = limits and replace(limits, options=tuple(map(self.text, options)))
        for name, text in texts.items():
            setattr(twin, name, self.text(text))
        return twin

    def fault(self, fault: Fault) -> Fault:
        texts = {name: self.text(text) for name, text in asdict(fault).items() if name != "kind"}
        return replace(fault, **texts)

    def effects(self, effects: Effects) -> Effects:
        if not self._secrets:
            return effects
        return replace(effects, requests=tuple(it._replace(location=self.text(it.location)) for it in effects.requests))

    def hidden(self, action: Action) -> Action:
        """The action as it may be learned from and recorded."""
        return _translated(action, self.text, self._twins) if self._secrets else action

    def revealed(self, action: Action) -> Action:
        """The action as the protocol and the app must get it."""
        return _translated(action, self._reveal, self._originals) if self._secrets else action

    def _reveal(self, text: str) -> str:
        for secret, placeholder in self._secrets.items():
            text = text.replace(placeholder, secret)
        return text


def _translated(action: Action, text: Callable[[str], str], widgets: Mapping[Widget, Widget]) -> Action:
    return replace(
        action,
        widget=action.widget and widgets.get(action.widget, action.widget),
        onto=action.onto and widgets.get(action.onto, action.onto),
        value=action.value and text(action.value),
        parts=tuple(_translated(part, text, widgets) for part in action.parts),
    )
