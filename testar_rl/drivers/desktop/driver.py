"""The driver of desktop apps."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action, Effects
from testar_rl.core.errors import ActionFailed, AppUnavailable, CannotFollow
from testar_rl.core.faults import Fault
from testar_rl.core.observation import Observation
from testar_rl.core.targets import Target
from testar_rl.core.widgets import Kind
from testar_rl.drivers.base import Driver
from testar_rl.drivers.desktop import verdicts
from testar_rl.drivers.desktop.gestures import Gestures
from testar_rl.drivers.desktop.observing import observe
from testar_rl.drivers.desktop.rig import Rig
from testar_rl.drivers.desktop.sandbox import setting_against
from testar_rl.drivers.desktop.settling import Ended, Ending, Settler, Sight
from testar_rl.drivers.processes import describe_exit

_FRESH = 0.05
"""How long what was read after an action serves as the next observation."""
_LINGER = 0.3


class DesktopDriver(Driver):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._cleanup = ExitStack()
        self._sight: Sight | None = None
        self._observation: Observation | None = None
        self._seen_at = 0.0
        self._ended = True
        self._faults: list[Fault] = []
        self._trigger = ""
        self._we_killed = False

    def open(self) -> None:
        rig = self._rig = Rig(self.settings, self._cleanup)
        self._app = rig.app
        helpers = [server.pid for name, server in rig.desktop.servers.items() if name == "window manager"]
        self._settler = Settler(self.settings, rig.app, rig.stage, rig.screen, rig.reader, helpers)
        self._gestures = Gestures(rig.hands, rig.windows, self._catch_up, self.settings.screen_scale)

    def begin(self) -> None:
        settings = self.settings
        self._sight, self._faults, self._trigger, self._we_killed = None, [], "start", False
        self._rig.stage.forget()
        self._app.start()
        try:
            with self._minding_the_desktop():
                self._settler.first_window()
                self._look(settings.startup_time)
        except TimeoutError:
            raise self._unavailable(f"showed no window within {settings.startup_time:g} s (StartupTime)") from None
        except Ended as ended:
            how = f"ended with {describe_exit(self._app.status() or 0)} as it started"
            raise self._unavailable("did not respond after it started" if ended.how == Ending.FREEZE else how) from None
        self._app.ignore_output_so_far()
        self._ended = False

    def settle(self) -> None:
        if not self._ended:
            try:
                with self._minding_the_desktop():
                    self._look(self.settings.time_to_freeze)
            except Ended as ended:
                self._note(ended.how)

    def observe(self) -> Observation:
        if time.monotonic() > self._seen_at + _FRESH:
            self.settle()
        sight = self._sight
        if self._ended or not self._observation:
            return Observation(list, sight.picture.as_jpeg if sight else bytes, "stopped", ended=True)
        return self._observation

    def execute(self, action: Action) -> Effects:
        if self._ended:
            raise ActionFailed("The app has stopped.")
        try:
            with self._minding_the_desktop():
                if self._app.status():
                    raise Ended(Ending.CRASH)
                self._fill(action) if action.kind == Kind.FORM else self._perform(action)
        except Ended as ended:
            self._note(ended.how)
        except ActionFailed:
            self._seen_at = 0
            raise
        return Effects()

    def faults(self, linger: bool = False) -> list[Fault]:
        if linger and not self._ended:
            time.sleep(_LINGER)
            self.settle()
        found, self._faults = [*self._faults, *self._app.faults()], []
        return [fault for fault in found if not self._is_our_doing(fault)]

    def end(self) -> None:
        self._ended = True
        self._app.stop()

    def close(self) -> None:
        self._ended = True
        self._cleanup.close()

    @contextmanager
    def _minding_the_desktop(self) -> Iterator[None]:
        """Before the app is blamed for ending, makes sure that its screen is still there."""
        rig = self._rig
        failures: tuple[type[Exception], ...] = (AppUnavailable, *rig.windows.lost)
        try:
            rig.desktop.check()
            try:
                yield
            except Exception:  # mss, for one, fails an assertion when the server dies under it
                rig.windows.all()
                rig.desktop.check()
                raise
        except failures as error:
            self._ended = True
            self._app.stop()
            raise error if isinstance(error, AppUnavailable) else AppUnavailable("The X server died.") from None

    def _perform(self, action: Action) -> None:
        assert self._sight and self._observation
        self._trigger = verdicts.trigger_of(action, self._observation.location)
        self._gestures.perform(action, self._sight, self._app.home)
        self._look(self.settings.time_to_freeze)

    def _fill(self, form: Action) -> None:
        """Each part may move, hide or enable the others, so each is looked for anew."""
        assert self._observation
        widgets, location = self._observation.widgets, self._observation.location
        usable = [replace(it, blocked="") if it.submits and it.blocked == "disabled" else it for it in widgets]
        targets = [Target.of(usable[widgets.index(it.widget)], usable) if it.widget else None for it in form.parts]
        done: list[int] = []
        for position, (part, target) in enumerate(zip(form.parts, targets, strict=True)):
            if self._observation.location != location:
                return
            try:
                self._perform(replace(part, widget=target.find(self._observation.widgets) if target else None))
                done.append(position)
            except CannotFollow:
                continue
            except ActionFailed as failure:
                failure.done = tuple(done)
                raise

    def _look(self, timeout: float) -> None:
        if self.settings.processes_to_kill_during_test:
            self._catch_up()
            self._we_killed = self._app.kill_unwanted(self._app.processes())
        sight = self._settler.settle(timeout)
        if not sight.tree and sight.earlier is None:
            self._gestures.withdraw(sight)
            sight = self._settler.settle(timeout)
        self._sight, self._observation = sight, observe(sight, self.settings, self._app.files)
        self._seen_at = time.monotonic()
        if sight.tree and sight.tree.cut_short:
            self.notes[f"The widget tree of {self._observation.location} is too large, and was read in part."] = None

    def _catch_up(self) -> None:
        self._settler.catch_up(self.settings.time_to_freeze)

    def _note(self, ending: Ending) -> None:
        self._ended = True
        if ending == Ending.FREEZE:
            self._faults.append(verdicts.freeze(self.settings.time_to_freeze, self._trigger))
        elif (status := self._app.status()) and not self._we_killed:
            self._faults += verdicts.crash(status, self._app.faults(), self._app.last_output(), self._trigger)

    def _is_our_doing(self, fault: Fault) -> bool:
        setting = setting_against(fault.message, self.settings) if self._app.sandboxed else ""
        if setting:
            self.notes[f"Not counted, as the sandbox caused it (see {setting}): {fault.message}"] = None
        return bool(setting)

    def _unavailable(self, what: str) -> AppUnavailable:
        settings, output = self.settings, self._app.last_output()
        if settings.sut_connector != "COMMAND_LINE":
            where = "its title" if settings.sut_connector == "SUT_WINDOW_TITLE" else "the name of its process"
            return AppUnavailable(f'No open window that responds has "{settings.sut_connector_value}" in {where}.')
        lines = [f"`{settings.sut_connector_value}` {what}.", *([f"It printed:\n{output}"] if output else [])]
        if self._app.sandboxed:
            lines.append("If it needs more than it has in the sandbox, see SandboxReadable, SandboxWritable,")
            lines.append("SandboxNetwork, AppEnvironment and HomeTemplate.")
        self._app.stop()
        return AppUnavailable("\n".join(lines))
