"""The demo's pages, with invitations that must be accepted, a JSON API and a SQLite file behind them."""

import json
import sqlite3
from contextlib import closing

from surveyor.interfaces.demo.board import Board
from surveyor.interfaces.demo.web import Site


class Club(Board):
    def __init__(self, password, database):
        self.faults = set()
        self.invited = set()
        self.database = database
        super().__init__(password)

    def add_member(self, project, user):
        self.invited.add((project.id, user))

    def accept(self, project, user):
        self.invited.remove((project.id, user))
        super().add_member(project, user)

    def may_open(self, user, project):
        leaks = "an invitation opens it to all" in self.faults and any(id_ == project.id for id_, _ in self.invited)
        return leaks or "all may read" in self.faults or user in (project.owner, *project.members)

    def may_manage(self, user, project):
        return super().may_manage(user, project) or ("members may manage" in self.faults and user in project.members)

    def store(self):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            connection.execute("PRAGMA synchronous = OFF")
            connection.execute("CREATE TABLE IF NOT EXISTS person (project INTEGER, name TEXT, role TEXT)")
            connection.execute("DELETE FROM person")
            for project in self.projects.values():
                people = [(project.owner, "owner"), *((member, "member") for member in project.members)]
                connection.executemany("INSERT INTO person VALUES (?, ?, ?)", [(project.id, *one) for one in people])


class ClubSite(Site):
    def route(self, path):
        answer = self.own_route(path) or super().route(path)
        if self.command == "POST":
            self.board.store()
        return answer

    def own_route(self, path):
        club, session = self.board, self.session
        match self.command, path:
            case "GET", ["invitations"] if session:
                rows = [
                    f"<li>{club.projects[id_].name} <form method=post action=/invitations/{id_}>"
                    "<button>Accept</button></form>"
                    for id_, user in sorted(club.invited)
                    if user == session.user
                ]
                return 200, f"<ul>{''.join(rows)}</ul>"
            case "POST", ["invitations", number] if session:
                club.accept(club.projects[int(number)], session.user)
                return 303, "/"
            case "GET", ["api", "projects", number] if session:
                project = club.projects[int(number)]
                return (
                    (200, json.dumps({"name": project.name})) if club.may_open(session.user, project) else (403, "{}")
                )
        return None
