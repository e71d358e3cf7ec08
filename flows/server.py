"""A Prefect server that lives as long as its standard input stays open, so that it cannot outlive a killed parent.

Run as `python server.py SOCKET_FD`.
"""

import gc
import os
import socket
import sys
import threading

import uvicorn


def main() -> None:
    gc.disable()  # Collecting takes a fifth of the time to import Prefect, and finds next to nothing.
    from prefect.server.api.server import create_app

    config = uvicorn.Config(create_app(), log_level="error", timeout_graceful_shutdown=2)
    gc.freeze()
    gc.enable()
    server = uvicorn.Server(config)

    def watch() -> None:
        sys.stdin.buffer.read()
        server.should_exit = True

    threading.Thread(target=watch, daemon=True).start()
    server.run(sockets=[socket.socket(fileno=int(sys.argv[1]))])
    os._exit(0)  # All is recorded by now, and taking Prefect apart would cost most of a second.


if __name__ == "__main__":
    main()
