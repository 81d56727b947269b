"""An action as it is recorded: free of the screen that it was taken on, and readable."""

import re
from dataclasses import dataclass
from functools import lru_cache

from testar_rl.core.actions import Action, Point
from testar_rl.core.errors import CannotFollow
from testar_rl.core.observation import Observation
from testar_rl.core.targets import Target
from testar_rl.core.text import GENERATED, route, shorten
from testar_rl.core.widgets import Kind, Widget


@dataclass(frozen=True, slots=True)
class Step:
    """The fields mean what they do in `Action`."""

    kind: Kind
    target: Target | None = None
    value: str | None = None
    point: Point | None = None
    onto: Target | None = None
    onto_point: Point | None = None
    parts: tuple["Step", ...] = ()
    page: str | None = None
    """The location that it was taken at; None for a part."""

    @classmethod
    def of(cls, action: Action, observation: Observation, *, is_part: bool = False) -> "Step":
        if action.kind == Kind.MOVE and not action.widget:
            return _plain_move(action.value, observation.location)

        def target(widget: Widget | None) -> Target | None:
            return Target.of(widget, observation.widgets) if widget else None

        parts = tuple(cls.of(part, observation, is_part=True) for part in action.parts)
        page = None if is_part else observation.location
        return cls(
            action.kind,
            target(action.widget),
            action.value,
            action.point,
            target(action.onto),
            action.onto_point,
            parts,
            page,
        )

    def resolve(self, observation: Observation, *, loosely: bool = False) -> Action:
        """The same action on this screen. Raises CannotFollow."""

        def widget(target: Target | None) -> Widget | None:
            if target is None:
                return None
            return target.nearest(observation.widgets) if loosely else target.find(observation.widgets)

        found = widget(self.target)
        if found and found.blocked and self.page is not None:
            raise CannotFollow(f"{self.target} cannot be operated: {found.blocked}")
        if not loosely and self.is_elsewhere(observation.location):
            raise CannotFollow(
                f"{self.target or 'the form'} was on {self.page}, but the app is at {observation.location}"
            )
        if found and self.target and not loosely and _leads_elsewhere(self.target, found):
            raise CannotFollow(f"{self.target} led to {self.target.href}, but this one leads to {found.href}")
        parts = tuple(part.resolve(observation, loosely=loosely) for part in self.parts)
        return Action(self.kind, found, self.value, self.point, widget(self.onto), self.onto_point, parts)

    def is_elsewhere(self, location: str) -> bool:
        """Whether a widget that matches would be a namesake on another page. A link is the same wherever it is."""
        target = self.parts[-1].target if self.parts else self.target
        if self.page is None or target is None or (target.role == "link" and target.href.startswith("/")):
            return False
        return _page_shape(self.page) != _page_shape(location)

    def __str__(self) -> str:
        target, value = self.target, _quoted(self.value or "")
        field = f"{target.label}{target.whereabouts}" if target else "the window"
        match self.kind:
            case Kind.FORM:
                row = self.parts[-1].target.whereabouts if self.parts and self.parts[-1].target else ""
                return ", ".join(str(part).removesuffix(row) for part in self.parts) + row
            case Kind.TYPE:
                return f"type {value} into {field}" if self.value else f"clear {field}"
            case Kind.SELECT:
                return f"select {value} in {field}"
            case Kind.UPLOAD:
                return f"upload {value} to {field}"
            case Kind.KEY:
                return f"press {self.value}" + (f" in {field}" if target else "")
            case Kind.SCROLL:
                return f"scroll {self.value}" + (f" in {target}" if target else "")
            case Kind.DRAG:
                end = f" onto {self.onto}" if self.onto else ""
                return f"drag {target}{_at('from', self.point)}{end}{_at('to', self.onto_point)}"
            case Kind.MOVE:
                return f"{self.value} {target or ''}".strip()
            case Kind.BACK:
                return "go back"
            case Kind.GOTO:
                return f"go to {self.value}"
            case _:
                return f"{self.kind.replace('_', '-')} {target}{_at('at', self.point)}"


def _leads_elsewhere(target: Target, found: Widget) -> bool:
    return target.role == "link" and _page_shape(target.href) != _page_shape(found.href)


def _page_shape(location: str) -> list[str]:
    segments = re.sub(r"\?[^/]*", "", route(location)).rstrip("/").split("/")
    return ["#" if "#" in segment or GENERATED.search(segment) else segment for segment in segments]


def _quoted(text: str) -> str:
    shown = shorten(text).replace("\n", "\\n")
    return f'"{shown}"' if len(text) <= 60 else f'"{shown}" ({len(text)} characters)'


def _at(word: str, point: Point | None) -> str:
    return f" {word} ({point[0]:.0%}, {point[1]:.0%})" if point else ""


@lru_cache(maxsize=256)  # a game makes the same few thousands of times a second
def _plain_move(move: str | None, page: str) -> Step:
    return Step(Kind.MOVE, value=move, page=page)
