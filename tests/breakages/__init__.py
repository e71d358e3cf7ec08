"""The root-cause corpus. Each case really breaks real processes, and says what a run must then conclude.

The labels are model-written. A label is the class that is due on a component, or the rule that must withhold one.
A component without a label must get no diagnosis.
"""

from dataclasses import dataclass, field
from typing import get_args

from depots import Sensed, depot_in
from rig import quiet

from surveyor.core.config import load_config
from surveyor.core.findings import Findings
from surveyor.core.readings import FailureClass
from surveyor.tasks.explore.hunting import hunt

CLASSES = get_args(FailureClass)
CASES = {}


@dataclass
class Case:
    name: str
    breaking: object
    labels: dict
    notes: list = field(default_factory=list)
    """Each upstream and downstream between which a note is due."""

    @property
    def is_held_out(self):
        return self.breaking.__module__.endswith("held_out")

    @property
    def due(self):
        return {name: label for name, label in self.labels.items() if label in CLASSES}

    def play(self, folder):
        with depot_in(folder) as depot:
            return self.breaking(World(depot, folder / "project")).root_cause


def case(notes=(), **labels):
    def register(breaking):
        CASES[breaking.__name__] = Case(breaking.__name__, breaking, labels, list(notes))

    return register


class World:
    """The depot, and the usual ways to watch its parts."""

    def __init__(self, depot, root):
        self.depot, self.root = depot, root

    def program(self, command, shell, typed, expected, patience=20, **more):
        steps = [{"expect": "> "}, {"type": typed}, {"press": "Enter"}, {"expect": expected}]
        terminal = {"command": [*map(str, shell)], "steps": steps, "patience": patience}
        return {"command": [*map(str, command)], "terminal": terminal, "command_timeout": patience} | more

    def cli(self, *before, **more):
        tool = [*before, self.depot.tool]
        return self.program([*tool, "status"], [*tool, "shell"], "list", "OPENING HOURS", **more)

    def db(self, **more):
        return self.program([self.depot.tool, "ping"], [self.depot.tool, "console"], "count", "stored", **more)

    def api(self, path="/api/health", *, writes=False, patience=20, **more):
        api = self.depot.api(writes=writes, contract=str(self.depot.home / "openapi.json"), cases=1, patience=patience)
        return api | {"url": self.depot.url + path, "command_timeout": patience} | more

    def wrapped(self, line):
        """A launcher in front of the tool."""
        (script := self.depot.home / "bin/launch").write_text(f'#!/bin/sh\n{line}\nexec "$@"\n')
        script.chmod(0o755)
        return script

    def observe(self, target=None, **components):
        return Sensed.of(self.root, target or {"command": ["git", "--version"]}, components=components).observe()

    def with_a_page_test(self, **target):
        """A project whose one test, which presses the page's button, is proved."""
        project = Sensed.of(self.root, {"url": f"{self.depot.url}/"} | target, {"R-1": "The page can be refreshed."})
        (features := self.root / "e2e/features").mkdir(parents=True)
        (features / "own.feature").write_text(
            'Feature: Page\n  @req:R-1\n  Scenario: Refreshing\n    When I go to "/"\n    And I press "Refresh"\n'
            '    Then I see "Up to date"\n'
        )
        project.explore()
        assert project.prove()["R-1"].state == "proved"
        return project

    def explored(self, **target):
        project = Sensed.of(self.root, {"url": f"{self.depot.url}/"} | target)
        _, found = hunt(load_config(self.root), project.explore(), Findings(), quiet, budget=30)
        project.workspace.save(found)
        assert project.workspace.standing_findings()
        return project


def said_by(cause):
    """In the form of a case's labels."""
    diagnoses = {one.component: one.failure_class for one in cause.diagnoses}
    return diagnoses | {one.component: one.suppressed_by for one in cause.symptoms}


def score(cases, causes):
    """The diagnoses that are wrong, those that are due, and those of them that were not given."""
    given = {
        (one.name, its.component): its.failure_class
        for one, cause in zip(cases, causes, strict=True)
        for its in cause.diagnoses
    }
    due = {(one.name, component): label for one in cases for component, label in one.due.items()}
    wrong = {where: label for where, label in given.items() if due.get(where) != label}
    return wrong, due, {where: label for where, label in due.items() if given.get(where) != label}
