"""Whether a run needs the user's word before it changes data."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from testar_rl.config.entries import read_file
from testar_rl.config.schema import Settings
from testar_rl.config.start_url import find_url
from testar_rl.config.variables import expand


def host_needing_consent(settings: Settings) -> str | None:
    """The start URL's host, unless it is this machine or the settings file names it."""
    host = urlsplit(settings.start_url).hostname if settings.sut_connector == "WEB_DRIVER" else None
    if not host or host == "localhost" or host.endswith(".localhost"):
        return None
    with suppress(ValueError):
        if ip_address(host).is_loopback or ip_address(host).is_unspecified:
            return None
    for entry in read_file(settings.file) if settings.file else ():
        with suppress(ValueError):
            if (
                entry.key.lower() == "sutconnectorvalue"
                and urlsplit(find_url(expand(entry.value), entry.folder)).hostname == host
            ):
                return None
    return host
