"""Settings of the web driver."""

import re
from typing import Annotated

from pydantic import Field, field_validator

from testar_rl.config.fields import Location, Positive, Regex, Secret, SecretTexts, Section, Texts, Timeout, one_of

_HOST = re.compile(r"(?:https?://)?((?:[\w.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?)/?", re.IGNORECASE)
_BROWSERS_OWN = re.compile(
    r"(host|content-length|trailer|te|upgrade|cookie2|set-cookie|keep-alive|transfer-encoding|proxy-[\w-]+)\s*:",
    re.IGNORECASE,
)


class WebSettings(Section):
    """Web apps"""

    browser: Annotated[str, one_of("chromium", "firefox", "webkit")] = "chromium"
    """`chromium`, `firefox` or `webkit`. The last two must be Playwright's own builds."""
    browser_path: Location | None = None
    """The browser to use. Left out: one is looked for."""
    browser_arguments: Texts = ()
    """More flags for the browser's command line."""
    override_web_driver_display_scale: Annotated[Positive, Field(le=4)] | None = None
    """Device pixels per CSS pixel, such as 1.5. Left out: ScreenScale."""
    server_command: str = ""
    """A shell command that starts the app's server. The run waits for the start URL, reports tracebacks in the
    command's output, and stops it at the end."""
    username: str = ""
    """Logs in at the start of each sequence, through an ordinary form or HTTP Basic."""
    password: Secret = ""
    """Goes with Username. Write it as `${VARIABLE}`."""
    login_url: str = ""
    """Where the login form is, if the start page neither shows it nor links to it."""
    web_headers: SecretTexts = ()
    """Headers for requests to the start origin and WebDomainsAllowed, such as `Authorization: Bearer ${TOKEN}`."""
    web_cookies: SecretTexts = ()
    """Cookies for the start host, such as `session=${SESSION}`."""
    storage_state: Location | None = None
    """A Playwright storage-state file that each sequence starts from."""
    web_domains_allowed: Texts = ()
    """More hosts that belong to the app, each an exact `host` or `host:port`. `null` allows all."""
    web_paths_allowed: Regex = None
    """Only visit URLs in which this is found."""
    denied_extensions: Texts = ()
    """Do not follow links to files with these endings, such as `pdf;zip`."""
    clickable_classes: Texts = ()
    """CSS classes that make an element clickable, where nothing else shows that it is."""
    typeable_classes: Texts = ()
    """CSS classes that make an element take text."""
    web_ignored_tags: Texts = ()
    """Elements to leave out, with all that they hold."""
    web_ignored_attributes: Texts = ()
    """Attributes to leave out of the widgets' tags."""
    switch_new_tabs: bool = True
    """Go on in a tab that the app opens. With `false` such tabs are closed."""
    follow_links: bool = True
    """With `false`, stay in the first tab."""
    settle_time: Timeout = 3
    """The longest wait for a page's requests and timers after an action."""
    hurry_timers: bool = True
    """While a page waits for nothing but a short timer or animation, move its clock on instead of waiting."""
    web_console_error_oracle: bool = False
    """Errors in the browser's console are faults."""
    web_console_error_pattern: Regex = re.compile(".*")
    """Only those that match this whole."""
    web_console_warning_oracle: bool = False
    """Warnings in the browser's console are faults."""
    web_console_warning_pattern: Regex = re.compile(".*")
    """Only those that match this whole."""
    broken_link_oracle: bool = False
    """A link of the app that leads to a 404 or 410 is a fault."""
    broken_image_oracle: bool = False
    """An image of the app that gets a 4xx answer is a fault."""

    @field_validator("override_web_driver_display_scale", mode="before")
    @classmethod
    def _zero_is_unset(cls, scale: object) -> object:
        return None if re.fullmatch(r"0*[.,]?0*", str(scale)) else scale

    @field_validator("web_paths_allowed", mode="before")
    @classmethod
    def _null_is_unset(cls, pattern: object) -> object:
        return None if pattern == "null" else pattern

    @field_validator("web_domains_allowed")
    @classmethod
    def _hosts(cls, items: tuple[str, ...]) -> tuple[str, ...]:
        for item in items:
            if not _HOST.fullmatch(item):
                raise ValueError(f"{item} is not a host or host:port. There are no wildcards or paths here.")
        return tuple(_HOST.sub(r"\1", item).lower() for item in items)

    @field_validator("web_headers")
    @classmethod
    def _headers(cls, items: tuple[str, ...]) -> tuple[str, ...]:
        if not all(re.fullmatch(r"[\w-]+\s*:.*", item, re.ASCII) for item in items):
            raise ValueError("Each item must be `Name: value`.")
        if refused := next(filter(None, map(_BROWSERS_OWN.match, items)), None):
            raise ValueError(f"The browser lets nobody set the header {refused[1]}.")
        return items

    @field_validator("web_cookies")
    @classmethod
    def _cookies(cls, items: tuple[str, ...]) -> tuple[str, ...]:
        if not all(re.fullmatch(r"[^\s=]+=.*", item) for item in items):
            raise ValueError("Each item must be `name=value`.")
        return items
