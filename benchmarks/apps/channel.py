"""How a page tells its own server what it reached.

A WebSocket needs no timer and makes no request that an explorer could take for a sign of progress. Each message is
answered, so that an explorer that waits for replies does not wait in vain.
"""

import threading
from collections.abc import Callable
from contextlib import suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import ServerConnection, serve

_SCRIPT = """
window.$report = (() => {
  const socket = new WebSocket("ws://127.0.0.1:PORT"), early = [];
  socket.onopen = () => early.forEach((text) => socket.send(text));
  return (text) => (socket.readyState ? socket.send(text) : early.push(text));
})();
"""


def open_channel(receive: Callable[[str], None]) -> str:
    """Listens until the process ends. Returns a script that defines `$report(text)`."""

    def listen(connection: ServerConnection) -> None:
        with suppress(ConnectionClosed):
            for message in connection:
                receive(str(message))
                connection.send("")

    server = serve(listen, "127.0.0.1", 0, compression=None, ping_interval=None, max_size=None)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return _SCRIPT.replace("PORT", str(server.socket.getsockname()[1]))
