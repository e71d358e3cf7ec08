"""The demo's application, with more ways to go wrong."""

from itertools import count

from surveyor.interfaces.demo.board import Board
from surveyor.interfaces.demo.web import Site

ACTORS = {"olivia": "owner", "mateo": "member", "zara": "outsider"}


class FaultyBoard(Board):
    def __init__(self, password):
        self.faults = set()
        self.received = []
        self.hang_ups = 0
        super().__init__(password)

    def data(self):
        return self.projects, next(self._ids)

    def restore(self, data):
        self.projects, self._ids = data[0], count(data[1])

    def add_project(self, owner, name, description):
        project = super().add_project(owner, name, description)
        if "new project lost" in self.faults:
            del self.projects[project.id]
        return project

    def check_name(self, name):
        return name if "any name goes" in self.faults else super().check_name(name)

    def may_open(self, user, project):
        return "all may read" in self.faults or super().may_open(user, project)

    def remove_member(self, project, user):
        super().remove_member(project, user)
        if "revocation mended" in self.faults:
            project.readers.discard(user)


class FaultySite(Site):
    def do_GET(self):
        self.board.received.append((self.command, self.path))
        if self.board.hang_ups:
            self.board.hang_ups -= 1
        elif self.command == "POST" and self.path == "/projects/new" and "write unanswered" in self.board.faults:
            self.send_error(504)
        elif "nothing there" in self.board.faults:
            self.send_error(404)
        else:
            super().do_GET()
            if "one session each" in self.board.faults:
                latest = {session.user: cookie for cookie, session in list(self.sessions.items())}
                for cookie in self.sessions.keys() - latest.values():
                    self.sessions.pop(cookie, None)

    do_POST = do_GET

    def page(self, view, status=200, **values):
        status, text = super().page(view, status, **values)
        return status, text.replace(">Save<", ">Store<") if "button renamed" in self.board.faults else text

    def in_project(self, user, project, path):
        # The link and the page stay hidden, so only the request itself shows this one.
        if self.command == "POST" and path == ["delete"] and "delete unguarded" in self.board.faults:
            user = project.owner
        return super().in_project(user, project, path)
