"""The generated tests are really run, on steps that the real driver recorded."""

import ast
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import settings as examples
from hypothesis import strategies as st

from testar_rl.config.starter import write_starter
from testar_rl.core.actions import Action
from testar_rl.core.events import Finding
from testar_rl.core.faults import Fault, FaultKind
from testar_rl.core.steps import Step
from testar_rl.core.targets import Target
from testar_rl.core.widgets import Kind
from testar_rl.demo.server import ShopServer
from testar_rl.engine.recording import Header, Recording
from testar_rl.engine.session import Session
from testar_rl.reports.folder import write_reports
from testar_rl.reports.regression import regression_test
from testar_rl.reports.summary import FaultSummary
from tests.support.command import failures
from tests.support.results import HOSTILE, settings, write_run
from tests.support.site import LOOPBACK_ONLY, Site

URL = "http://127.0.0.1:9/"
INVARIANTS = Path(__file__).parents[2] / "protocols" / "cart_invariants.py"
THROWN = Fault("Error: no", FaultKind.EXCEPTION)


def do(kind, name, value=None, *, row="", onto=None, **more):
    def action(widgets):
        def find(name, kind):
            able = (it for it in widgets if kind in it.abilities and row in it.row)
            return next(it for it in able if (it.name or it.key or it.role).partition(" (")[0] == name)

        return Action(kind, find(name, kind), value, onto=onto and find(onto, Kind.DROP), **more)

    return action


def click(name, **more):
    return do(Kind.CLICK, name, **more)


def form(*parts):
    return lambda widgets: Action(Kind.FORM, parts=tuple(part(widgets) for part in parts))


def record(folder, url, *scripts, **keys):
    """Each script ends in a fault."""
    chosen, findings = settings(SUTConnectorValue=url, BrowserArguments=LOOPBACK_ONLY, **keys), []
    with Session(chosen) as session:
        for script in scripts:
            session.begin()
            outcomes = [session.execute(action(session.observation.widgets)) for action in script]
            [fault] = outcomes[-1].faults + session.end()
            findings.append(Finding(fault, [outcome.step for outcome in outcomes]))
    write_reports(write_run(folder, findings, given=chosen))


@contextmanager
def shop(*, fixed):
    with ShopServer(fixed=fixed) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server.url
        server.shutdown()


def test_they_are_red_on_the_faulty_app_and_green_on_the_fixed_one(tmp_path):
    def jump(_):
        return Action(Kind.GOTO, value="/shop")

    sorting = [jump, form(do(Kind.SELECT, "Sort by", "Rating"), click("Apply"))]
    emptying = [click("Boston fern"), click("Add to cart"), form(do(Kind.TYPE, "Quantity", "0"), click("Update"))]
    with shop(fixed=False) as url:
        record(tmp_path / "plain", url, sorting, emptying)
        record(tmp_path / "replayed", url, [*sorting[:1], *emptying], Delete=tmp_path / "data" / "none")
        two_plants = [*emptying[:2], jump, click("Desert cactus"), click("Add to cart")]
        record(tmp_path / "ruled", url, [*two_plants, click("Remove")], ProtocolClass=INVARIANTS)
        [replayed] = tmp_path.glob("replayed/faults/*/test_*.py")
        replayed.rename(replayed.with_name("test_replayed.py"))  # the same fault has the same name
        red = failures(tmp_path)
    assert ["testar_rl" in path.read_text() for path in sorted(tmp_path.rglob("test_*.py"))] == [False] * 2 + [True] * 2
    assert [message.split(": ")[1:3] for message in red] == [
        ["Still failing", "500 GET /shop"],
        ["Still failing", "The total is not the sum of the rows"],
        ["Still failing", "TypeError"],
        ["Still failing", "TypeError"],
    ]
    with shop(fixed=True) as url:
        assert failures(tmp_path, TESTAR_BASE_URL=url) == [""] * 4


def test_every_kind_of_step_arrives_as_it_did_from_the_driver(tmp_path):
    fields = [do(Kind.TYPE, "Title", HOSTILE), do(Kind.TYPE, "unlabelled", "a" * 500), do(Kind.SELECT, "Size", "M")]
    script = [
        *map(click, ['It\'s "a/b" \\ >>', "Cart"]),
        click("Remove", row="Red cup"),
        form(*fields, click("Gift"), do(Kind.UPLOAD, "Photo", "sample.png"), click("Save")),
        do(Kind.TYPE, "Filter", "x"),
        click("Rename"),
        form(do(Kind.TYPE, "Answer", "Ann"), click("OK")),
        do(Kind.RIGHT_CLICK, "Card"),
        do(Kind.DRAG, "Note", onto="Bin"),
        click("canvas", point=(0.75, 0.5)),
        *map(click, ["Inside", "Open", "Break"]),
    ]
    with Site("every_step") as site:
        record(tmp_path, site.url, script, ResetCommand=f"echo reset >> {tmp_path}/resets")
        from_driver, site.got = site.got, []
        [message] = failures(tmp_path)
    assert message.startswith("AssertionError: Still failing: RangeError: Order ")
    assert len(from_driver) == 10
    assert list(dict.fromkeys(it.removeprefix("synthetic ") for it in site.got)) == [
        it.removeprefix("synthetic ") for it in from_driver
    ]
    assert (tmp_path / "resets").read_text() == "reset\n" * 2


def source(fault=THROWN, steps=(), protocol=None, **keys):
    header = Header(format=1, settings=settings(**{"SUTConnectorValue": URL} | keys).as_given, protocol=protocol)
    return regression_test(
        FaultSummary.of(Finding(fault, list(steps))), Recording(Path("replay.jsonl"), header, list(steps))
    )


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"protocol": "../../protocol/protocol.py"}, "the protocol"),
        ({"Username": "ann", "Password": "${PASSWORD}"}, "the login"),
        ({"Username": "ann", "Password": "hunter2222"}, "the secrets in its settings"),
        ({"SUTConnectorValue": "http://ann:hunter2222@127.0.0.1:9/"}, "the secrets in its settings"),
        ({"ServerCommand": "python app.py"}, "starting the server"),
        ({"SUTConnectorValue": "gedit"}, "operating the app"),
        ({"fault": Fault("The total is wrong")}, "detecting this kind of fault"),
        ({"fault": Fault("No answer to GET /", FaultKind.HTTP_ERROR)}, "detecting this kind of fault"),
    ],
)
def test_what_a_script_cannot_do_goes_through_the_public_api(monkeypatch, arguments, reason):
    monkeypatch.setenv("PASSWORD", "hunter2222")
    text = source(**arguments)
    assert f"It needs testar-rl for {reason}." in text
    assert "testar_rl.replay(" in text
    assert "hunter2222" not in text


def test_the_protocol_from_init_needs_no_replay_until_it_is_edited(tmp_path):
    _, protocol = write_starter(tmp_path, [f"SUTConnectorValue={URL}"])
    assert "testar_rl.replay(" not in source(protocol=str(protocol))
    protocol.write_text(protocol.read_text().replace("# self.page.get", "self.page.get"))
    assert "testar_rl.replay(" in source(protocol=str(protocol))


def test_a_web_address_never_replaces_a_desktop_apps_command():
    assert "TESTAR_BASE_URL" not in source(SUTConnectorValue="gedit")


def test_a_variable_in_the_url_stays_one(monkeypatch):
    monkeypatch.setenv("TOKEN", "hunter2222")
    assert f'os.path.expandvars("{URL}?key=${{TOKEN}}")' in source(SUTConnectorValue=f"{URL}?key=${{TOKEN}}")


@examples(derandomize=True, deadline=None, max_examples=40)
@given(st.text(min_size=1), st.sampled_from([FaultKind.EXCEPTION, FaultKind.INVARIANT]))
@example('"""\nhacked()\r hacked() \\', FaultKind.EXCEPTION)
@example("'''\x0chacked()\u2028\x00", FaultKind.INVARIANT)
def test_the_apps_text_never_becomes_code(text, kind):
    target = Target("textbox", text, f"row {text}", text, traits=("name", "row", "key"))
    tree = ast.parse(source(Fault(text, kind), [Step(Kind.TYPE, target, text), Step(Kind.GOTO, value=text)]))
    assert "hacked" not in {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    constants = {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    assert (text in constants) == (kind == FaultKind.EXCEPTION) or len(text) > 40
