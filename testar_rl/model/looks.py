"""What is left of a widget when clocks, counters, typed text and the data in rows are looked past."""

import re
from collections.abc import Sequence
from functools import lru_cache

from testar_rl.core.actions import Action
from testar_rl.core.observation import Observation
from testar_rl.core.text import GENERATED, digest, mask, own_part
from testar_rl.core.widgets import DIALOGS, Kind, Widget
from testar_rl.model.routes import ANY, Routes

_MENU = re.compile(r"nav|menu|tablist|toolbar")
_ON_EVERY_PAGE = re.compile(r"banner|navigation|complementary|contentinfo|menubar|toolbar|search")
_WIZARD_STEP = re.compile(r"\b(?:step|stage|question) \d+", re.IGNORECASE)
_digest = lru_cache(maxsize=16384)(digest)


@lru_cache(maxsize=16384)
def generic(text: str) -> str:
    """A label without numbers or tokens. One that shows a text of ours is all data."""
    return "#" if GENERATED.search(text) else re.sub(r"#s?\W*$", "#", re.sub(r"(?<=# )(\w+)s\b", r"\1", mask(text)))


class Looks:
    def __init__(self, routes: Routes) -> None:
        self._routes = routes
        self._look = lru_cache(maxsize=16384)(self._describe)

    def study(self, widgets: Sequence[Widget]) -> None:
        if self._routes.study((widget.href, bool(widget.row)) for widget in widgets if widget.href):
            self._look.cache_clear()

    def features(self, observation: Observation) -> frozenset[str]:
        features = {f"page {self._routes.path(observation.location)}"}
        for widget in observation.widgets:
            if widget.abilities and not widget.blocked:
                features.add(self._of(widget, observation)[0])
            elif widget.role in DIALOGS:
                features.add(f"{widget.role} {generic(widget.name)}")
            elif widget.role == "heading" and (step := _WIZARD_STEP.search(widget.name)):
                features.add(step[0].lower())
        return frozenset(features)

    def controls(self, actions: Sequence[Action], observation: Observation) -> list[str]:
        """Each the same for a control wherever it is seen, and for the rows of one list."""
        contexts = self._contexts(observation) if observation.identity is None else {}

        def look(widget: Widget | None) -> str:
            return self._of(widget, observation)[1] if widget else ""

        def control(action: Action) -> str:
            if action.parts:
                fields = {look(part.widget) for part in action.parts if part.widget and not part.widget.row}
                return _digest(action.kind, look(action.subject), *sorted(fields))
            value = action.value if action.kind in (Kind.KEY, Kind.SCROLL, Kind.MOVE) or not action.widget else ""
            return _digest(action.kind, look(action.widget), value or "", contexts.get(action.widget, ""))

        return [control(action) for action in actions]

    def _contexts(self, observation: Observation) -> dict[Widget | None, str]:
        """What tells a control from its namesakes: "OK" differs by its dialog, "Delete" by its page, and so on."""
        page, dialog, step = self._routes.path(observation.location), "", ""
        openers: dict[str, str] = {}
        contexts: dict[Widget | None, str] = {}
        for widget in observation.widgets:
            if widget.role in DIALOGS:
                dialog = generic(widget.name)
            elif widget.role == "heading" and (told := _WIZARD_STEP.search(widget.name)):
                step = told[0]
            elif widget.abilities and not widget.href:
                if widget.role == "menuitem" and widget.checked:
                    openers[f"{widget.place}/menu"] = f"{openers.get(widget.place, '')} {generic(widget.name)}"
                within = f"{dialog} {step}" if "dialog" in widget.place else f"{page} {step}"
                contexts[widget] = openers.get(widget.place, "") if _ON_EVERY_PAGE.search(widget.place) else within
        return contexts

    def _of(self, widget: Widget, observation: Observation) -> tuple[str, str]:
        leads_row = widget.row.startswith(widget.name) if widget.row else None
        href = own_part(widget.href, observation.location) if "?" in widget.href else widget.href
        return self._look(widget.role, widget.name, widget.key, widget.place, href, leads_row)

    def _describe(
        self, role: str, name: str, key: str, place: str, href: str, leads_row: bool | None
    ) -> tuple[str, str]:
        """The widget as a feature of its state, and as a control."""
        pattern = self._routes.pattern(href) if href else ""
        if role == "link" and href not in ("", "#"):
            path = self._routes.path(href).rstrip("/")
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
