"""Performs actions with the browser's own mouse and keyboard, so that the page gets trusted events."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from playwright.sync_api import Error

from testar_rl.core.actions import Action, Point
from testar_rl.core.errors import ActionFailed, CannotFollow
from testar_rl.core.targets import Target
from testar_rl.core.widgets import Kind, Widget
from testar_rl.drivers.web.reading import ANSWER, OK, Handle, Screen, read_screen
from testar_rl.drivers.web.scope import Scope
from testar_rl.drivers.web.script import ENTRY
from testar_rl.drivers.web.tabs import Tabs
from testar_rl.drivers.web.uploads import generated_file

_WHEEL = 600
_DRAG_STEPS = 3
_GRIP = 6
_NUDGE = 80
"""How far a drag goes when it has no destination, as that of a splitter has not."""


class Operator:
    def __init__(self, tabs: Tabs, scope: Scope, settle: Callable[[], None]) -> None:
        self._tabs = tabs
        self._scope = scope
        self._settle = settle
        self._call = tabs.call
        self._was_heard = False

    def perform(self, action: Action, screen: Screen) -> None:
        widget, value = action.widget, action.value or ""
        if action.kind is Kind.FORM:
            return self._fill(action.parts, screen)
        if self._tabs.question:
            return self._answer(widget, value)
        page = self._tabs.front
        match action.kind, widget:
            case Kind.BACK, _:
                self._back(screen)
            case Kind.GOTO, _:
                if reason := self._scope.refusal(self._scope.url(value)):
                    raise ActionFailed(f"{value} {reason}.")
                self.go_to(self._scope.url(value))
            case Kind.KEY, _:
                if widget:
                    self._ask(widget, "focus")
                self._call(lambda: page.keyboard.press(value or "Enter"))
            case Kind.SCROLL, _:
                self._scroll(widget, -_WHEEL if value == "up" else _WHEEL)
            case _, None:
                raise ActionFailed(f"To {action.kind} takes a widget.")
            case Kind.TYPE | Kind.SELECT, Widget():
                self._enter(widget, value)
            case Kind.UPLOAD, Widget():
                self._upload(widget, value)
            case Kind.DRAG, Widget():
                self._drag(widget, action)
            case _, Widget():
                self._point(action.kind, self._aim(widget, action.point))
        return None

    def go_to(self, url: str, extra_time: float = 0) -> None:
        page = self._tabs.front
        load = page.reload if url == page.url and "#" in url else partial(page.goto, url)
        with suppress(Error):  # no page came, as for a download; the traffic tells why
            self._call(lambda: load(wait_until="commit", timeout=0), extra_time)

    def _back(self, screen: Screen) -> None:
        page = self._tabs.front
        if screen.can_go_back:
            with suppress(Error):
                self._call(lambda: page.go_back(wait_until="commit", timeout=0))
        elif len(self._tabs.pages) > 1:
            self._tabs.close(page)
        else:
            raise ActionFailed("There is no page to go back to.")

    def _answer(self, widget: Widget | None, value: str) -> None:
        if widget and widget.handle == ANSWER:
            self._tabs.answer = value
        else:
            self._tabs.reply(accept=bool(widget and widget.handle == OK))

    def _fill(self, parts: tuple[Action, ...], screen: Screen) -> None:
        """Settles between the parts only where the page listens to typing, or one cannot be done without."""
        asking, self._was_heard = self._tabs.question, False
        done: list[int] = []
        for position, part in enumerate(parts):
            if self._tabs.question is not asking:
                return
            if self._was_heard:  # or else the outcome would depend on how fast the next part follows
                self._was_heard = False
                self._settle()
            try:
                self._insist(part, screen)
                done.append(position)
            except ActionFailed as failure:
                if part is parts[-1] and part.kind in (Kind.CLICK, Kind.KEY):
                    failure.done = tuple(done)
                    raise

    def _insist(self, part: Action, screen: Screen) -> None:
        """An earlier part may have had the form drawn anew, or opened a pop-up over it."""
        with suppress(ActionFailed, Error):
            return self.perform(part, screen)
        assert part.widget
        self._tabs.ask(self._tabs.front.main_frame, "leaveField")
        self._settle()
        now = read_screen(self._tabs, self._scope, keep_handles=True)
        try:
            self.perform(part, screen)
        except (ActionFailed, Error):
            try:
                widget = Target.of(part.widget, screen.widgets).find(now.widgets)
            except CannotFollow as error:
                raise ActionFailed(str(error)) from None
            self.perform(replace(part, widget=widget), now)

    def _ask(self, widget: Widget, name: str, **arguments: Any) -> dict[str, Any]:
        if not isinstance(widget.handle, Handle):
            raise ActionFailed(f"{widget} is gone.")
        frame, number = widget.handle
        return _checked(widget, self._tabs.ask(frame, name, handle=number, **arguments))

    def _aim(self, widget: Widget, point: Point | None = None) -> Point:
        """Scrolls the widget into view, and gives a point of the tab at which it is hit."""
        aimed = self._ask(widget, "aim", point=point)
        frame = widget.handle.frame
        scrolled = aimed.get("scrolled")
        while frame.parent_frame:
            aimed = _checked(widget, self._tabs.portal(frame, aimed["spot"]))
            frame = frame.parent_frame
            if scrolled or aimed.get("scrolled"):
                self._tabs.ask(frame, "paint")  # the browser picks the frame for a click by what it last drew
        x, y = aimed["spot"]
        return x, y

    def _point(self, kind: Kind, spot: Point) -> None:
        mouse = self._tabs.front.mouse
        if kind is Kind.HOVER:
            self._call(lambda: mouse.move(*spot))
        elif kind is Kind.DOUBLE_CLICK:
            self._call(lambda: mouse.dblclick(*spot))
        else:
            self._call(lambda: mouse.click(*spot, button="right" if kind is Kind.RIGHT_CLICK else "left"))

    def _enter(self, widget: Widget, value: str) -> None:
        plan = self._ask(widget, "focus", value=value)
        self._was_heard = plan["how"] == "editor" or plan.get("presses", False)
        frame, keyboard = widget.handle.frame, self._tabs.front.keyboard
        match plan["how"]:
            case "keys":
                for key in plan["keys"]:
                    self._call(partial(keyboard.press, key))
                self._tabs.ask(frame, "commit")
            case "option":
                spot = self._aim(replace(widget, handle=Handle(frame, plan["handle"])))
                self._call(lambda: keyboard.down("ControlOrMeta") if plan["toggles"] else None)
                self._point(Kind.CLICK, spot)
                self._call(lambda: keyboard.up("ControlOrMeta") if plan["toggles"] else None)
            case "editor":
                self._point(Kind.CLICK, self._aim(widget))
                self._call(lambda: keyboard.press("ControlOrMeta+a"))
                self._type(value)
            case _:
                self._type(value, plan["presses"])
                if plan["leave"]:
                    self._tabs.ask(frame, "leaveField")

    def _type(self, text: str, presses: bool = True) -> None:
        """Replaces the selection. With `presses` the last character is a key press, for those who listen for keys."""
        keyboard = self._tabs.front.keyboard
        last = text[-1:] if presses and text[-1:].isascii() and text[-1:].isalnum() else ""

        def type_text() -> None:
            if rest := text.removesuffix(last):
                keyboard.insert_text(rest)
            if last or not text:
                keyboard.press(last or "Backspace")

        self._call(type_text)

    def _upload(self, widget: Widget, name: str) -> None:
        self._ask(widget, "aim")
        frame, number = widget.handle
        field = self._call(lambda: frame.evaluate_handle(f"{ENTRY}.element({number})").as_element())
        self._call(lambda: field.set_input_files([generated_file(name)] if name else []))

    def _scroll(self, widget: Widget | None, distance: int) -> None:
        page = self._tabs.front
        if widget:
            self._point(Kind.HOVER, self._aim(widget))
            self._call(lambda: page.mouse.wheel(0, distance))
        else:  # a wheel would turn whichever box happens to lie under the pointer
            self._tabs.ask(page.main_frame, "scroll", distance=distance)
        self._tabs.ask(page.main_frame, "paint")

    def _drag(self, widget: Widget, action: Action) -> None:
        mouse = self._tabs.front.mouse
        end = self._aim(action.onto or widget, action.onto_point) if action.onto or action.onto_point else None
        x, y = self._aim(widget, action.point)
        self._call(lambda: mouse.move(x, y))
        self._call(mouse.down)
        try:
            if action.onto:
                self._call(lambda: mouse.move(x + _GRIP, y + _GRIP))  # takes hold before anything scrolls
                with suppress(ActionFailed):  # what is dragged may cover it by now
                    end = self._aim(action.onto, action.onto_point)
            self._call(lambda: mouse.move(*end or (x + _NUDGE, y + _NUDGE), steps=_DRAG_STEPS))
        finally:
            self._call(mouse.up)


def _checked(widget: Widget, result: Any) -> dict[str, Any]:
    if not isinstance(result, dict):
        raise ActionFailed(f"{widget} is {result or 'gone'}.")
    return result
