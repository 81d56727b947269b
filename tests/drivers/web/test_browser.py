"""These need a browser of their own, and so a process of their own."""

import subprocess
import sys

import pytest

_KILLS_ITS_BROWSER = """
import sys, psutil
from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action
from testar_rl.core.errors import AppUnavailable
from testar_rl.drivers.web.driver import WebDriver

driver = WebDriver(Settings(sut_connector_value=sys.argv[1]))
driver.open()
driver.begin()
button = driver.observe().widgets[-1]
playwright = next(child for child in psutil.Process().children() if "run-driver" in child.cmdline())
browser = [each for each in playwright.children(recursive=True) if "--type=" not in " ".join(each.cmdline())]
for process in browser if sys.argv[2] == "browser" else [playwright]:
    process.kill()
try:
    driver.execute(Action(button.abilities[0], button))
    driver.observe()
except AppUnavailable as error:
    print(error)
driver.close()
"""


@pytest.mark.parametrize("victim", ["browser", "playwright"])
def test_the_browsers_death_is_no_fault_of_the_app(serve, victim):
    command = [sys.executable, "-c", _KILLS_ITS_BROWSER, serve("breakdowns").url, victim]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (0, "The browser died.\n"), done.stderr
