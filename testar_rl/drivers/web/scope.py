"""Which URLs belong to the app."""

import re
from functools import lru_cache
from urllib.parse import unquote

from testar_rl.config.schema import Settings

_URL = re.compile(r"([a-z][a-z0-9+.-]*):(?://(?:[^/?#]*@)?([^/?#]*))?(.*)", re.IGNORECASE | re.DOTALL)
_DEFAULT_PORTS = {"http": ":80", "https": ":443", "ws": ":80", "wss": ":443"}
_MADE_BY_THE_PAGE = ("about:", "blob:", "data:")

LEAVES = "leaves the app"


@lru_cache(maxsize=16384)
def parts(url: str) -> tuple[str, str, str]:
    """The scheme, the host with any port that is not the default, and the rest."""
    scheme, host, rest = match.groups("") if (match := _URL.fullmatch(url)) else ("", "", url)
    return scheme.lower(), host.lower().removesuffix(_DEFAULT_PORTS.get(scheme.lower(), "")), rest


def host_of(url: str) -> str:
    return parts(url)[1]


def path_of(url: str) -> str:
    return re.split(r"[?#]", parts(url)[2], maxsplit=1)[0]


def _without_port(host: str) -> str:
    return re.sub(r":\d+$", "", host)


class Scope:
    def __init__(self, settings: Settings) -> None:
        scheme, host, rest = parts(settings.start_url)
        host = host if host.isascii() else host.encode("idna").decode()
        self.host = host
        self.origin = f"{scheme}://{host}"
        self.start = self.origin + (rest if rest.startswith("/") else f"/{rest}")
        self._folder = self.start.rpartition("/")[0] + "/" if scheme == "file" else None
        self._everything = "null" in settings.web_domains_allowed
        self._listed = settings.web_domains_allowed
        self._hosts = {host, *(re.sub(r":(80|443)$", "", listed) for listed in self._listed)}
        self._paths = settings.web_paths_allowed
        self._endings = tuple(f".{ending.lower().lstrip('.')}" for ending in settings.denied_extensions)
        hosts = [re.escape(_without_port(host)) + r"(:\d+)?", *map(re.escape, sorted(self._hosts))]
        self.app_urls = "" if self._everything else rf"^((http|ws)s?://([^/?#]*@)?({'|'.join(hosts)})([/?#]|$)|file:)"
        """A pattern, for Python and JavaScript, of the URLs that the app's own requests go to."""
        self._app_urls = re.compile(self.app_urls, re.IGNORECASE)

    def is_app(self, url: str) -> bool:
        """The start host on any port, and the allowed hosts."""
        return bool(self._app_urls.match(url.removeprefix("blob:")))

    def is_named(self, url: str) -> bool:
        """The start host on its own port, and the hosts that the settings name."""
        return parts(url)[0] in _DEFAULT_PORTS and host_of(url) in self._hosts

    def shows_app(self, url: str) -> bool:
        """Whether a document at this URL is one of the app's."""
        if url.startswith("file:"):
            return bool(self._folder and url.startswith(self._folder))
        everywhere = self._everything and parts(url)[0] in _DEFAULT_PORTS
        return everywhere or self.is_named(url) or url.startswith(_MADE_BY_THE_PAGE)

    def refusal(self, url: str) -> str:
        """Why a link to this URL is not followed; empty if it is."""
        if not self.shows_app(url):
            return LEAVES
        if self._endings and unquote(path_of(url)).lower().endswith(self._endings):
            return "has a denied extension"
        if self._paths and url != self.start and path_of(url) not in ("", "/") and not self._paths.search(url):
            return "is outside the allowed paths"
        return ""

    def location(self, url: str) -> str:
        scheme, host, rest = parts(url)
        return rest if host == self.host and (host or scheme == "file") else url

    def url(self, location: str) -> str:
        return self.origin + location if location.startswith("/") else location

    def line_allowing(self, url: str) -> str:
        return f"WebDomainsAllowed = {';'.join((*self._listed, host_of(url)))}"
