"""Serves two buttons on the given port. One makes it print a traceback and answer 500, the other only print one."""

import os
import sys
import traceback
from http.server import BaseHTTPRequestHandler, HTTPServer
from socketserver import ThreadingMixIn

PAGE = b"""<button onclick="fetch('/fail')">Fail</button><button onclick="fetch('/log')">Log</button>
<a href="/exit">Exit</a><a href="/">Home</a>"""


class Server(ThreadingMixIn, HTTPServer):
    pass


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/exit":
            os._exit(3)
        try:
            page = {"/": PAGE}[self.path]
        except KeyError:
            traceback.print_exc()
            page = b""
        self.send_response(500 if self.path == "/fail" else 200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(page)


Server(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
