"""Runs a Debian app and logs its lines: `python3 launch.py APP ARGUMENT...`, with gains.py beside this file."""

import os
import runpy
import sys
from pathlib import Path

from gains import START, GainLog, log_python_lines

app = sys.argv[1]
log = GainLog(Path(__file__).parent)
log.add([START])
log_python_lines(Path("/usr/lib/python3/dist-packages", app), log)
os.chdir(Path.home())
sys.argv[:2] = [f"/usr/bin/{app}"]
runpy.run_path(sys.argv[0], run_name="__main__")
