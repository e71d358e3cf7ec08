"""The demo's projects alone, with a bell that is nobody's sample, and a way to interfere with any one request."""

import re
import socket
import threading
import time
from contextlib import suppress
from http.server import ThreadingHTTPServer

from .board import FaultySite

_BELL = "<title>Bell</title><form method=post><button>Ring</button></form>"


class BelfrySite(FaultySite):
    def page(self, view, status=200, **values):
        status, text = super().page(view, status, **values)
        return status, re.sub(r'(?s)(<p class="links">|<h2>Tasks).*</main>', "</main>", text)

    def route(self, path):
        belfry = self.server.belfry
        match self.session and self.command, path:
            case "GET", ["bell"]:
                belfry.ringing = False
                answer = 200, _BELL
            case "POST", ["bell"]:
                belfry.ringing = True
                answer = 303, "/"
            case "GET", ["tower"]:
                answer = 200, f"<title>Tower</title><p>The bell is {'swinging' if belfry.ringing else 'still'}."
            case _:
                answer = super().route(path)
        if self.command == "POST" and path != ["login"]:
            belfry.writes.append((self.path, self.form.get("name", "")))
        self.is_meant = belfry.count(self)
        return answer

    def send_response(self, *arguments):
        """The request has had its effect, and nothing of the answer has left."""
        if self.is_meant:
            self.server.belfry.mishap(self)
        time.sleep(self.server.belfry.delay)
        super().send_response(*arguments)


class Belfry:
    """`mishap(request)` is called at the request that `at` names by its kind and its number."""

    def __init__(self, board):
        self.sessions, self.ringing, self.port = {}, False, 0
        own = {"board": board, "sessions": self.sessions, "lock": threading.Lock()}
        self._site = type("Site", (BelfrySite,), own)
        self.expect(None, None)
        self.start()
        self.url = f"http://127.0.0.1:{self.port}"

    def expect(self, at, mishap):
        self.at, self.mishap, self.delay = at, mishap, 0
        self.counts, self.writes, self.struck = {"read": 0, "write": 0, "bell": 0}, [], ""

    def count(self, request):
        is_read = request.command == "GET" or request.path == "/login"
        kind = "read" if is_read else "bell" if request.path == "/bell" else "write"
        self.counts[kind] += 1
        if is_meant := (kind, self.counts[kind]) == self.at:
            self.struck = f"{request.command} {request.path}"
        return is_meant

    def start(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), self._site)
        self._server.belfry, self._server.handle_error, self.port = self, lambda *_: None, self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.socket.close()

    def restart(self, request, seconds):
        """The data lasts. The sessions, and the connection of this request, do not."""
        self.stop()
        with suppress(OSError):
            request.connection.shutdown(socket.SHUT_RDWR)
        self.sessions.clear()
        time.sleep(seconds)
        self.start()
