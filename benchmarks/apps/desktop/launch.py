"""Runs a Debian app and logs its lines: `python3 launch.py APP ARGUMENT...`, beside gains.py and sitecustomize.py."""

import os
import sys
from pathlib import Path

from gains import START, GainLog

folder, (app, *arguments) = Path(__file__).parent, sys.argv[1:]
GainLog(folder).add([START])
os.chdir(Path.home())
os.environ.update(PYTHONPATH=str(folder), MEASURED_APP=app)
os.execv(sys.executable, [sys.executable, f"/usr/bin/{app}", *arguments])
