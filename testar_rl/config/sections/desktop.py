"""Settings of the desktop driver."""

from testar_rl.config.fields import Regex, Section


class DesktopSettings(Section):
    """Desktop apps"""

    suspicious_process_output: Regex = None
    """It is a fault if this matches the whole of a line that the app prints."""
