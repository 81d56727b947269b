"""Logs the lines of each of the app's processes, as zim opens its manual and other notebooks in new ones."""

import os
from pathlib import Path

from gains import GainLog, log_python_lines

log_python_lines(Path("/usr/lib/python3/dist-packages", os.environ["MEASURED_APP"]), GainLog(Path(__file__).parent))
