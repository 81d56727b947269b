"""Serves the shop over HTTP, on loopback."""

import re
import secrets
import sys
import traceback
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from testar_rl.demo import browsing, buying  # noqa: F401  (they register the routes)
from testar_rl.demo.store import Store
from testar_rl.demo.web import Response, Visit, dispatch

_TYPES = {".css": "text/css", ".js": "text/javascript"}
_STATIC = {f"/static/{file.name}": file for file in Path(__file__).with_name("static").iterdir()}


class ShopServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, port: int = 0, fixed: bool = False, data: Path | None = None) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.fixed = fixed
        self.store = Store(data)
        self.url = f"http://127.0.0.1:{self.server_port}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: ShopServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        if file := _STATIC.get(path):
            self._send(Response(file.read_text(encoding="utf-8"), type=_TYPES[file.suffix]), "max-age=60")
        else:
            self._answer(path, query)

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self._answer(self.path.partition("?")[0], body.decode(errors="replace"))

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def _answer(self, path: str, fields: str) -> None:
        cookie = re.search(r"\bvisitor=(\w+)", self.headers.get("Cookie", ""))
        name = cookie[1] if cookie else secrets.token_hex(8)
        try:
            with self.server.store.transaction() as shop:
                visitor = shop.setdefault("visitors", {}).setdefault(name, {"cart": {}, "orders": []})
                visit = Visit(dict(parse_qsl(fields)), shop, visitor, self.server.fixed)
                response = dispatch(self.command, path, visit)
        except Exception:
            traceback.print_exc()
            stranger = Visit({}, {}, {"cart": {}}, self.server.fixed)
            response = stranger.page("trouble.html", 500, heading="Something went wrong on our side")
        self._send(response, "no-store", f"visitor={name}; Path=/; HttpOnly; SameSite=Lax")

    def _send(self, response: Response, caching: str, cookie: str = "") -> None:
        body = response.body.encode()
        headers = {
            "Content-Type": f"{response.type}; charset=utf-8",
            "Content-Length": str(len(body)),
            "Cache-Control": caching,
            "Location": response.location,
            "Set-Cookie": cookie,
        }
        self.send_response(response.status)
        for header, value in headers.items():
            if value:
                self.send_header(header, value)
        self.end_headers()
        self.wfile.write(body)
