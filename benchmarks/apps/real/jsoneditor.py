"""JSONEditor with all its modes, on a document that has a schema."""

from functools import partial

from benchmarks.apps.real.static_site import static_site

create = partial(static_site, "jsoneditor")
