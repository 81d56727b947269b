"""What to test, for how long, and where the results go."""

from pathlib import Path
from typing import Annotated

from pydantic import Field, field_validator

from testar_rl.config.attributes import Tags
from testar_rl.config.fields import (
    Count,
    Location,
    Locations,
    Positive,
    Regex,
    Seconds,
    Section,
    Texts,
    Timeout,
    one_of,
)
from testar_rl.config.protocol_name import ProtocolName

CONNECTORS = ("WEB_DRIVER", "COMMAND_LINE", "SUT_WINDOW_TITLE", "SUT_PROCESS_NAME", "GYMNASIUM")


class AppSettings(Section):
    """The app"""

    sut_connector: Annotated[str, one_of(*CONNECTORS)] = "COMMAND_LINE"
    """`WEB_DRIVER`, `COMMAND_LINE`, `SUT_WINDOW_TITLE`, `SUT_PROCESS_NAME` or `GYMNASIUM`. Left out, it is
    `WEB_DRIVER` when SUTConnectorValue is a URL."""
    sut_connector_value: str = ""
    """The start URL, the command that starts the app, part of its window's title or process's name, or a game's id."""
    application_name: str = ""
    """Names the run's folder and the report."""
    application_version: str = ""
    """Follows ApplicationName in the name of the run's folder."""
    headed: bool = False
    """Show the app while it is being tested."""
    startup_time: Timeout = 30
    """The longest wait for the app to start."""
    time_to_freeze: Timeout = 10
    """How long the app may be unresponsive before that is a fault."""
    time_to_wait_after_action: Seconds = 0
    """An extra pause after each action. Without it, the wait ends when the app has settled."""


class RunSettings(Section):
    """The run"""

    max_time: Annotated[Positive, Field(le=1e9)] | None = None
    """Seconds to explore. Left out: 60, or no limit when Sequences is given."""
    sequences: Count | None = None
    """How many sequences to run, each from a fresh start of the app. Left out: until MaxTime is up."""
    sequence_length: Count | None = None
    """The most actions in one sequence. Left out: chosen by the explorer."""
    seed: Annotated[int, Field(ge=0)] | None = None
    """Repeats a run's choices on a deterministic app. Left out: a random one, which the run prints."""
    stop_generation_on_fault: bool = False
    """End the current sequence at its first fault. Later sequences still run."""
    shrink_time: Seconds = 60
    """Seconds, after exploring, for confirming faults and shortening their steps. 0 turns that off."""
    replay_retry_time: Seconds = 2
    """How long a replay waits for a step's widget to appear."""
    output_dir: Location = Field(default_factory=lambda: Path.cwd() / "output")
    """Where each run gets a folder of its own. Left out: `output` in the current folder."""
    only_save_faulty_sequences: bool = False
    """Keep no recording of a sequence that hit no fault."""
    model_file: Location | None = None
    """A model to go on learning from and to write to; created if missing."""
    reset_data_store: bool = False
    """Forget what ModelFile holds before the run."""


class ActionSettings(Section):
    """Actions"""

    click_filter: Regex = None
    """A widget gets no action if this matches the whole of one of its TagsToFilter."""
    tags_to_filter: Tags = ("Title", "WebName", "WebTagName")
    """The properties that ClickFilter is tried on."""
    form_filling_action: bool = True
    """Offer "fill in this form and submit it" as one action."""
    input_values: Texts = ()
    """Texts of your own to type, besides the generated ones."""


class DataSettings(Section):
    """Resetting the app's data"""

    delete: Locations = ()
    """Files and folders to delete before each sequence."""
    copy_from_to: Locations = ()
    """`from;to;from;to...`: after Delete, each file or folder `from` is copied into the folder `to`."""
    reset_command: str = ""
    """A shell command that resets the app's data. It runs in the settings file's folder, after CopyFromTo."""

    @field_validator("copy_from_to")
    @classmethod
    def _in_pairs(cls, paths: tuple[Path, ...]) -> tuple[Path, ...]:
        if len(paths) % 2:
            raise ValueError("Must be pairs of paths: from;to;from;to.")
        return paths


class ProtocolSettings(Section):
    """Your protocol"""

    protocol_class: ProtocolName | None = None
    """Your protocol, as `file.py`, `file.py:Class` or `module:Class`."""
    protocol_specific_setting_1: str = ""
    """Free text for your protocol to read."""
    protocol_specific_setting_2: str = ""
    """Free text for your protocol to read."""
    protocol_specific_setting_3: str = ""
    """Free text for your protocol to read."""
    protocol_specific_setting_4: str = ""
    """Free text for your protocol to read."""
    protocol_specific_setting_5: str = ""
    """Free text for your protocol to read."""
