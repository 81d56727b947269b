"""A protocol that logs each step as it ends, apart from the run's own files, and calls every seventh a new fault."""

import json
import os
import time
from pathlib import Path

from testar_rl import Action, Observation, Protocol

_LETTERS = str.maketrans("0123456789", "ghijklmnop")  # faults that differ only in numbers are one


class Witness(Protocol):
    """Its log is the file that ProtocolSpecificSetting_1 names."""

    _steps = 0
    _stepping = False

    def execute_action(self, state: Observation, action: Action) -> None:
        self._stepping = True

    def get_verdicts(self, state: Observation) -> str | None:
        if not self._stepping:
            return None
        self._steps, self._stepping = self._steps + 1, False
        fault = f"fault {os.getpid()} {self._steps}".translate(_LETTERS) if self._steps % 7 == 0 else None
        with Path(self.settings.protocol_specific_setting_1).open("a") as log:
            log.write(json.dumps([time.time(), os.getpid(), fault]) + "\n")
        return fault
