"""A Prefect server that lives as long as its standard input stays open, so that it cannot outlive a killed parent.

Run as `python server.py SOCKET_FD`.
"""

import gc
import socket
import sys
import threading

import uvicorn


def main() -> None:
    gc.set_threshold(50_000)  # Collecting at the usual rate takes a fifth of the time to import Prefect.
    config = uvicorn.Config(
        "prefect.server.api.server:create_app", factory=True, log_level="error", timeout_graceful_shutdown=2
    )
    server = uvicorn.Server(config)

    def watch() -> None:
        sys.stdin.buffer.read()
        server.should_exit = True

    threading.Thread(target=watch, daemon=True).start()
    server.run(sockets=[socket.socket(fileno=int(sys.argv[1]))])


if __name__ == "__main__":
    main()
