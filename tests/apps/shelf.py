"""A single-page application on a JSON API: dialogs, a bearer token, a delayed search, and accounts."""

import json
import secrets
from itertools import count
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

ACTORS = {"lena": "librarian", "ravi": "reader"}


class Shelf:
    def __init__(self, password):
        self.faults = set()
        self.ids = count(10)
        self.tokens = {}
        self.tables = {
            "books": {1: {"id": 1, "title": "Middlemarch", "mark": "7"}},
            "accounts": {
                n: {"id": n, "username": name, "password": password, "active": True} for n, name in enumerate(ACTORS, 2)
            },
        }

    def __call__(self, request):
        url = urlsplit(request.path)
        if not url.path.startswith("/api/"):
            return (200, Path(__file__).with_name("shelf.html").read_text()) if url.path == "/" else (404, "")
        user = self.tokens.get(request.headers.get("Authorization", "").removeprefix("Bearer "))
        kind, _, number = url.path.removeprefix("/api/").partition("/")
        query = parse_qs(url.query).get("q", [""])[0]
        status, data = self.api(request.command, user, kind, int(number or 0), json.loads(request.body or "{}"), query)
        return status, json.dumps(data), {"Content-Type": "application/json"}

    def api(self, method, user, kind, number, body, query):
        if kind == "session":
            return self.sign_in(body)
        if not user:
            return 401, {}
        table, writable = self.tables[kind], user == "lena"
        if not writable and (kind == "accounts" or (method != "GET" and "api unguarded" not in self.faults)):
            return 403, {"error": "Not allowed"}
        if method == "GET":
            rows = [{**row, "password": ""} for row in table.values() if query in row.get("title", row.get("username"))]
            return 200, {"rows": rows, "writable": writable}
        if method == "DELETE":
            table.pop(number, None)
            return 200, {}
        if kind == "books" and (error := self.objection(number, body)):
            return 422, {"error": error}
        number = number or next(self.ids)
        table[number] = table.get(number, {"id": number}) | body
        return 200, {}

    def objection(self, number, book):
        if not book["title"].strip():
            return "A title is required"
        if not book["mark"].isdigit():
            return "The shelf mark must be a number"
        taken = any(
            other["title"] == book["title"] and other["id"] != number for other in self.tables["books"].values()
        )
        return "That title is already there" if taken else None

    def sign_in(self, given):
        for account in self.tables["accounts"].values():
            usable = account["active"] or "inactive may sign in" in self.faults
            if usable and all(account[key] == given[key] for key in ("username", "password")):
                self.tokens[token := secrets.token_hex(12)] = account["username"]
                return 200, {"token": token}
        return 401, {}
