"""Builds and serves an app that runs wholly in the browser."""

from pathlib import Path

from flask import Flask, Response, send_from_directory

from benchmarks.apps import Copy
from benchmarks.apps.channel import open_channel
from benchmarks.cache import call, node_modules, prepared

SCRIPTS = Path(__file__).parent / "js"


def static_site(name: str, copy: Copy) -> Flask:
    variant = "measured" if copy.measured else "plain"
    script = SCRIPTS / f"build-{name}.js"
    site = prepared(f"{name}-{variant}", lambda folder: call("node", script, node_modules(), folder, variant))
    page = (site / "index.html").read_text()
    if copy.measured:
        channel = open_channel(lambda statements: copy.log.add(statements.split(",")))
        page = page.replace("<head>", f"<head><script>{channel}{(SCRIPTS / 'probes.js').read_text()}</script>", 1)
    (copy.folder / "index.html").write_text(page)
    app = Flask(name, static_folder=site, static_url_path="")

    @app.get("/")
    def index() -> Response:
        return send_from_directory(copy.folder, "index.html")

    return app
