"""Drivers see and operate one kind of app each, behind one interface."""

from testar_rl.core.registry import Registry
from testar_rl.drivers.base import Driver

DRIVERS: Registry[type[Driver]] = Registry(
    "SUTConnector",
    WEB_DRIVER="testar_rl.drivers.web.driver:WebDriver",
    COMMAND_LINE="testar_rl.drivers.desktop.driver:DesktopDriver",
    SUT_WINDOW_TITLE="testar_rl.drivers.desktop.driver:DesktopDriver",
    SUT_PROCESS_NAME="testar_rl.drivers.desktop.driver:DesktopDriver",
    GYMNASIUM="testar_rl.drivers.games.driver:GameDriver",
)
