"""The demo application's data and rules: projects with tasks and members. It has one defect, marked below."""

import secrets
from dataclasses import dataclass, field
from itertools import count

USERS = ("olivia", "mateo", "zara")
MAX_NAME = 60


class Invalid(Exception):
    """Its text is shown beside the form."""


@dataclass
class Task:
    title: str
    done: bool = False


@dataclass
class Project:
    id: int
    name: str
    description: str
    owner: str
    members: list[str] = field(default_factory=list)
    readers: set[str] = field(default_factory=set)
    """Who may open it: an index over the owner and the members."""
    tasks: dict[int, Task] = field(default_factory=dict)


class Board:
    def __init__(self, password: str) -> None:
        self._password = password
        self._ids = count(1)
        self.projects: dict[int, Project] = {}
        garden = self.add_project("olivia", "Roof garden", "Beds, bees and a bench")
        self.add_member(garden, "mateo")
        self.add_task(garden, "Order soil")

    def admits(self, username: str, password: str) -> bool:
        return username in USERS and secrets.compare_digest(password.encode(), self._password.encode())

    def projects_of(self, user: str) -> list[Project]:
        return [project for project in self.projects.values() if user in (project.owner, *project.members)]

    def may_open(self, user: str, project: Project) -> bool:
        return user in project.readers

    def may_manage(self, user: str, project: Project) -> bool:
        return user == project.owner

    def check_name(self, name: str) -> str:
        if not name.strip():
            raise Invalid("A name is required.")
        if len(name.strip()) > MAX_NAME:
            raise Invalid(f"That is too long: use at most {MAX_NAME} characters.")
        return name.strip()

    def add_project(self, owner: str, name: str, description: str) -> Project:
        project = Project(next(self._ids), self.check_name(name), description, owner, readers={owner})
        self.projects[project.id] = project
        return project

    def change_project(self, project: Project, name: str, description: str) -> None:
        project.name, project.description = self.check_name(name), description

    def delete_project(self, project: Project) -> None:
        del self.projects[project.id]

    def add_task(self, project: Project, title: str) -> None:
        project.tasks[next(self._ids)] = Task(self.check_name(title))

    def add_member(self, project: Project, user: str) -> None:
        if user not in USERS or user in (project.owner, *project.members):
            raise Invalid("That person cannot be added.")
        project.members.append(user)
        project.readers.add(user)

    def remove_member(self, project: Project, user: str) -> None:
        # The defect: `readers` is not updated. The project leaves the member's list, and its address still opens.
        project.members = [member for member in project.members if member != user]
