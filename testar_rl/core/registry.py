"""The one registry behind drivers, policies, rewards, Q-functions, oracles and export formats."""

from collections.abc import Iterable
from difflib import get_close_matches
from pkgutil import resolve_name
from typing import Generic, TypeVar, cast

from testar_rl.core.errors import SetupError

T = TypeVar("T")


class Registry(Generic[T]):
    """Maps names, in any letter case, to `module:attribute` paths that are imported on first use."""

    def __init__(self, what: str, **paths: str) -> None:
        self.what = what
        self.paths = paths

    def __contains__(self, name: str) -> bool:
        return any(name.lower() == known.lower() for known in self.paths)

    def spelling(self, name: str) -> str:
        """The name as it was registered."""
        for known in self.paths:
            if name.lower() == known.lower():
                return known
        allowed = ", ".join(self.paths)
        raise SetupError(
            f"There is no {self.what} called {name!r}.{did_you_mean(name, self.paths)} Allowed: {allowed}."
        )

    def load(self, name: str) -> T:
        return cast(T, resolve_name(self.paths[self.spelling(name)]))


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append to an error, or nothing if no known word is close."""
    spellings = {name.lower(): name for name in known}
    close = get_close_matches(word.lower(), spellings, n=1)
    return f" Did you mean {spellings[close[0]]}?" if close else ""
