"""How calls and their results cross between the run and a worker's process.

Pickle serves only between these two, and is never stored. A widget crosses once, without its driver's handle, and
from then on as its number.
"""

import pickle
from collections.abc import Callable
from dataclasses import fields, replace
from functools import cache
from io import BytesIO
from typing import Any

from testar_rl.core.observation import Observation
from testar_rl.core.widgets import Widget
from testar_rl.engine.workers.link import Ask

_LAZY = ("read_widgets", "capture", "read_pixels", "read_text")
_PLAIN = [field.name for field in fields(Observation) if field.name not in _LAZY]


class _FarObservation(Observation):
    """Python 3.11 holds one lock for all instances during a cached property, so none may give up the turn."""

    @property
    def screenshot(self) -> bytes:
        return self.capture()

    @property
    def image(self) -> Any:
        return super().image if self.screenshot else None

    @property
    def pixels(self) -> Any:
        return self.read_pixels and self.read_pixels()


class WorkerEnd:
    def __init__(self) -> None:
        self._widgets: list[Widget] = []
        self._numbers: dict[Widget, int] = {}
        self._sent = 0

    def read(self, request: bytes) -> Any:
        return _loads(request, self._widgets.__getitem__)

    def write(self, result: object) -> bytes:
        payload = _dumps(result, self._refer)
        first, self._sent = self._sent, len(self._widgets)
        new = [
            replace(widget, handle=number, tags=dict(widget.tags))
            for number, widget in enumerate(self._widgets[first:], first)
        ]
        return pickle.dumps((first, new, payload))

    def _refer(self, thing: object) -> object:
        if isinstance(thing, Observation):
            self._widgets, self._sent = list(thing.widgets), 0
            self._numbers = {widget: number for number, widget in enumerate(self._widgets)}
            return len(self._widgets), {name: getattr(thing, name) for name in _PLAIN}
        if not isinstance(thing, Widget):
            return None
        if thing not in self._numbers:  # one that the protocol made
            self._numbers[thing] = len(self._widgets)
            self._widgets.append(thing)
        return self._numbers[thing]


class RunEnd:
    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        self._widgets: list[Widget] = []

    def write(self, request: object) -> bytes:
        return _dumps(request, lambda thing: thing.handle if isinstance(thing, Widget) else None)

    def read(self, reply: bytes) -> Any:
        first, new, payload = pickle.loads(reply)
        self._widgets[first:] = new
        return _loads(payload, self._resolve)

    def _resolve(self, reference: Any) -> object:
        if isinstance(reference, int):
            return self._widgets[reference]
        (count, plain), ask = reference, self._ask
        return _FarObservation(
            self._widgets[:count].copy,
            cache(lambda: ask("screenshot") or b""),
            read_pixels=cache(lambda: ask("pixels")),
            read_text=lambda: ask("text") or "",
            **plain,
        )


def _dumps(thing: object, refer: Callable[[Any], object]) -> bytes:
    class Pickler(pickle.Pickler):
        def persistent_id(self, thing: Any) -> object:
            return refer(thing)

    Pickler(buffer := BytesIO()).dump(thing)
    return buffer.getvalue()


def _loads(data: bytes, resolve: Callable[[Any], object]) -> Any:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, reference: Any) -> object:
            return resolve(reference)

    return Unpickler(BytesIO(data)).load()
