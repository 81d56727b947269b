"""What is left of a widget when clocks, counters, typed text and the data in rows are looked past."""

import re
from collections.abc import Sequence
from functools import lru_cache

from testar_rl.core.actions import Action
from testar_rl.core.observation import Observation
from testar_rl.core.text import GENERATED, digest, mask
from testar_rl.core.widgets import Kind, Widget
from testar_rl.model.routes import ANY, Routes

_DIALOGS = ("dialog", "alertdialog")
_MENU = re.compile(r"nav|menu|tablist|toolbar")
_WIZARD_STEP = re.compile(r"\b(?:step|stage|question) \d+", re.IGNORECASE)
_digest = lru_cache(maxsize=65536)(digest)


@lru_cache(maxsize=65536)
def generic(text: str) -> str:
    """A label without numbers or tokens. One that shows a text of ours is all data."""
    return "#" if GENERATED.search(text) else re.sub(r"#s?\W*$", "#", re.sub(r"(?<=# )(\w+)s\b", r"\1", mask(text)))


class Looks:
    def __init__(self, routes: Routes) -> None:
        self._routes = routes
        self._look = lru_cache(maxsize=65536)(self._describe)

    def study(self, widgets: Sequence[Widget]) -> None:
        if self._routes.study((widget.href, bool(widget.row)) for widget in widgets if widget.href):
            self._look.cache_clear()

    def features(self, observation: Observation) -> frozenset[str]:
        features = {f"page {self._routes.pattern(observation.location).partition('?')[0]}"}
        for widget in observation.widgets:
            if widget.abilities and not widget.blocked:
                features.add(self._of(widget)[0])
            elif widget.role in _DIALOGS:
                features.add(f"{widget.role} {generic(widget.name)}")
            elif widget.role == "heading" and (step := _WIZARD_STEP.search(widget.name)):
                features.add(step[0].lower())
        return frozenset(features)

    def control(self, action: Action) -> str:
        """The same for a control wherever it is seen, and for the rows of one list."""
        if action.parts:
            looks = {self._of(part.widget)[1] for part in action.parts if part.widget and not part.widget.row}
            last = action.parts[-1]
            return _digest(action.kind, self.control(last), *sorted(looks))
        value = action.value if action.kind in (Kind.KEY, Kind.SCROLL, Kind.MOVE) or not action.widget else ""
        return _digest(action.kind, self._of(action.widget)[1] if action.widget else "", value or "")

    def _of(self, widget: Widget) -> tuple[str, str]:
        leads_row = widget.row.startswith(widget.name) if widget.row else None
        return self._look(widget.role, widget.name, widget.key, widget.place, widget.href, leads_row)

    def _describe(
        self, role: str, name: str, key: str, place: str, href: str, leads_row: bool | None
    ) -> tuple[str, str]:
        """The widget as a feature of its state, and as a control."""
        pattern = self._routes.pattern(href) if href else ""
        path = pattern.partition("?")[0].rstrip("/")
        if role == "link" and href not in ("", "#"):
            in_row = leads_row is not None and (ANY in path or "?" in pattern or "#" in href)
            is_data = in_row or (path.endswith(ANY) and not _MENU.search(place))
        else:
            is_data = leads_row is not None
        if is_data:
            verb = generic(name).partition(" ")[0] if role == "button" and not leads_row else ""
            kind = f"{role}s in {place}"
            return kind, f"{kind} {verb} {generic(key) if role != 'link' and not leads_row else ''} {pattern}"
        if role == "option":
            return (f"options in {place}",) * 2
        feature = f'{role} "{generic(name or key)}"'
        return feature, f"{feature} {generic(key)} {place} {pattern}"
