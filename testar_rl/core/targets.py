"""A widget's identity, good for finding it again in another copy of the app."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from testar_rl.core.errors import CannotFollow
from testar_rl.core.text import mask, shorten
from testar_rl.core.widgets import NOWHERE, Rect, Widget

Trait = Literal["name", "row", "key", "href", "place"]
_TELLING: tuple[Trait, ...] = ("key", "href", "place")


@dataclass(frozen=True, slots=True)
class Target:
    role: str
    name: str = ""
    row: str = ""
    key: str = ""
    href: str = ""
    place: str = ""
    traits: tuple[Trait, ...] = ("name",)
    """What it took to tell the widget from the others on its screen."""
    twin: tuple[int, int] = (0, 1)
    """Its position among the widgets with the same traits, and their number."""
    lookalike: tuple[int, int] = (0, 1)
    """The same among those whose traits differ only in numbers and tokens."""
    namesakes: int = 0
    """How many others had its role and name."""
    bounds: Rect = NOWHERE
    """For pictures only."""

    @classmethod
    def of(cls, widget: Widget, widgets: Sequence[Widget]) -> "Target":
        peers = [other for other in widgets if other.role == widget.role and (_usable(other) or other is widget)]
        traits: list[Trait] = ["name", "row"] if widget.row else ["name"]
        twins = _matching(peers, widget, traits)
        for trait in _TELLING:
            narrowed = _matching(twins, widget, [trait])
            names_it = not widget.name and traits == ["name"] and getattr(widget, trait)
            if len(narrowed) < len(twins) or names_it:
                traits.append(trait)
                twins = narrowed
        lookalikes = _matching(peers, widget, traits, mask)
        return cls(
            *(widget.role, widget.name, widget.row, widget.key, widget.href, widget.place),
            traits=tuple(traits),
            twin=(twins.index(widget), len(twins)),
            lookalike=(lookalikes.index(widget), len(lookalikes)),
            namesakes=len(_matching(peers, widget, ["name"])) - 1,
            bounds=widget.bounds,
        )

    def find(self, widgets: Sequence[Widget]) -> Widget:
        """This very widget, and never a stand-in."""
        peers = [widget for widget in widgets if widget.role == self.role]
        if found := self._identify([widget for widget in peers if _usable(widget)]):
            return found
        twins = _matching(peers, self, self.traits)
        if twins and all(twin.blocked for twin in twins):
            raise CannotFollow(f"{self} cannot be operated: {twins[0].blocked}")
        raise CannotFollow(f"{self} cannot be told from others like it" if twins else f"{self} is not there")

    def nearest(self, widgets: Sequence[Widget]) -> Widget:
        """This widget or else the one most like it, for shrinking, which records what it really operated."""
        peers = [widget for widget in widgets if widget.role == self.role and _usable(widget)]
        if found := self._identify(peers):
            return found
        namesakes = _matching(peers, self, ["name"] if self.name else ["name", "place"], mask)
        if self.row and not namesakes:
            namesakes = [widget for widget in _matching(peers, self, _TELLING, mask) if widget.row]
        if not namesakes:
            raise CannotFollow(f"{self} is not there")
        return max(namesakes, key=lambda widget: self._shared_words(widget, ("name", "row", *_TELLING)))

    def _identify(self, peers: list[Widget]) -> Widget | None:
        twins = _matching(peers, self, self.traits)
        position, count = self.twin
        if len(twins) == count:
            return twins[position]
        if twins:
            return _only(_matching(twins, self, _TELLING)) if count == 1 else None
        lookalikes = _matching(peers, self, self.traits, mask)
        position, count = self.lookalike
        if len(lookalikes) == count:
            return max([lookalikes[position], *lookalikes], key=lambda widget: self._shared_words(widget, self.traits))
        if self.role == "link" and self.href and not self.namesakes:  # the rest of its row may have changed
            return _only(_matching(peers, self, ["name", "href"]))
        lone = None if self.namesakes else _only(_matching(peers, self, [it for it in self.traits if it != "row"]))
        has_grown = lone and lone.row and (lone.row.startswith(f"{self.row} ") or self.row.startswith(f"{lone.row} "))
        return lone if has_grown else None  # by a clock or a badge at its end

    def _shared_words(self, widget: Widget, traits: Sequence[Trait]) -> int:
        return sum(len(set(getattr(self, trait).split()) & set(getattr(widget, trait).split())) for trait in traits)

    @property
    def label(self) -> str:
        text = self.name or self.key
        return f'"{shorten(text)}"' if text else self.role

    @property
    def whereabouts(self) -> str:
        return f' in row "{shorten(self.row, 40)}"' if self.row and self.namesakes else ""

    def __str__(self) -> str:
        return (f"{self.role} {self.label}" if self.name or self.key else self.role) + self.whereabouts


def _usable(widget: Widget) -> bool:
    """A disabled submit button counts, since filling in its form may enable it."""
    return not widget.blocked or (widget.submits and widget.blocked == "disabled")


def _matching(
    widgets: list[Widget], model: Widget | Target, traits: Sequence[Trait], read: Callable[[str], str] = str
) -> list[Widget]:
    for trait in traits:
        wanted = read(getattr(model, trait))
        widgets = [widget for widget in widgets if read(getattr(widget, trait)) == wanted]
    return widgets


def _only(widgets: list[Widget]) -> Widget | None:
    return widgets[0] if len(widgets) == 1 else None
