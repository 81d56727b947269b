"""A run that a test can watch and disturb while it goes."""

import signal
import time
from contextlib import contextmanager, suppress

import psutil

from tests.support.command import STAY_HERE, sets, start, summary
from tests.support.processes import alive, eventually

PATIENCE = 180
GRID_WORLD = {"SUTConnector": "GYMNASIUM", "SUTConnectorValue": "testar_rl/GridWorld-v0"}


class Running:
    def __init__(self, process, folder):
        self.process, self.folder = process, folder

    def until(self, condition):
        """Waits until the summary meets the condition."""

        def met():
            assert self.process.poll() is None, self.process.stdout.read()
            return (self.folder / "summary.json").exists() and condition(summary(self.folder))

        eventually(met, PATIENCE)

    def until_more_actions(self, count=3):
        self.until(lambda _: True)
        goal = summary(self.folder)["actions"] + count
        self.until(lambda run: run["actions"] >= goal)

    def descendants(self, word=""):
        """Those with the word in their command line, parents first."""
        found = []
        for process in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.Error):
                found += [process] * (word in " ".join(process.cmdline()))
        return found

    def interrupt_twice(self):
        self.process.send_signal(signal.SIGINT)
        time.sleep(2)  # or the second would be taken for an echo of the first
        return self.finish(signal.SIGINT)

    def finish(self, *signals):
        """Its exit code, its output and its summary, once all that it had started is gone."""
        started = self.descendants()
        for number in signals:
            self.process.send_signal(number)
        output, _ = self.process.communicate(timeout=PATIENCE)
        eventually(lambda: not alive(started))
        return self.process.returncode, output, summary(self.folder)


@contextmanager
def running(folder, *arguments, **settings):
    """It goes on until it is stopped, unless the settings say otherwise."""
    settings = {"MaxTime": 600, "ShrinkTime": 0, "Seed": 1} | settings
    process = start("run", "--output", folder, *STAY_HERE, *sets(**settings), *arguments)
    try:
        yield Running(process, folder)
    finally:
        process.kill()
        process.wait()
