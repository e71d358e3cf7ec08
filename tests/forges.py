"""A server that answers as GitHub's documents say, as far as a test scripts it."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class _Scripted(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length") or 0))
        self.server.asked.append((self.command, self.path, json.loads(body) if body else None))
        status, content, *headers = self.server.answer(self.command, self.path)
        data = b"" if content is None else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **(headers[0] if headers else {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    do_POST = do_PATCH = do_GET

    def log_message(self, *_):
        pass


@contextmanager
def scripted(answer):
    """`answer` takes a method and a path, and gives a status, a body and perhaps headers."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Scripted) as server:
        server.answer, server.asked, server.url = answer, [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


def job_for(folder, base, *, head=None, number=1, fork=False, **more):
    """The variables of a job for a pull request whose branch and title are hostile."""
    home, hostile = {"full_name": "qa/shop"}, '"; touch pwned; $(touch pwned) `touch pwned`\n::error::${{ 1 }}'
    head = {"sha": head or base, "ref": hostile, "repo": {"full_name": "stranger/shop"} if fork else home}
    event = {"pull_request": {"number": number, "title": hostile, "head": head, "base": {"sha": base, "repo": home}}}
    (file := folder / "event.json").write_text(json.dumps(event))
    return {"GITHUB_EVENT_NAME": "pull_request", "GITHUB_EVENT_PATH": str(file), "GITHUB_REPOSITORY": "qa/shop"} | more
