"""The demo application's pages, served on loopback."""

import re
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from jinja2 import Environment, FileSystemLoader

from .board import USERS, Board, Invalid, Project

_PAGE = Environment(loader=FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True)
Answer = tuple[int, str]
"""A status with a page, or 303 with an address."""


@dataclass
class Session:
    user: str
    csrf: str


class Site(BaseHTTPRequestHandler):
    board: Board
    sessions: dict[str, Session]
    lock: threading.Lock

    def do_GET(self) -> None:
        length = int(self.headers.get("Content-Length") or 0)
        self.form = dict(parse_qsl(self.rfile.read(length).decode(errors="replace"), keep_blank_values=True))
        cookie = re.search(r"\bboard=([\w-]+)", self.headers.get("Cookie", ""))
        self.cookie, self.new_cookie = cookie[1] if cookie else "", ""
        with self.lock:
            self.session = self.sessions.get(self.cookie)
            status, text = self.route(urlsplit(self.path).path.strip("/").split("/"))
        body = b"" if status == 303 else text.encode()
        self.send_response(status)
        headers = {"Location": text} if status == 303 else {"Content-Type": "text/html; charset=utf-8"}
        if self.new_cookie:
            headers["Set-Cookie"] = f"board={self.new_cookie}; Path=/; HttpOnly; SameSite=Lax"
        for name, value in (headers | {"Content-Length": str(len(body))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, format: str, *args: Any) -> None:  # noqa: A002
        pass

    def page(self, view: str, status: int = 200, **values: object) -> Answer:
        template = _PAGE.get_template("board.html.jinja")
        return status, template.render(view=view, session=self.session, form=self.form, users=USERS, **values)

    def route(self, path: list[str]) -> Answer:
        if path == ["login"]:
            return self.login()
        if not (session := self.session):
            return 303, "/login"
        if self.command == "POST" and self.form.get("csrf_token") != session.csrf:
            return self.page("forbidden", 403)
        match self.command, path:
            case "GET", [""]:
                return self.page("projects", projects=self.board.projects_of(session.user))
            case "POST", ["logout"]:
                del self.sessions[self.cookie]
                return 303, "/login"
            case "GET", ["projects", "new"]:
                return self.page("new")
            case "POST", ["projects", "new"]:
                try:
                    self.board.add_project(session.user, self.form.get("name", ""), self.form.get("description", ""))
                except Invalid as error:
                    return self.page("new", 422, error=error)
                return 303, "/"
            case _, ["projects", number, *rest] if number.isdecimal() and int(number) in self.board.projects:
                return self.in_project(session.user, self.board.projects[int(number)], rest)
        return self.page("missing", 404)

    def login(self) -> Answer:
        if self.command == "GET":
            return self.page("login")
        if not self.board.admits(user := self.form.get("username", ""), self.form.get("password", "")):
            return self.page("login", error="The username or password is incorrect.")
        self.new_cookie = secrets.token_urlsafe()
        self.sessions[self.new_cookie] = Session(user, secrets.token_urlsafe())
        return 303, "/"

    def in_project(self, user: str, project: Project, path: list[str]) -> Answer:
        view, manages = path[0] if path else "tasks", self.board.may_manage(user, project)
        if not self.board.may_open(user, project) or (view != "tasks" and not manages):
            return self.page("forbidden", 403)
        if view not in ("tasks", "settings", "members", "delete"):
            return self.page("missing", 404)
        if self.command == "GET":
            return self.page(view, project=project, manages=manages)
        try:
            self.change(project, path)
        except Invalid as error:
            return self.page(view, 422, project=project, manages=manages, error=error)
        return 303, {"delete": "/", "members": f"/projects/{project.id}/members"}.get(view, f"/projects/{project.id}")

    def change(self, project: Project, path: list[str]) -> None:
        board, form = self.board, self.form
        match path:
            case ["tasks"]:
                board.add_task(project, form.get("title", ""))
            case ["tasks", number, "toggle"] if number.isdecimal() and (task := project.tasks.get(int(number))):
                task.done = not task.done
            case ["settings"]:
                board.change_project(project, form.get("name", ""), form.get("description", ""))
            case ["members"]:
                board.add_member(project, form.get("user", ""))
            case ["members", member, "remove"]:
                board.remove_member(project, member)
            case ["delete"]:
                board.delete_project(project)
            case _:
                raise Invalid("That cannot be done.")


@contextmanager
def serving(board: Board, site: type[Site] = Site, port: int = 0) -> Iterator[str]:
    """Yields the application's origin."""
    handler = type("BoardSite", (site,), {"board": board, "sessions": {}, "lock": threading.Lock()})
    with ThreadingHTTPServer(("127.0.0.1", port), handler) as server:
        server.handle_error = lambda request, client_address: None  # A browser may hang up at any time.
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
