import threading

from testar_rl.core.actions import Action
from testar_rl.core.observation import Observation
from testar_rl.core.widgets import Kind, Widget
from testar_rl.engine.workers.wire import RunEnd, WorkerEnd


def screen(*names):
    widgets = [Widget("button", name, handle=threading.Lock()) for name in names]
    return Observation(lambda: widgets, lambda: b"", "/here", halted=True, commands=[Action(Kind.BACK)])


def test_a_widget_is_the_same_object_each_time_that_it_crosses():
    worker, run = WorkerEnd(), RunEnd(lambda _: None)
    for names in (("a", "b", "c"), ("d", "e")):
        seen, made = screen(*names), Widget("generic", "by the protocol", handle=threading.Lock())
        far = run.read(worker.write(seen))
        assert ([it.name for it in far.widgets], far.location, far.halted) == (list(names), "/here", True)
        [drag] = run.read(worker.write([Action(Kind.DRAG, seen.widgets[1], onto=made)]))
        assert drag.widget is far.widgets[1]
        assert len(far.widgets) == len(names)
        back = worker.read(run.write(drag))
        assert back.widget is seen.widgets[1]
        assert back.onto is made


def test_a_screenshot_is_fetched_once_and_only_when_wanted():
    asked = []
    far = RunEnd(lambda name: asked.append(name) or b"jpeg").read(WorkerEnd().write(screen("a")))
    assert asked == []
    assert (far.screenshot, far.screenshot, asked) == (b"jpeg", b"jpeg", ["screenshot"])
