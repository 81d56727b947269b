"""Which screens of two versions are the same one, changed or not."""

from collections import defaultdict
from collections.abc import Iterable

from testar_rl.core.text import split_location
from testar_rl.reports.diff.versions import Place, Screen, Version
from testar_rl.reports.names import LIST_FEATURE

_LEAST_LIKENESS = 0.4


def pair_screens(old: Version, new: Version) -> dict[Screen, Screen]:
    """Likeness alone would pair two states of an unchanged page that the runs each visited one of. So a pair takes
    evidence: a control that always led elsewhere than before, or a change that such a pair has already shown."""
    pairs = {screen: screen for screen in old.places if screen in new.places}
    diverging = (
        (before, after)
        for control, outcomes in old.outcomes.items()
        if outcomes.isdisjoint(new.outcomes.get(control, ()))
        for before in outcomes
        for after in new.outcomes.get(control, ())
        if _is_news(before, after, old, new)
    )
    _add_best(pairs, diverging)
    changes = {feature for before, after in pairs.items() for feature in before ^ after}
    by_rest: defaultdict[Screen, list[Screen]] = defaultdict(list)
    for screen in new.places:
        by_rest[screen - changes].append(screen)
    _add_best(pairs, ((before, after) for before in old.places for after in by_rest[before - changes]))
    return pairs


def _is_news(before: Screen, after: Screen, old: Version, new: Version) -> bool:
    """Whether they are one page, and differ in something that the other run never saw on it, nor saw come and go.

    A message is data. So is a list that only one has, which may stand for links not yet known to be a list."""
    page = old.places[before].page
    if page != new.places[after].page or _query_keys(old.places[before]) != _query_keys(new.places[after]):
        return False
    unseen = (before - new.on_page[page] - new.passing) | (after - old.on_page[page] - old.passing)
    news = {it for it in unseen if not LIST_FEATURE.match(it) and not it.startswith(("status ", "alert "))}
    lists_differ = any(it.startswith("links in ") for it in before ^ after)
    return any(not (lists_differ and it.startswith("link ")) for it in news)


def _query_keys(place: Place) -> set[str]:
    """With other filters, a page shows other data."""
    return {pair.partition("=")[0] for pair in split_location(place.location)[1].split("&")}


def _add_best(pairs: dict[Screen, Screen], candidates: Iterable[tuple[Screen, Screen]]) -> None:
    taken = set(pairs.values())
    free = {(before, after) for before, after in candidates if before not in pairs and after not in taken}
    for before, after in sorted(free, key=lambda pair: (-_likeness(*pair), sorted(pair[0]), sorted(pair[1]))):
        if before not in pairs and after not in taken and _likeness(before, after) >= _LEAST_LIKENESS:
            pairs[before] = after
            taken.add(after)


def _likeness(before: Screen, after: Screen) -> float:
    return 2 * len(before & after) / (len(before) + len(after))
