"""Serves a web app whose every answer, static files aside, takes longer: `python -m benchmarks.slow_app`."""

import mimetypes
import time
from collections.abc import Iterable
from pathlib import Path
from wsgiref.types import StartResponse, WSGIEnvironment

import typer
from waitress.server import create_server

from benchmarks.apps import Copy
from benchmarks.gains import GainLog
from benchmarks.serve import create


def main(name: str, folder: Path, delay: float) -> None:
    """Serve a fresh copy with its data in FOLDER, and print its URL when it is ready."""
    app = create(name, Copy(folder, GainLog(folder)))

    def slow(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if mimetypes.guess_type(environ["PATH_INFO"])[0] in (None, "text/html"):
            time.sleep(delay)
        return app(environ, start_response)

    server = create_server(slow, host="127.0.0.1", port=0, threads=16)
    print(f"http://127.0.0.1:{server.effective_port}/", flush=True)  # type: ignore[union-attr]
    server.run()


if __name__ == "__main__":
    typer.run(main)
