"""What a session records of an action that goes only half way."""

from testar_rl.core.actions import Action
from testar_rl.core.steps import Step
from testar_rl.core.widgets import Kind
from testar_rl.engine.replay import replay_steps
from testar_rl.engine.session import Session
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
