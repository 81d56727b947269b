"""Turns what the frames report into widgets."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from playwright.sync_api import Dialog, Error, Frame

from testar_rl.core.text import shorten
from testar_rl.core.widgets import Constraints, Kind, Rect, Widget
from testar_rl.drivers.web.scope import Scope
from testar_rl.drivers.web.tabs import Tabs

OK, CANCEL, ANSWER = "OK", "Cancel", "Answer"


class Handle(NamedTuple):
    frame: Frame
    number: int


class _Portal(NamedTuple):
    """Where a frame lies on the screen."""

    x: float = 0
    y: float = 0
    scale: float = 1
    blocked: str = ""
    place: str = ""


@dataclass
class Screen:
    url: str
    title: str = ""
    widgets: list[Widget] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)
    scrolls: bool = False
    can_go_back: bool = True
    text_hash: int = 0
    is_cut: bool = False
    """It is beyond the limits in walk.js."""


def read_screen(tabs: Tabs, scope: Scope, *, keep_handles: bool = False) -> Screen:
    widgets: list[Widget] = []
    hashes: list[int] = []
    cuts: list[bool] = []

    def read_frame(frame: Frame, portal: _Portal) -> Any:
        report = tabs.ask(frame, "read", keep=keep_handles)
        first = len(widgets)
        if report:
            hashes.append(report["textHash"])
            cuts.append(report["isCut"])
            widgets.extend(_widget(fields, frame, portal, first, scope) for fields in report["widgets"])
        for child in tabs.frames_in(frame):
            with suppress(Error):  # it has just been removed
                if isinstance(inner := tabs.portal(child), dict):
                    x, y = portal.x + inner["x"] * portal.scale, portal.y + inner["y"] * portal.scale
                    blocked = portal.blocked or inner["blocked"]
                    read_frame(child, _Portal(x, y, portal.scale * inner["scale"], blocked, f"{portal.place}frame/"))
        return report

    page = tabs.front
    report = read_frame(page.main_frame, _Portal())
    if not report:
        return Screen(page.url)
    # A page cannot see the history of another origin, from which alone a visit to it can have come.
    can_go_back = report["canGoBack"] or not report["url"].startswith(scope.origin)
    return Screen(
        report["url"],
        report["title"],
        widgets,
        report["keys"],
        report["scrolls"],
        can_go_back,
        hash(tuple(hashes)),
        any(cuts),
    )


def _widget(fields: dict[str, Any], frame: Frame, portal: _Portal, first: int, scope: Scope) -> Widget:
    """The script names its fields as Widget does."""
    fields["abilities"] = _kinds(*fields["abilities"])
    fields["handle"] = Handle(frame, fields["handle"])
    fields["bounds"] = Rect(*fields["bounds"])
    if limits := fields.get("constraints"):
        fields["constraints"] = Constraints(**{**limits, "options": tuple(limits["options"])})
    widget = Widget(**fields)
    if widget.href:
        widget.blocked = widget.blocked or scope.refusal(widget.href)
        widget.href = scope.location(widget.href)
    if portal.place:
        x, y, width, height = (size * portal.scale for size in widget.bounds)
        widget.bounds = Rect(round(x + portal.x), round(y + portal.y), round(width), round(height))
        widget.blocked = widget.blocked or (portal.blocked if widget.abilities else "")
        widget.place = (portal.place + widget.place).rstrip("/")
        widget.form = widget.form and portal.place + widget.form
        widget.parent += first if widget.parent >= 0 else 0
    return widget


@cache
def _kinds(*names: str) -> tuple[Kind, ...]:
    return tuple(map(Kind, names))


def question_widgets(question: Dialog, answer: str) -> list[Widget]:
    """A native confirm or prompt. The handle of each control is its name."""
    asks_text = question.type == "prompt"
    text = shorten(" ".join(question.message.split()), 200)

    def control(role: str, name: str, ability: Kind, **more: Any) -> Widget:
        form = "prompt" if asks_text else ""
        return Widget(role, name, (ability,), place="alertdialog", form=form, parent=0, handle=name, **more)

    fields = [control("textbox", ANSWER, Kind.TYPE, value=answer, constraints=Constraints(hint=text))] * asks_text
    buttons = [control("button", OK, Kind.CLICK, submits=asks_text), control("button", CANCEL, Kind.CLICK)]
    return [Widget("alertdialog", text), *fields, *buttons]


def alert_widgets(messages: list[str], wanted_tags: tuple[str, ...]) -> list[Widget]:
    """Alerts are accepted at once, but what they said is part of the next screen."""
    texts = dict.fromkeys(shorten(" ".join(message.split()), 200) for message in messages[:3])
    tags = [tag for tag in wanted_tags if tag in ("WebName", "WebTextContent", "WebInnerText")]
    return [Widget("alert", text, tags=dict.fromkeys(tags, text)) for text in texts]
