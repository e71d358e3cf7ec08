"""Outside a sandbox: connects each of its listening sockets to the one destination that it stands for.

For a container it runs by itself, as `python -m surveyor.sandbox.gateway SOCKET LINES RANGES`, the last two in JSON.
"""

import json
import os
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path

from .addresses import Line, Network, may_connect

MAX_CONNECTIONS = 256
_CONNECT_S = 15


class Gateway:
    def __init__(self, path: Path, lines: list[Line], ranges: list[Network]) -> None:
        self._lines, self._ranges = lines, ranges
        self._room = threading.Semaphore(MAX_CONNECTIONS)
        self._refused: set[str] = set()
        path.unlink(missing_ok=True)
        self._door = socket.create_server(str(path), family=socket.AF_UNIX)
        path.chmod(0o600)

    def serve(self) -> None:
        """For as long as the process lives. A container that is started again hands over new sockets."""
        while True:
            with self._door.accept()[0] as berth:
                _, descriptors, _, _ = socket.recv_fds(berth, 1, len(self._lines))
                for descriptor, line in zip(descriptors, self._lines, strict=False):
                    os.set_inheritable(descriptor, False)
                    _beside(self._listen, socket.socket(fileno=descriptor), line)

    def _listen(self, listener: socket.socket, line: Line) -> None:
        while True:
            with suppress(ConnectionError):
                inner = listener.accept()[0]
                self._room.acquire()
                _beside(self._carry, inner, line)

    def _carry(self, inner: socket.socket, line: Line) -> None:
        try:
            with inner, suppress(OSError), self._connect(line) as outer:
                back = _beside(_pour, outer, inner)
                _pour(inner, outer)
                back.join()
        finally:
            self._room.release()

    def _connect(self, line: Line) -> socket.socket:
        """To the very address that was checked: a second look-up could give another."""
        for *_, (address, *_) in socket.getaddrinfo(line.host, line.port, type=socket.SOCK_STREAM):
            if may_connect(line.host, str(address), self._ranges):
                with suppress(OSError):
                    outer = socket.create_connection((str(address), line.port), _CONNECT_S)
                    outer.settimeout(None)
                    return outer
            elif line.host not in self._refused:
                self._refused.add(line.host)
                print(f"Blocked: {line.host} leads to {address}, which is in no range that is named.", flush=True)
        raise ConnectionRefusedError


def _pour(source: socket.socket, sink: socket.socket) -> None:
    try:
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := source.recv(65_536):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)
    except OSError:
        for end in (source, sink):  # Which also ends the other direction.
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)


def _beside(work: Callable[..., None], *arguments: object) -> threading.Thread:
    (thread := threading.Thread(target=work, args=arguments, daemon=True)).start()
    return thread


if __name__ == "__main__":
    given, named = map(json.loads, sys.argv[2:])
    Gateway(Path(sys.argv[1]), [Line(*one) for one in given], list(map(ip_network, named))).serve()
