"""Short names for states, which tell states of one page apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from testar_rl.core.text import shorten
from testar_rl.model.graph import StateModel

LIST_FEATURE = re.compile(r"\w+s in ")
"""Stands for the controls of all rows of a list, such as "links in main/table/row"."""
_SEPARATOR = re.compile(r" [|·\u2013\u2014-] ")


def state_names(model: StateModel, states: Iterable[str]) -> dict[str, str]:
    """The title without the site's name. Among namesakes, followed by what the others lack."""
    nodes = {state: model.graph.nodes[state] for state in states}
    titles = {node["title"]: _SEPARATOR.split(node["title"]) for node in nodes.values()}
    uses = Counter(part for parts in titles.values() for part in set(parts))
    namesakes: defaultdict[str, list[str]] = defaultdict(list)
    for state, node in nodes.items():
        parts = titles[node["title"]]
        own = " · ".join(part for part in parts if uses[part] <= max(len(titles) / 2, 1)) or node["title"]
        namesakes[shorten(own or node["location"] or next(iter(node["features"]), "state"))].append(state)
    names = {}
    for name, group in namesakes.items():
        sharers = Counter(feature for state in group for feature in nodes[state]["features"])
        for state in group:
            telling = [feature for feature in nodes[state]["features"] if sharers[feature] < len(group)]
            best = min(telling, key=lambda it: (not _names_a_screen(it), sharers[it], '"' not in it), default=None)
            brief = _in_brief(best, nodes[state]["location"]) if best and not nodes[state]["initial"] else ""
            names[state] = f"{name}: {shorten(brief, 40)}" if brief else name
    return names


def _names_a_screen(feature: str) -> bool:
    return feature.startswith(("dialog ", "alertdialog ", "step ", "page "))


def _in_brief(feature: str, location: str) -> str:
    if feature.startswith("page "):
        return location
    if LIST_FEATURE.match(feature):
        return "with a list"
    return re.sub(r'^(?:\w+ "(.+)"|(?:alert)?dialog (.+)|(\w+) "")$', r"\1\2\3", feature)
