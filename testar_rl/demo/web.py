"""The few words that the views need: a visit, a response and routes."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader

from testar_rl.demo import catalog
from testar_rl.demo.store import Data

_templates = Environment(loader=PackageLoader("testar_rl.demo"), autoescape=True)
_templates.filters["money"] = lambda cents: f"€{cents / 100:.2f}"
_templates.globals["catalog"] = catalog


class Response(NamedTuple):
    body: str
    status: int = 200
    type: str = "text/html"
    location: str = ""


@dataclass
class Visit:
    fields: dict[str, str]
    """The query's or the form's."""
    shop: Data
    """What all visitors share."""
    visitor: Data
    """This browser's cart and orders."""
    fixed: bool

    def page(self, template: str, status: int = 200, **values: Any) -> Response:
        message = self.visitor.pop("message", "")
        return Response(_templates.get_template(template).render(visit=self, message=message, **values), status)

    def redirect(self, location: str, message: str = "") -> Response:
        self.visitor["message"] = message
        return Response("", 303, location=location)

    def text(self, field: str) -> str:
        return self.fields.get(field, "").strip()


View = Callable[..., Response]
_routes: list[tuple[str, re.Pattern[str], View]] = []


class NotFound(Exception):
    pass


def route(method: str, path: str) -> Callable[[View], View]:
    """Each `<id>` in the path is passed to the view as a number."""

    def register(view: View) -> View:
        _routes.append((method, re.compile(path.replace("<id>", "([0-9]{1,9})")), view))
        return view

    return register


def dispatch(method: str, path: str, visit: Visit) -> Response:
    try:
        for accepted, pattern, view in _routes:
            if accepted == method and (match := pattern.fullmatch(path)):
                return view(visit, *map(int, match.groups()))
        raise NotFound
    except NotFound:
        return visit.page("trouble.html", 404, heading="We could not find that page")
