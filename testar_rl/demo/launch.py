"""The settings that make a run start the shop and reset it. They are recorded, so a replay does the same."""

import shlex
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def launching(folder: Path) -> Iterator[list[str]]:
    """Gives overrides. The shop keeps its data in `folder` meanwhile."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    data = folder / f"demo-shop-{port}.json"
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    try:
        yield [
            "ApplicationName=demo-shop",
            f"SUTConnectorValue=http://127.0.0.1:{port}/",
            f"ServerCommand={join([sys.executable, '-m', 'testar_rl.demo', f'--port={port}', f'--data={data}'])}",
            f"Delete={data}",
        ]
    finally:
        with suppress(OSError):
            data.unlink()
