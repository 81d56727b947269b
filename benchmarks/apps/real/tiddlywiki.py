"""TiddlyWiki as one file, with some notes."""

from functools import partial

from benchmarks.apps.real.static_site import static_site

create = partial(static_site, "tiddlywiki")
