"""Recorded steps as Playwright statements."""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence

from testar_rl.core.actions import Point
from testar_rl.core.steps import Step
from testar_rl.core.widgets import Kind
from testar_rl.reports.regression.locators import locator
from testar_rl.reports.regression.source import NeedsReplay, comment, literal

_CLICKS = (Kind.CLICK, Kind.DOUBLE_CLICK, Kind.RIGHT_CLICK)
_WHEEL = 600


def statements(steps: Sequence[Step]) -> list[list[str]]:
    """A paragraph for each step. The answer to a native dialog is arranged ahead of the step that opens it."""
    paragraphs: list[list[str]] = []
    answer, may_ask = "", False
    for number, step in enumerate(steps, 1):
        heading = comment(f"{number}. {step}")
        if not _in_native_dialog(step):
            paragraphs.append([heading, *_act(step)])
            may_ask = True
            continue
        if not may_ask:
            raise NeedsReplay("a dialog that no click opens")
        for part in step.parts or [step]:
            if part.kind == Kind.TYPE:
                answer = literal(part.value or "")
            else:
                reply = f"accept({answer})" if part.target and part.target.name == "OK" else "dismiss()"
                paragraphs[-1][1:1] = [heading, f'page.once("dialog", lambda dialog: dialog.{reply})']
                answer, may_ask = "", False
    return paragraphs


def _in_native_dialog(step: Step) -> bool:
    target = step.parts[-1].target if step.parts else step.target
    return target is not None and target.place == "alertdialog" and not target.bounds.width


def _act(step: Step) -> Iterator[str]:
    if step.kind != Kind.FORM:
        yield _statement(step, alone=True)
        return
    after_choice = False
    for part in step.parts[:-1]:
        if after_choice:
            yield "with suppress(PlaywrightTimeout):  # an earlier choice may hide it"
        yield "    " * after_choice + _statement(part)
        after_choice |= part.kind in (Kind.CLICK, Kind.SELECT)
    yield from map(_statement, step.parts[-1:])


def _statement(step: Step, alone: bool = False) -> str:
    value = literal(step.value or "")
    distance = -_WHEEL if step.value == "up" else _WHEEL
    if step.target is None:
        match step.kind:
            case Kind.BACK:
                return "page.go_back()"
            case Kind.GOTO:
                return f"page.goto({'ORIGIN + ' * (step.value or '').startswith('/')}{value})"
            case Kind.KEY:
                return f"page.keyboard.press({value})"
            case Kind.SCROLL:
                return f'page.evaluate("scrollBy(0, {distance})")'
        raise NeedsReplay("this kind of step")
    control, role = locator(step.target, step.kind), step.target.role
    match step.kind:
        case Kind.TYPE if role == "spinbutton" and not re.fullmatch(r"(-?\d+(\.\d+)?)?", step.value or ""):
            return f"type_keys({control}, {value})"
        case Kind.TYPE:
            return f"type_into({control}, {value})" if alone and role != "slider" else f"{control}.fill({value})"
        case Kind.SELECT:
            return f"{control}.select_option(label={value})"
        case Kind.KEY:
            return f"{control}.press({value})"
        case Kind.UPLOAD:
            return f"{control}.set_input_files({_file(step.value) if step.value else '[]'})"
        case Kind.SCROLL:
            return f'{control}.evaluate("box => box.scrollBy(0, {distance})")'
        case Kind.DRAG:
            onto = locator(step.onto, Kind.DROP) if step.onto else control if step.onto_point else ""
            end = f", {_spot(onto, step.onto_point)}" if onto else ""
            return f"drag(page, {_spot(control, step.point)}{end})"
        case Kind.HOVER:
            return f"page.mouse.move(*{_spot(control, step.point)})" if step.point else f"{control}.hover()"
        case Kind.CLICK if role in ("checkbox", "radio"):
            return f"{control}.click(force=True)"  # a styled one lies under its label
        case kind if kind in _CLICKS:
            method = "dblclick" if kind == Kind.DOUBLE_CLICK else "click"
            arguments = [f"*{_spot(control, step.point)}"] if step.point else []
            arguments += ['button="right"'] if kind == Kind.RIGHT_CLICK else []
            return f"{'page.mouse' if step.point else control}.{method}({', '.join(arguments)})"
    raise NeedsReplay("this kind of step")


def _spot(control: str, point: Point | None) -> str:
    return f"spot({control}, {point[0]:.3g}, {point[1]:.3g})" if point else f"spot({control})"


def _file(name: str) -> str:
    from testar_rl.drivers.web.uploads import generated_file

    file = generated_file(name)
    content = file["buffer"]
    buffer = repr(content) if content.isascii() else f'b64decode("{b64encode(content).decode()}")'
    return f'{{"name": {literal(file["name"])}, "mimeType": {literal(file["mimeType"])}, "buffer": {buffer}}}'
