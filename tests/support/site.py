"""A loopback web server for the folders in tests/pages/. It records what the pages and the server received.

A page reports by calling `got("text")`. Besides files, every site answers:

    /status/503      that status           /slow/800        "done" after that many milliseconds
    /redirect?to=U   a 302 (or &status=)   /hang            nothing, until the site closes
    /drop            no answer at all      /stream          an event stream without end
    /socket          a WebSocket that echoes

`{{name}}` in a file is replaced by `site.values["name"]`, and `site.routes` adds paths.
"""

import base64
import hashlib
import mimetypes
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

PAGES = Path(__file__).parents[1] / "pages"
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"

_HEAD = b"""<!doctype html><meta charset="utf-8"><script>
function got(text) {
  const request = new XMLHttpRequest();
  request.open("POST", "/got", false);
  request.send((window.event?.isTrusted === false ? "synthetic " : "") + text);
}
</script>"""


class Received(NamedTuple):
    method: str
    path: str
    query: dict
    headers: dict
    body: bytes

    @property
    def form(self):
        return dict(parse_qsl(self.body.decode(), keep_blank_values=True))


class Site(ThreadingHTTPServer):
    """With `host="localhost"` it is another host than a site at 127.0.0.1."""

    request_queue_size = 64

    def __init__(self, folder="", host="127.0.0.1"):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = PAGES / folder
        self.host = f"{host}:{self.server_port}"
        self.origin = f"http://{self.host}"
        self.url = f"{self.origin}/"
        self.got = []
        self.requests = []
        self.messages = []
        self.values = {}
        self.routes = {}
        """For each path, a function from a Received to (status, headers, body)."""
        self.closing = threading.Event()
        self.connections = []
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def seen(self):
        return [f"{request.method} {request.path}" for request in self.requests]

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()
        for connection in self.connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def __exit__(self, *_):
        self.close()

    def handle_error(self, request, client_address):
        """Browsers hang up whenever they like."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def setup(self):
        super().setup()
        self.server.connections.append(self.connection)

    def do_GET(self):
        site, url = self.server, urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Received(self.command, url.path, dict(parse_qsl(url.query)), headers, body)
        if url.path == "/got":
            site.got.append(body.decode())
            return self.answer(204)
        site.requests.append(request)
        if url.path in site.routes:
            return self.answer(*site.routes[url.path](request))
        match url.path.strip("/").split("/"):
            case _ if self.command == "OPTIONS":
                self.answer(204)
            case ["status", status, *_]:
                self.answer(int(status), {}, "" if status == "204" else f"<h1>Status {status}</h1>")
            case ["slow", delay, *_]:
                site.closing.wait(int(delay) / 1000)
                self.answer(200, {}, "done")
            case ["redirect"]:
                self.answer(int(request.query.get("status", 302)), {"Location": request.query["to"]})
            case ["hang" | "drop" as how]:
                site.closing.wait(None if how == "hang" else 0)
                self.close_connection = True
            case ["stream"]:
                self.stream()
            case ["socket"]:
                self.echo()
            case _:
                self.send_file(site.folder / (url.path.strip("/") or "index.html"))
        return None

    do_POST = do_PUT = do_DELETE = do_OPTIONS = do_GET

    def send_file(self, path):
        if not path.is_file():
            return self.answer(404, {}, "<h1>Not found</h1>")
        content = path.read_bytes()
        for name, value in self.server.values.items():
            content = content.replace(b"{{%s}}" % name.encode(), value.encode())
        kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
        return self.answer(200, {"Content-Type": kind}, _HEAD + content if kind == "text/html" else content)

    def answer(self, status, headers=(), body=b""):
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        shared = {"Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "*"}
        for name, value in {
            "Content-Type": "text/html",
            **shared,
            **dict(headers),
            "Content-Length": len(body),
        }.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def stream(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        while not self.server.closing.wait(0.05):
            self.wfile.write(b"data: tick\n\n")

    def echo(self):
        """Handles short text frames only."""
        key = self.headers["Sec-WebSocket-Key"] + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
        self.send_response(101)
        self.send_header("Upgrade", "websocket")
        self.send_header("Connection", "Upgrade")
        self.send_header("Sec-WebSocket-Accept", base64.b64encode(hashlib.sha1(key.encode()).digest()).decode())
        self.end_headers()
        self.close_connection = True
        while (head := self.rfile.read(6))[:1] == b"\x81":
            text = bytes(byte ^ head[2 + at % 4] for at, byte in enumerate(self.rfile.read(head[1] & 127)))
            self.server.messages.append(text.decode())
            self.server.closing.wait(0.05)
            self.wfile.write(bytes([0x81, len(text)]) + text)

    def log_message(self, *_):
        pass
