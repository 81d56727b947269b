"""Models and runs' folders, written by the product's own writers from made-up events."""

from contextlib import closing
from io import BytesIO

from PIL import Image

from testar_rl.config.loading import load_settings
from testar_rl.core import events
from testar_rl.core.actions import Action
from testar_rl.core.observation import Observation
from testar_rl.core.widgets import Kind, Widget
from testar_rl.engine.recorder import Recorder
from testar_rl.model.abstraction import Abstraction
from testar_rl.model.store import ModelStore
from testar_rl.reports.summary import SummaryWriter

HOSTILE = '</script><img src=x onerror="window.hacked=1"> ]]> &amp; \'"\\N \\ {{7*7}} <!-- é✓'


def jpeg(size=(320, 200)):
    file = BytesIO()
    Image.new("RGB", size, "teal").save(file, "jpeg")
    return file.getvalue()


def walk(model, pages, *routes):
    """`pages` gives the buttons at each location. A route alternates locations and the buttons that are clicked.
    What follows a `~` in a location only tells screens at one URL apart. Returns the states' ids by location."""
    abstraction, ids = Abstraction(model), {}

    def enter(page, initial=False):
        widgets = [Widget("button", name, (Kind.CLICK,)) for name in pages[page]]
        location = page.partition("~")[0]
        state = abstraction.state(Observation(lambda: widgets, jpeg, location, title=location))
        state.actions = [*(Action(Kind.CLICK, widget) for widget in widgets), Action(Kind.GOTO)]
        abstraction.identify(state, state.actions)
        model.visit(state, initial=initial)
        ids[page] = state.id
        return state

    for route in routes:
        state = enter(route[0], initial=True)
        for name, page in zip(route[1::2], route[2::2], strict=True):
            action = next(it for it in state.actions if (it.widget.name if it.widget else "goto") == name)
            before, state = state, enter(page)
            model.add_transition(before.id, action.id, state.id)
            model.set_q(before.id, action.id, 0.25)
    return ids


def write_model(path, pages, *routes, attachments=(), abstraction="automatic"):
    with closing(ModelStore(path, abstraction)) as store:
        for name, content in dict(attachments).items():
            store.model.attach(name, content)
        return walk(store.model, pages, *routes)


def settings(**given):
    return load_settings(None, [f"{key}={value}" for key, value in given.items()])


def write_run(folder, findings=(), *, steps=(), given=None, finished=True, totals=(0, 0), **ending):
    """Every finding gets its pictures. `ending` holds fields of RunFinished."""
    folder.mkdir(exist_ok=True)
    happened = [events.RunStarted(HOSTILE, folder, 7, 1, "GreedyPolicy", 60), events.SequenceStarted(1, 0)]
    happened += [events.StepTaken(1, step, True, 1.0, at + 1.0, *totals) for at, step in enumerate(steps)]
    for finding in findings:
        happened += [
            events.FaultFound(finding, jpeg()),
            events.FaultShrunk(finding, [jpeg()] * (len(finding.steps) + 1)),
        ]
    if finished:
        happened.append(events.RunFinished(len(steps), *totals, list(findings), **{"notes": [], **ending}))
    listeners = [Recorder(folder, given or settings(SUTConnectorValue="http://127.0.0.1:9/")), SummaryWriter()]
    for event in happened:
        for listener in listeners:
            listener(event)
    return folder
