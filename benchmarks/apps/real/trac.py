"""Trac, with its default wiki and some tickets, for a user who may edit content but not configure the server."""

import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from random import Random
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from benchmarks.apps import Copy
from benchmarks.apps.real.content import PEOPLE, TOPICS, sentence
from benchmarks.cache import call, prepared, python_packages
from benchmarks.gains import log_python_lines

# Not TRAC_ADMIN (plug-ins), PERMISSION_*, VERSIONCONTROL_ADMIN (paths) or REPORT_CREATE (SQL).
RIGHTS = ("TICKET_ADMIN", "MILESTONE_ADMIN", "ROADMAP_ADMIN", "WIKI_ADMIN", "REPORT_DELETE")
OPTIONS = [
    ("project", "name", "Orchard"),
    ("header_logo", "src", "common/trac_banner.png"),
    ("trac", "database", "sqlite:db/trac.db?synchronous=off"),
    ("components", "trac.versioncontrol.*", "disabled"),
    ("notification", "smtp_enabled", "false"),
    ("logging", "log_type", "none"),
]


def create(copy: Copy) -> WSGIApplication:
    template = prepared("trac", lambda folder: call(sys.executable, "-m", __name__, folder))
    site = shutil.copytree(template, copy.folder / "data")
    packages = python_packages()
    sys.path.insert(0, str(packages))
    if copy.measured:
        log_python_lines(packages / "trac", copy.log)
    from trac.web.main import dispatch_request

    def logged_in(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        body: Iterable[bytes] = dispatch_request(
            environ | {"REMOTE_USER": "tester", "trac.env_path": str(site)}, start_response
        )
        return body

    return logged_in


def _seed(folder: Path) -> None:
    """Runs in a process of its own, so that the server's imports are the same each time."""
    sys.path.insert(0, str(python_packages()))
    from trac.env import Environment
    from trac.perm import PermissionSystem
    from trac.ticket.model import Ticket
    from trac.wiki.admin import WikiAdmin

    site = Environment(str(folder), create=True, options=OPTIONS)
    WikiAdmin(site).load_pages(str(python_packages() / "trac/wiki/default-pages"))
    for right in RIGHTS:
        PermissionSystem(site).grant_permission("tester", right)
    random = Random(0)
    for _ in range(40):
        ticket = Ticket(site)
        ticket.populate(
            {
                "summary": f"{random.choice(TOPICS)}: {sentence(random, 5)}",
                "description": f"{sentence(random, 20)}. See #{random.randint(1, 40)} and TracGuide.",
                "reporter": random.choice(PEOPLE),
                "owner": random.choice(PEOPLE),
                "status": random.choice(("new", "new", "assigned", "accepted")),
                "type": random.choice(("defect", "enhancement", "task")),
                "priority": random.choice(("critical", "major", "minor")),
                "milestone": f"milestone{random.randint(1, 4)}",
                "component": f"component{random.randint(1, 2)}",
            }
        )
        ticket.insert()
        if random.random() < 0.25:
            ticket.populate({"status": "closed", "resolution": "fixed"})
        ticket.save_changes(random.choice(PEOPLE), sentence(random))
    site.shutdown()


if __name__ == "__main__":
    _seed(Path(sys.argv[1]))
