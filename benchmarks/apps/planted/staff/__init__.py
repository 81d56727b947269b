"""An old intranet: laid out in tables, with hover menus, and with rules that only the server and the hints know."""

from flask import Flask

from benchmarks.apps import Copy
from benchmarks.apps.planted.hosting import host
from benchmarks.apps.planted.staff import office, people


def create(copy: Copy) -> Flask:
    return host("staff", copy, people.views, office.views, seed=office.seed)
