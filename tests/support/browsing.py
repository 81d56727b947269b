"""Drives a site by the names of its widgets, and replays what was done."""

from testar_rl.core.actions import Action
from testar_rl.core.steps import Step
from testar_rl.core.widgets import Kind


class Visit:
    def __init__(self, driver, site):
        self.driver = driver
        self.site = site
        self.restart()

    def restart(self):
        self.driver.end()
        self.site.got.clear()
        self.steps = []
        self.driver.begin()
        self.screen = self.driver.observe()
        self.faults = self.driver.faults()

    def find(self, name):
        found = [widget for widget in self.screen.widgets if widget.name == name]
        assert found, f"no {name!r} among {[str(widget) for widget in self.screen.widgets]}"
        return max(found, key=lambda widget: bool(widget.abilities))

    def names(self, role=None):
        return [widget.name for widget in self.screen.widgets if role in (None, widget.role)]

    def offered(self):
        """The abilities of each widget that can be operated."""
        usable = (widget for widget in self.screen.widgets if widget.abilities and not widget.blocked)
        return {widget.name: "+".join(widget.abilities) for widget in usable}

    def commands(self):
        return [f"{command.kind} {command.value or ''}".strip() for command in self.screen.commands]

    def action(self, kind, name=None, value=None, **more):
        widget = self.find(name) if name else None
        assert widget is None or kind in widget.abilities, f"{widget} takes {widget.abilities}"
        return Action(Kind(kind), widget, value, **more)

    def do(self, kind, name=None, value=None, **more):
        action = self.action(kind, name, value, **more)
        assert not (action.widget and action.widget.blocked), f"{action.widget} is {action.widget.blocked}"
        self.steps.append(Step.of(action, self.screen))
        return self._execute(action)

    def click(self, *names):
        for name in names:
            self.do("click", name)

    def linger(self):
        self.faults += self.driver.faults(linger=True)

    def messages(self):
        return [fault.message for fault in self.faults]

    def check(self, *got, faults=()):
        """The page got just this, and gets it again, with the same faults, when the steps are replayed."""
        assert (self.site.got, self.messages()) == (list(got), list(faults)), (self.site.got, self.messages())
        steps, ids, location = self.steps, [fault.id for fault in self.faults], self.screen.location
        self.restart()
        for step in steps:
            self._execute(step.resolve(self.screen))
        assert (self.site.got, [fault.id for fault in self.faults]) == (list(got), ids), (self.site.got, self.faults)
        assert self.screen.location == location

    def _execute(self, action):
        effects = self.driver.execute(action)
        self.screen = self.driver.observe()
        self.faults += self.driver.faults()
        return effects
