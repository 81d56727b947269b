"""python -m testar_rl.demo [--port N] [--fixed] [--data FILE]"""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

from testar_rl.demo.server import ShopServer


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m testar_rl.demo", description="Serves the demo shop on loopback.")
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")
    parser.add_argument("--fixed", action="store_true", help="without the planted faults")
    parser.add_argument("--data", type=Path, help="keep the data in this file; deleting it resets the shop")
    options = parser.parse_args()
    try:
        server = ShopServer(options.port, options.fixed, options.data)
    except (OSError, OverflowError) as error:
        sys.exit(f"Cannot serve on port {options.port}: {error}")
    with server, suppress(KeyboardInterrupt):
        print(server.url, flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
