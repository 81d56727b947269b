import pytest

from testar_rl.core.events import Finding
from testar_rl.core.faults import Fault, FaultKind
from testar_rl.core.steps import Step
from testar_rl.core.targets import Target
from testar_rl.core.widgets import Kind, Rect
from tests.support.results import HOSTILE, write_model, write_run

PAGES = {"/": ["Shop", HOSTILE, "Never"], "/shop": ["Buy", "Order", "Stay"], f"/{HOSTILE}": ["Home"], "/cart": ["Pay"]}
ROUTES = (
    ["/", "Shop", "/shop", "Stay", "/shop", "Stay", "/shop", "Buy", "/cart", "goto", "/shop", "Order", "/cart"],
    ["/", HOSTILE, f"/{HOSTILE}", "Home", "/"],
)


@pytest.fixture
def run(tmp_path):
    """A finished run with 4 states, 7 transitions, a new fault and a known one. The app's texts are full of markup."""
    folder = tmp_path / "run"
    ids = write_model(folder / "model.db", PAGES, *ROUTES)
    steps = [
        Step(Kind.CLICK, Target("button", "Shop", bounds=Rect(80, 50, 160, 20)), page="/"),
        Step(Kind.CLICK, Target("button", "</script><b>", bounds=Rect(0, 900, 160, 20)), page="/shop"),
    ]
    fault = Fault(f"Error: {HOSTILE}", FaultKind.EXCEPTION, "cart.js:8", f"{HOSTILE}\x1b[2J\x00\uffff\n  at buy")
    findings = [
        Finding(Fault("500 GET /old", FaultKind.HTTP_ERROR), [], known=True),
        Finding(fault, steps, [ids["/"], ids["/shop"]], replays=3, reproductions=3),
    ]
    return write_run(folder, findings, steps=steps, totals=(4, 7), notes=[HOSTILE], withheld={HOSTILE: "disabled"})
