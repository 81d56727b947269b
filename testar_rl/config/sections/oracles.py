"""What counts as a fault, for every kind of app."""

from testar_rl.config.attributes import Tags
from testar_rl.config.fields import Location, Regex, Section


class OracleSettings(Section):
    """Oracles"""

    suspicious_tags: Regex = None
    """It is a fault if this matches the whole of one of a widget's TagsForSuspiciousOracle."""
    tags_for_suspicious_oracle: Tags = ("Title", "WebName", "WebTagName")
    """The properties that SuspiciousTags is tried on."""
    unnamed_control_oracle: bool = False
    """Report controls that have no accessible name."""
    known_faults_file: Location | None = None
    """A file of fault ids that are still listed but no longer fail the run."""
