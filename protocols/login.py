"""Logs in by script, for a login that Username and Password alone cannot get through.

ProtocolClass = protocols/login.py
ProtocolSpecificSetting_1 = ${SHOP_PIN}
"""

from testar_rl import Observation, Protocol


class PinLogin(Protocol):
    def begin_sequence(self, state: Observation) -> None:
        # Runs at the start of every sequence and every replay. `self.page` is a Playwright page.
        # A value that came from a ${VARIABLE} is kept out of all output.
        self.page.get_by_label("PIN").fill(self.settings.protocol_specific_setting_1)
        self.page.get_by_role("button", name="Enter").click()
        # Wait for a sign of success, so that a failed login stops the run with an error at this line.
        self.page.get_by_role("heading", name="Welcome").wait_for(timeout=10_000)
