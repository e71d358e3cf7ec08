"""The depot's database: a process that keeps notes, and answers one line of JSON with another."""

import json
import socketserver
import sys

NOTES = {"1": {"id": 1, "title": "Opening hours", "owner": "ann"}}
NEXT = iter(range(2, 10**9))


class Store(socketserver.StreamRequestHandler):
    def handle(self):
        do, key, note = json.loads(self.rfile.readline())
        if do == "add":
            key = str(number := next(NEXT))
            note = note | {"id": number}
        if do in ("add", "put"):
            NOTES[key] = note
        if do == "drop":
            del NOTES[key]
        answer = list(NOTES.values()) if do == "all" else note or NOTES.get(key)
        self.wfile.write(json.dumps(answer).encode() + b"\n")


socketserver.TCPServer.allow_reuse_address = True
socketserver.TCPServer(("127.0.0.1", int(sys.argv[1])), Store).serve_forever()
