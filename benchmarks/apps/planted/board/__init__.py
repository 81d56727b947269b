"""A task board: a single page of plain divs with delegated listeners, no roles, no forms and no URLs."""

from functools import partial

from benchmarks.apps.planted.hosting import host

create = partial(host, "board")
