"""Keeps secrets out of everything that comes from the app, before anything can store or show it."""

from collections.abc import Callable
from dataclasses import asdict, replace

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action, Effects
from testar_rl.core.faults import Fault
from testar_rl.core.observation import Observation
from testar_rl.core.widgets import Widget


class Redactor:
    def __init__(self, settings: Settings) -> None:
        self._secrets = settings.secrets
        self.text = settings.redact

    def observation(self, seen: Observation) -> Observation:
        if not self._secrets:
            return seen
        return replace(
            seen,
            read_widgets=lambda: [self._widget(widget) for widget in seen.widgets],
            read_text=lambda: self.text(seen.read_text()),
            location=self.text(seen.location),
            title=self.text(seen.title),
        )

    def _widget(self, widget: Widget) -> Widget:
        limits = widget.constraints
        options = limits.options if limits else ()
        everything = "\0".join(
            (widget.name, widget.key, widget.row, widget.href, widget.value, *widget.tags.values(), *options)
        )
        if self.text(everything) != everything:
            for name in ("name", "key", "row", "href", "value"):
                setattr(widget, name, self.text(getattr(widget, name)))
            widget.tags = {tag: self.text(value) for tag, value in widget.tags.items()}
            widget.constraints = limits and replace(limits, options=tuple(map(self.text, options)))
        return widget

    def fault(self, fault: Fault) -> Fault:
        texts = {name: self.text(text) for name, text in asdict(fault).items() if name != "kind"}
        return replace(fault, **texts)

    def effects(self, effects: Effects) -> Effects:
        if not self._secrets:
            return effects
        return replace(effects, requests=tuple(it._replace(location=self.text(it.location)) for it in effects.requests))

    def hidden(self, action: Action) -> Action:
        """The action as it may be recorded."""
        return self._with_values(action, self.text)

    def revealed(self, action: Action) -> Action:
        """The action as the app must get it."""
        return self._with_values(action, self._reveal)

    def _reveal(self, text: str) -> str:
        for secret, placeholder in self._secrets.items():
            text = text.replace(placeholder, secret)
        return text

    def _with_values(self, action: Action, change: Callable[[str], str]) -> Action:
        if not self._secrets:
            return action
        parts = tuple(self._with_values(part, change) for part in action.parts)
        return replace(action, value=action.value and change(action.value), parts=parts)
