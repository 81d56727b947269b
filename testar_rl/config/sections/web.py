"""Settings of the web driver."""

from testar_rl.config.fields import Location, Section


class WebSettings(Section):
    """Web apps"""

    browser_path: Location | None = None
    """The browser to use. Left out: one is looked for."""
