"""Logs in through an ordinary form, and keeps the explorer from undoing that."""

import re
from collections.abc import Callable, Sequence

from testar_rl.config.schema import Settings
from testar_rl.core.actions import Action
from testar_rl.core.errors import SetupError
from testar_rl.core.widgets import Kind, Widget
from testar_rl.drivers.web.reading import Screen
from testar_rl.drivers.web.scope import path_of


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])({pattern})(?![a-z])", re.IGNORECASE)


_LOG_IN = _words(r"(log|sign)[ _-]?(in|on)|anmelden|einloggen|inloggen|connexion|se connecter|iniciar sesión|entrar")
_LOG_OUT = _words(r"(log|sign)[ _-]?(out|off)|abmelden|ausloggen|uitloggen|afmelden|déconnexion|cerrar sesión")
_USER = _words(r"user(name)?|login|e-?mail|account|identifier")
_NEW_ACCOUNT = _words(r"add|create|new (user|account|member)|register|sign[ _-]?up|invite")
_SETS_PASSWORD = _words(r"(change|reset|set|update|regenerate)( my| your)? password")
_MOST_PAGES = 4


def _is_password(widget: Widget) -> bool:
    return bool(widget.constraints and widget.constraints.type == "password")


def _is_text(widget: Widget) -> bool:
    kinds = ("text", "email", "tel")
    return Kind.TYPE in widget.abilities and bool(widget.constraints and widget.constraints.type in kinds)


def _about(widget: Widget) -> str:
    return f"{widget.name} {widget.key} {path_of(widget.href)}"


def login_form(screen: Screen) -> list[Widget]:
    """The controls of a form that asks for one password and at most two other things. Empty if there is none."""
    forms = [
        [widget for widget in screen.widgets if widget.form == form and widget.abilities]
        for form in dict.fromkeys(widget.form for widget in screen.widgets if _is_password(widget))
    ]
    forms = [form for form in forms if sum(map(_is_password, form)) == 1 and sum(map(_is_text, form)) <= 2]
    return min(forms, key=lambda form: not any(_LOG_IN.search(_about(widget)) for widget in form), default=[])


def is_wall(screen: Screen) -> bool:
    """Whether the screen asks to log in, and not merely for some password."""
    form = login_form(screen)
    return bool(form) and bool(_LOG_IN.search(" ".join([screen.title, path_of(screen.url), *map(_about, form)])))


def shield_session(screen: Screen) -> None:
    """Blocks what would log out, or change the password that the next sequence needs."""
    makes_account = _NEW_ACCOUNT.search(f"{screen.title} {path_of(screen.url)}")
    account_forms = {widget.form for widget in screen.widgets if widget.submits and _NEW_ACCOUNT.search(widget.name)}
    for widget in screen.widgets:
        if not widget.abilities or widget.blocked:
            continue
        if _is_password(widget):
            if not makes_account and (
                not widget.form or widget.form not in account_forms or _shows_name(screen, widget)
            ):
                widget.blocked = "may change the login's password"
        elif Kind.CLICK in widget.abilities and _LOG_OUT.search(f"{widget.name[:40]} {widget.key} {widget.href}"):
            widget.blocked = "logs out"
        elif widget.role == "button" and _SETS_PASSWORD.search(widget.name):
            widget.blocked = "may change the login's password"


def _shows_name(screen: Screen, password: Widget) -> bool:
    """A form that comes filled in edits an account, whatever its buttons say."""
    return any(each.form == password.form and _is_text(each) and each.value for each in screen.widgets)


class FormLogin:
    def __init__(
        self, settings: Settings, read: Callable[[], Screen], perform: Callable[[Action, Screen], None]
    ) -> None:
        self._settings = settings
        self._read = read
        self._perform = perform
        self._fields: list[str] = []
        self._path = ""

    def is_back(self, screen: Screen) -> bool:
        """Whether the screen shows the form that we logged in with."""
        fields = _field_names(login_form(screen)) if self._fields else []
        return bool(fields) and fields == self._fields and (path_of(screen.url) == self._path or is_wall(screen))

    def log_in(self) -> None:
        """Follows a link to the form if need be, and copes with a name and a password that are asked in turn."""
        named = False
        for _ in range(_MOST_PAGES):
            screen = self._read()
            if form := login_form(screen):
                return self._send_password(screen, form)
            usable = [widget for widget in screen.widgets if widget.abilities and not widget.blocked]
            name = next((each for each in usable if _is_text(each) and _USER.search(_about(each))), None)
            links = [each for each in screen.widgets if Kind.CLICK in each.abilities and _LOG_IN.search(_about(each))]
            asks_name = name and _LOG_IN.search(f"{screen.title} {screen.url} {name.form}")
            if name and not named and (asks_name or not links):
                named = True
                self._send(screen, [each for each in screen.widgets if each.form == name.form], name, None)
            elif links:
                self._perform(Action(Kind.CLICK, links[0]), screen)
            else:
                break
        raise SetupError(
            f"Username is set, but no login form was found at {screen.url}. Name its page with LoginUrl, "
            "or log in from a protocol's begin_sequence."
        )

    def _send_password(self, screen: Screen, form: list[Widget]) -> None:
        self._fields, self._path = _field_names(form), path_of(screen.url)
        texts = [each for each in form if _is_text(each) and not each.blocked]
        name = min(texts, key=lambda each: not _USER.search(_about(each)), default=None)
        self._send(screen, form, name, next(filter(_is_password, form)))
        after = self._read()
        if self.is_back(after):
            said = " ".join(widget.name for widget in after.widgets if widget.role == "alert")
            raise SetupError(
                f"The login as {self._settings.username} failed: {path_of(after.url)} still asks for a password."
                + (f' It says "{said}".' if said else "")
                + " Check Username and Password."
            )

    def _send(self, screen: Screen, form: Sequence[Widget], name: Widget | None, password: Widget | None) -> None:
        entries = [(name, self._settings.username), (password, self._settings.password)]
        parts = [Action(Kind.TYPE, field, text) for field, text in entries if field]
        buttons = [widget for widget in form if widget.submits]
        button = min(buttons, key=lambda each: not _LOG_IN.fullmatch(each.name), default=None)
        parts.append(Action(Kind.CLICK, button) if button and not button.blocked.startswith("cover") else _enter(parts))
        self._perform(Action(Kind.FORM, parts=tuple(parts)), screen)


def _enter(parts: list[Action]) -> Action:
    return Action(Kind.KEY, parts[-1].widget, "Enter")


def _field_names(form: list[Widget]) -> list[str]:
    return [widget.key or widget.name for widget in form if Kind.TYPE in widget.abilities]
