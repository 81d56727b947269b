"""Texts that the app has shown, such as names in a list or a coupon code, to be typed back into it."""

import re
from collections import Counter
from collections.abc import Sequence
from random import Random

from testar_rl.core.observation import Observation
from testar_rl.core.widgets import Widget
from testar_rl.engine.inputs.valid import mark, meaning

_CODE = re.compile(r"\b[A-Z]{2,}[A-Z\d-]*\d[A-Z\d-]*\b|\b[A-Z]{5,}\b")
_WANTS_CODE = re.compile(r"code|coupon|promo|voucher|sku|\bid\b|reference|token|key", re.IGNORECASE)
_KEPT = 200


def wants_code(widget: Widget) -> bool:
    return meaning(widget) == "text" and bool(_WANTS_CODE.search(f"{widget.name} {widget.key}"))


class SeenValues:
    def __init__(self, rng: Random, users_own: Sequence[str]) -> None:
        self._rng = rng
        self.users_own = users_own
        self._codes: dict[str, None] = {}
        self._names: dict[str, None] = {}
        self._uses: Counter[tuple[str, str]] = Counter()

    def study(self, observation: Observation) -> None:
        names = (it.name for it in observation.widgets if it.row.startswith(it.name or "\0") and len(it.name) < 40)
        for kept, found in ((self._codes, _CODE.findall(observation.read_text())), (self._names, list(names))):
            kept.update(dict.fromkeys(text for text in found[:10] if "${" not in text))
            for old in list(kept)[:-_KEPT]:
                del kept[old]

    def pick(self, widget: Widget) -> str:
        if meaning(widget) == "email":  # an address that the app shows may be a real person's
            return f"{mark(self._rng)}@example.com"
        pool = [*self.users_own, *(self._codes if wants_code(widget) and self._codes else self._names or self._codes)]
        if not pool:
            return "a"
        text = min(
            pool, key=lambda it: self._uses[widget.name, it] + self._rng.random() - any(map(str.isdigit, it)) / 2
        )
        self._uses[widget.name, text] += 1
        return text
