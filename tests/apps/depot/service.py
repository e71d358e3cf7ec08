"""The depot's API and its one page. Tests break it by editing a copy, and by what they do to its process."""

import json
import socket
import sys
import time
import traceback
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

HERE = Path(__file__).parent
PORT, STORE = map(int, sys.argv[1:3])
DEBUG = False
PAGE = """<!doctype html><title>Depot</title><h1>Depot</h1><button id="ask">Refresh</button><p id="told"></p>
<script>
ask.onclick = async () => { await (await fetch("/api/health")).json(); told.textContent = "Up to date"; }
</script>"""


def store(do, key="", note=None):
    with socket.create_connection(("127.0.0.1", STORE)) as line:
        line.sendall(json.dumps([do, key, note]).encode() + b"\n")
        return json.loads(line.makefile().readline())


def answer(method, path, user, sent):
    if path == "/api/health":
        return 200, {"status": "ok", "notes": len(store("all"))}
    if user is None:
        return 401, {"error": "who are you?"}
    if path == "/api/me":
        return 200, {"name": user}
    if path == "/api/audit":
        return (200, {"entries": 3}) if user == "ann" else (403, {"error": "for the administrator"})
    is_valid = isinstance(sent, dict) and isinstance(sent.get("title"), str) and sent["title"]
    if method in ("POST", "PATCH") and not is_valid:
        return 400, {"error": "a note needs a title"}
    if path == "/api/notes" and method == "POST":
        return 201, store("add", note={"title": sent["title"], "owner": user})
    if path == "/api/notes":
        return 200, [note for note in store("all") if note["owner"] == user]
    if not (path.startswith("/api/notes/") and (note := store("get", key := path.removeprefix("/api/notes/")))):
        return 404, {"error": "no such note"}
    if note["owner"] != user:
        return 403, {"error": "not yours"}
    if method == "DELETE":
        store("drop", key)
        return 204, None
    return 200, store("put", key, note | {"title": sent["title"]}) if method == "PATCH" else note


class Service(BaseHTTPRequestHandler):
    def serve(self):
        path, body = self.path.partition("?")[0], self.rfile.read(int(self.headers.get("content-length", 0)))
        try:
            with (HERE / "requests.log").open("a") as log:
                log.write(f"{self.command} {path}\n")
            if path == "/":
                store("all")
                return self.reply(200, "text/html", PAGE)
            if path == "/openapi.json":
                return self.reply(200, "application/json", (HERE / "openapi.json").read_text())
            token = json.loads((HERE / "tokens.json").read_text()).get(self.headers.get("authorization", "")[7:])
            user = token["user"] if token and token["expires"] > time.time() else None
            try:
                sent = json.loads(body)
            except ValueError:
                sent = None
            status, document = answer(self.command, path, user, sent)
            self.reply(status, "application/json", "" if document is None else json.dumps(document))
        except Exception as error:
            self.reply(500, "text/plain", "".join(traceback.format_exception_only(error)) if DEBUG else "Sorry.")

    do_GET = do_POST = do_PATCH = do_DELETE = serve

    def reply(self, status, kind, text):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


ThreadingHTTPServer(("127.0.0.1", PORT), Service).serve_forever()
