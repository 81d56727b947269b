"""A recorded widget as a Playwright locator: by role and name wherever it has them."""

import re

from testar_rl.core.targets import Target
from testar_rl.core.text import mask, split_location
from testar_rl.core.widgets import Kind
from testar_rl.reports.regression.source import literal

_KEY_ATTRIBUTES = ("data-testid", "data-test-id", "data-test", "data-cy", "data-qa", "name", "id", "data-action")
_SCOPES = {"main", "navigation", "complementary", "article", "list", "table", "grid", "menu", "toolbar", "tabpanel"}
"""Containers whose role does not depend on a name or on where they are."""
_TAGS = {"canvas": "canvas", "generic": "*", "text": "*"}
_RECORD_ID = re.compile(r"\d{3}|\d[a-f]", re.IGNORECASE)


def locator(target: Target, kind: Kind) -> str:
    if target.place.partition("/")[0] == "frame":
        return f"in_a_frame(page, lambda frame: {_one(target, kind, 'frame')})"
    return _one(target, kind, "page")


def _one(target: Target, kind: Kind, root: str) -> str:
    numbers_tell = target.lookalike[1] > target.twin[1] and not _RECORD_ID.search(target.name)
    position, count = target.twin if numbers_tell else target.lookalike
    candidates = _candidates(target, kind, root, numbers_tell)
    if target.row and target.row != target.name:
        twin = f", twin={target.twin[0]}" if target.twin[0] else ""
        return f"in_row({candidates}, {literal(target.row)}{twin})"
    if count > 1 and position:
        return f"{candidates}.nth({position})"
    # What a dialog covers was no candidate for the explorer, and usually comes before it in the page.
    return f"{candidates}.last" if count == 1 and "dialog" in target.place else f"{candidates}.first"


def _candidates(target: Target, kind: Kind, root: str, numbers_tell: bool) -> str:
    places = target.place.split("/") if "place" in target.traits else []
    scope = root + "".join(f".get_by_role({literal(place)})" for place in places if place in _SCOPES)
    name = f"like({literal(target.name)}{', same_numbers=True' * numbers_tell})"
    by_key = f"{scope}.locator({literal(_key_selector(target))})"
    if kind == Kind.UPLOAD and not target.key:
        return f"{scope}.get_by_label({name})" if target.name else f'{scope}.locator("input[type=file]")'
    if kind == Kind.UPLOAD:
        return by_key
    has_role = target.role not in _TAGS
    if target.name and has_role:
        found = f"{scope}.get_by_role({literal(target.role)}, name={name})"
        if target.role == "button" and target.place.endswith("group"):
            found += f'.or_({scope}.locator("summary", has_text={name}))'
    elif target.name and target.role != "canvas":
        found = f"showing({scope}, {name})"
    elif target.key:
        return f"{by_key}.filter(visible=True)"
    elif has_role:
        found = f'{scope}.get_by_role({literal(target.role)}, name=like(""))'
    else:
        found = f"{scope}.locator({literal(_TAGS[target.role])})"
    if target.key and "key" in target.traits:
        found += f".and_({by_key})"
    if target.role == "link" and "href" in target.traits and (ending := _ending(target.href)):
        found += f".and_({root}.locator({literal(f'[href$={_css(ending)}]')}))"
    return found


def _key_selector(target: Target) -> str:
    """A recording does not say which attribute a key is from. A control without a name may be known by its classes."""
    choices = [f"[{attribute}={_css(target.key)}]" for attribute in _KEY_ATTRIBUTES]
    if not target.name and (classes := target.key.split()):
        first, last = (f"[class~={_css(name)}]" for name in (classes[0], classes[-1]))
        choices += dict.fromkeys([first + last, f"{first}:has(> {last})"] if first != last else [first])
    return ", ".join(choices)


def _ending(href: str) -> str:
    """The part of a link's location that its attribute has too, even if that is relative."""
    path, query, fragment = split_location(href)
    if fragment or query:
        return f"#{fragment}" if fragment else f"?{query}"
    last = re.search(r"[^/]+/?$", path)
    return last[0] if last and (mask(last[0]) == last[0] or last[0].strip("/").isdigit()) else ""


def _css(text: str) -> str:
    return "'" + re.sub(r"['\\\x00-\x1f]", lambda match: f"\\{ord(match[0]):x} ", text) + "'"
