"""Serves a fresh copy of a web app on loopback: `python -m benchmarks.serve trac --port 8000`."""

import logging
import signal
import sys
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import typer
from waitress.server import create_server
from werkzeug.test import Client

from benchmarks.apps import PLANTED, REAL_WEB, Copy
from benchmarks.gains import START, GainLog


def create(name: str, copy: Copy) -> WSGIApplication:
    """The app, warmed up, with a clock that starts at its first request."""
    app: WSGIApplication = import_module(f"benchmarks.apps.{'planted' if name in PLANTED else 'real'}.{name}").create(
        copy
    )
    Client(app).get("/", follow_redirects=True, buffered=True)

    def clocked(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        copy.log.add([START])
        return app(environ, start_response)

    return clocked


def main(
    name: Annotated[str, typer.Argument(help=", ".join(REAL_WEB + PLANTED))],
    port: Annotated[int, typer.Option(help="0 picks a free one.")] = 0,
    folder: Annotated[Path | None, typer.Option(help="A new folder for the data and gains.jsonl.")] = None,
    measured: Annotated[bool, typer.Option("--measured/--plain", help="Instrument the app.")] = True,
    fixed: Annotated[bool, typer.Option("--fixed", help="Mend the planted faults.")] = False,
) -> None:
    """Serve a fresh copy of an app, and print its URL when it is ready."""
    if name not in REAL_WEB + PLANTED:
        raise typer.BadParameter(f"Choose from {', '.join(REAL_WEB + PLANTED)}.")
    if folder and folder.exists():
        raise typer.BadParameter(f"{folder} exists already.")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with TemporaryDirectory(prefix=f"{name}-") as scratch:
        folder = (folder or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        app = create(name, Copy(folder, GainLog(folder), measured, fixed))
        server = create_server(app, host="127.0.0.1", port=port)
        print(f"http://127.0.0.1:{server.effective_port}/", flush=True)  # type: ignore[union-attr]
        server.run()


if __name__ == "__main__":
    typer.run(main)
