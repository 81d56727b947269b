"""What a session records of an action that goes only half way."""

from testar_rl.core.actions import Action
from testar_rl.core.steps import Step
from testar_rl.core.targets import Target
from testar_rl.core.widgets import Kind
from testar_rl.engine.replay import replay_steps
from testar_rl.engine.session import Session
from tests.support.desktop import COMMANDS
from tests.support.results import settings
from tests.support.site import LOOPBACK_ONLY, Site


def test_a_form_that_cannot_be_sent_is_recorded_as_far_as_it_went():
    with Site("forms") as site:
        chosen = settings(SUTConnectorValue=site.url, BrowserArguments=LOOPBACK_ONLY, ReplayRetryTime=0)
        with Session(chosen) as session:
            seen = session.begin().observation
            named = {widget.name: widget for widget in seen.widgets}
            form = Action(Kind.FORM, parts=(Action(Kind.TYPE, named["Name"], "Kim"), Action(Kind.CLICK, named["Save"])))
            outcome = session.execute(form)
            assert (outcome.delivered, str(outcome.step)) == (True, 'type "Kim" into "Name"')
            assert not replay_steps(session, [outcome.step], None, 0).obstacle
            assert "did not take it" in replay_steps(session, [Step.of(form, seen)], None, 0).obstacle


RULES = """from testar_rl import Protocol

class Rules(Protocol):
    def derive_actions(self, state, actions):
        return [it for it in actions if not it.widget or it.widget.name != "Lock admin out"]

    def select_action(self, state, actions):
        return next(it for it in actions if it.widget and it.widget.name == "Greet admin")

    def get_verdicts(self, state):
        return "Greeted admin" if state.title == "admin" else None
"""


def test_filters_and_protocols_see_the_text_that_a_secret_hides_from_all_else(tmp_path, monkeypatch):
    monkeypatch.setenv("WHO", "admin")
    (tmp_path / "rules.py").write_text(RULES)
    (tmp_path / "index.html").write_text(
        "<button>Wipe admin data</button><button>Lock admin out</button>"
        "<button onclick='document.title=`admin`'>Greet admin</button>"
    )
    with Site(tmp_path) as site:
        given = {"ProtocolClass": tmp_path / "rules.py", "ProtocolSpecificSetting_1": "${WHO}"}
        chosen = settings(
            SUTConnectorValue=site.url, BrowserArguments=LOOPBACK_ONLY, ClickFilter=".*admin d.*", **given
        )
        with Session(chosen) as session:
            session.begin()
            offered = session.offer()
            assert [it.widget.name for it in offered if it.widget] == ["Greet ${WHO}"]
            outcome = session.execute(session.consult(offered)[1])
    assert str(outcome.step) == 'click button "Greet ${WHO}"'
    assert [fault.message for fault in outcome.faults] == ["Greeted ${WHO}"]


def test_a_fault_at_the_start_that_has_only_moved_is_not_called_fixed(tmp_path):
    page = tmp_path / "index.html"
    page.write_text("<script src=app.js></script><button>Go</button>")
    (tmp_path / "app.js").write_text("null.x")
    with Site(tmp_path) as site:
        chosen = settings(SUTConnectorValue=site.url, BrowserArguments=LOOPBACK_ONLY)
        with Session(chosen) as session:
            [fault] = session.begin().faults
        (tmp_path / "app.js").write_text("\nnull.x")
        with Session(chosen) as session:
            replay = replay_steps(session, [], fault, 0)
    assert (replay.reproduced, replay.exit_code) == (False, 1)


def test_a_replay_looks_for_its_widget_in_the_other_window():
    with Session(settings(SUTConnectorValue=COMMANDS["gtk3"], ReplayRetryTime=6, StartupTime=120)) as session:
        steps = [Step(Kind.CLICK, Target("button", name), page="window") for name in ("Palette", "Greet")]
        replay = replay_steps(session, steps, None, 0)
    assert (replay.obstacle, len(replay.taken)) == ("", 2)
