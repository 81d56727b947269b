"""URL patterns, with the slugs of a collection (/wiki/Any-Page) found out from the app's own links."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from functools import lru_cache

from testar_rl.core.text import GENERATED, route

ANY = "*"
_QUERY = re.compile(r"\?[^/]*")
_GENERATED_SEGMENT = re.compile(rf"/[^/?#]*{GENERATED.pattern}[^/?#]*", re.IGNORECASE)
_RECORD = re.compile(r"\*|add|new|create")
_LISTED_SIBLINGS = 5
"""So many data rows that link to siblings make their parent a collection."""
_SIBLINGS = 12
"""So many siblings do, wherever they are linked from."""


class Routes:
    def __init__(self, collections: Container[str], add_collection: Callable[[str], None]) -> None:
        self._collections = collections
        self._add_collection = add_collection
        self._children: defaultdict[tuple[str, bool], set[str]] = defaultdict(set)
        self._sections: set[str] = set()
        """Parents whose children hold records themselves, as in /admin/books/7, and so are not records."""
        self._studied: set[tuple[str, bool]] = set()
        self.pattern = lru_cache(maxsize=16384)(self._pattern)

    def study(self, links: Iterable[tuple[str, bool]]) -> bool:
        """Takes each link with whether it is in a data row, and tells whether any pattern has changed."""
        changed = False
        for href, listed in links:
            if (link := (_QUERY.sub("", href), listed)) not in self._studied:
                self._studied.add(link)
                changed |= self._reveals_collection(*link)
        return changed

    def _reveals_collection(self, href: str, listed: bool) -> bool:
        segments, _ = self._segments(href)
        for depth, segment in enumerate(segments[1:], 1):
            parent = "/".join(segments[:depth])
            listed_here = listed and depth > 1 and segments[depth - 1] != ANY  # else a menu, or a record's tabs
            if depth > 1 and _RECORD.fullmatch("".join(segments[depth + 1 : depth + 2])):
                self._sections.add(parent)
            if segment not in ("", ANY) and parent not in self._sections:
                children = self._children[parent, listed_here]
                children.add(segment)
                if len(children) >= (_LISTED_SIBLINGS if listed_here else _SIBLINGS if depth > 1 else 4 * _SIBLINGS):
                    self._add_collection(parent)
                    self.pattern.cache_clear()
                    return True
        return False

    def path(self, location: str) -> str:
        """Its pattern without the query."""
        return self.pattern(location).partition("?")[0]

    def _pattern(self, location: str) -> str:
        segments, query = self._segments(location)
        return "/".join(segments) + query

    def _segments(self, location: str) -> tuple[list[str], str]:
        masked = route(_GENERATED_SEGMENT.sub("/0", location))
        segments: list[str] = []
        for segment in _QUERY.sub("", masked).split("/"):
            is_data = segments and segment and (segment == "#" or "/".join(segments) in self._collections)
            segments.append(ANY if is_data else segment)
        return segments, "".join(_QUERY.findall(masked))
