"""All settings, as one flat class."""

from pathlib import Path
from typing import Any

from pydantic import Field

from testar_rl.config.attributes import tag_of
from testar_rl.config.fields import SECRET, Section
from testar_rl.config.redaction import redact
from testar_rl.config.sections.deep import DeepSettings
from testar_rl.config.sections.desktop import DesktopSettings
from testar_rl.config.sections.games import GameSettings
from testar_rl.config.sections.learning import LearningSettings
from testar_rl.config.sections.oracles import OracleSettings
from testar_rl.config.sections.run import ActionSettings, AppSettings, DataSettings, ProtocolSettings, RunSettings
from testar_rl.config.sections.web import WebSettings
from testar_rl.config.sections.workers import WorkerSettings
from testar_rl.config.start_url import find_url, names_web_app, passwords_in

DEFAULT_SECONDS = 60
_ACRONYMS = {"sut", "html"}
_FOR_ANY_APP = ("log_oracle_", "process_listener_", "suspicious_process_")


class Settings(
    AppSettings,
    RunSettings,
    WorkerSettings,
    ActionSettings,
    DataSettings,
    OracleSettings,
    LearningSettings,
    ProtocolSettings,
    WebSettings,
    DesktopSettings,
    GameSettings,
    DeepSettings,
):
    """`model_fields_set` tells which were given. The fields declared here are not keys."""

    file: Path | None = Field(default=None, exclude=True)
    base_dir: Path = Field(default_factory=Path.cwd, exclude=True)
    """The settings file's folder, or else the current one."""
    folders: dict[str, Path] = Field(default_factory=dict, exclude=True, repr=False)
    secrets: dict[str, str] = Field(default_factory=dict, exclude=True, repr=False)
    """Each text that must appear in no output, with what to write instead. Drivers may add to it."""
    notices: tuple[str, ...] = Field(default=(), exclude=True)
    """What to tell the user once, such as the keys that have no effect."""
    as_given: dict[str, Any] = Field(default_factory=dict, exclude=True, repr=False)
    """JSON from which `load_settings(recorded=...)` rebuilds these settings. It holds no secret."""

    def model_post_init(self, context: Any) -> None:
        if "sut_connector" not in self.model_fields_set and names_web_app(self.sut_connector_value):
            self.sut_connector = "WEB_DRIVER"
            self.model_fields_set.discard("sut_connector")
        for name in filter(is_secret, self.model_fields_set):
            value = getattr(self, name)
            for text in filter(None, value if isinstance(value, tuple) else [value]):
                self.secrets.setdefault(str(text), f"${{{key_of(name)}}}")
        for password in passwords_in(self.sut_connector_value):
            self.secrets.setdefault(password, "${Password}")

    def folder_of(self, field: str) -> Path:
        """What a field's paths are relative to: the settings file's folder, or the current one for an override."""
        return self.folders.get(field, self.base_dir)

    def redact(self, text: str) -> str:
        """The text with a placeholder for each secret in it."""
        return redact(text, self.secrets)

    def applies(self, field: str) -> bool:
        """False for a setting that is for another kind of app: web, desktop or game."""
        own = {"WEB_DRIVER": WebSettings, "GYMNASIUM": GameSettings}.get(self.sut_connector, DesktopSettings)
        foreign = any(field in it.model_fields for it in (WebSettings, DesktopSettings, GameSettings) if it is not own)
        shared = "log_oracle_" if own is GameSettings else _FOR_ANY_APP  # a game has no process of its own
        return not self.sut_connector_value or not foreign or field.startswith(shared)

    @property
    def time_limit(self) -> float | None:
        """Seconds to explore; None if only Sequences ends the run."""
        return self.max_time or (None if self.sequences else DEFAULT_SECONDS)

    @property
    def start_url(self) -> str:
        """Empty if SUTConnectorValue holds no URL."""
        return find_url(self.sut_connector_value, self.folder_of("sut_connector_value"))

    @property
    def abstraction_tags(self) -> tuple[str, ...]:
        return tuple(map(tag_of, self.abstract_state_attributes))

    @property
    def wanted_tags(self) -> tuple[str, ...]:
        """The tags that drivers must put in `Widget.tags`."""
        filtered = self.tags_to_filter if self.click_filter else ()
        judged = self.tags_for_suspicious_oracle if self.suspicious_tags else ()
        return tuple(dict.fromkeys((*filtered, *judged, *self.abstraction_tags)))

    @property
    def whole_tree(self) -> bool:
        """Whether drivers must report every widget, not only the controls."""
        return bool(self.suspicious_tags or self.abstract_state_attributes)


SECTIONS = [base for base in Settings.__bases__ if issubclass(base, Section)]


def key_of(field: str) -> str:
    """How a field is spelt in a settings file: SUTConnector, MaxTime, ProtocolSpecificSetting_1."""
    words = field.split("_")
    return "".join(
        f"_{word}" if word.isdigit() else word.upper() if word in _ACRONYMS else word.title() for word in words
    )


def is_secret(field: str) -> bool:
    return SECRET in Settings.model_fields[field].metadata
