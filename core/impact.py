"""What each test was seen to reach, and what a change to the project bears on."""

from collections.abc import Iterable
from itertools import groupby
from typing import Annotated, Literal

from pydantic import Field

from .record import Record, Stored

Spans = Annotated[str, Field(pattern=r"^(\d{1,6}(-\d{1,6})?(,|$))*$")]
"""Line numbers, as in “1-4,9”."""


def spans_of(lines: Iterable[int]) -> str:
    runs = ([line for _, line in run] for _, run in groupby(enumerate(sorted(lines)), lambda one: one[1] - one[0]))
    return ",".join(str(run[0]) + f"-{run[-1]}" * (len(run) > 1) for run in runs)


def lines_in(spans: str) -> set[int]:
    bounds = (list(map(int, span.split("-"))) for span in spans.split(",") if span)
    return {line for span in bounds for line in range(span[0], span[-1] + 1)}


class Reach(Record):
    """Of one test. Paths are from the top of the checkout."""

    content: str
    """The hash of the test's files. Another test's reach says nothing."""
    ran: dict[str, Spans] = {}
    """The lines that the application ran for it, beyond those that it ran for every test."""
    shown: dict[str, Spans] = {}
    """The lines of templates whose text was in its pages."""
    saw_all: bool = True
    """Whether every page's text could be looked at."""
    requests: list[str] = []
    """Such as `POST /notes/*/delete`."""


class Coverage(Stored):
    file = "coverage.json"
    made_by = "continuous record"

    commit: str
    checkout: str
    """A hash of the application's files in that commit, by which a squashed copy of it is known."""
    measured: dict[str, Spans] = {}
    """The lines that the coverage tool watched."""
    always: dict[str, Spans] = {}
    tests: dict[str, Reach] = {}
    """By the id of the requirement or use case."""


class Change(Record):
    path: str
    """From the top of the checkout."""
    state: Literal["added", "changed", "deleted"]


Ground = Literal["coverage", "template", "route", "asset", "provenance", "requirement", "test", "unrecorded", "unknown"]


class Reason(Record):
    ground: Ground
    path: str = ""
    line: int = 0
    """In the file as it is now, or 0."""
    says: str


class Impacted(Record):
    id: str
    text: str
    feature: str = ""
    tests: list[str] = []
    reasons: list[Reason]


class Uncovered(Record):
    kind: Literal["no_test", "untestable", "unreached", "unknown", "removed"]
    """An `untestable` requirement gets no test until a person has done something."""
    message: str
    proposal: str
    requirement: str = ""
    path: str = ""
    line: int = 0


class Impact(Record):
    base: str
    """The commit that the change is measured from."""
    changes: list[Change]
    everything: bool = False
    touches_application: bool = False
    """Whether more has changed than requirements and tests."""
    requirements: list[Impacted] = []
    suite: int = 0
    """How many requirements, use cases and sensor checks there are."""
    gaps: list[Uncovered] = []

    @property
    def ids(self) -> list[str]:
        return [one.id for one in self.requirements]

    @property
    def features(self) -> list[str]:
        return list(dict.fromkeys(one.feature for one in self.requirements if one.feature))

    @property
    def untested(self) -> list[str]:
        return [one.id for one in self.requirements if not one.tests]


StepName = Literal["ideas", "propose", "run", "pull-request"]


class Step(Record):
    name: StepName
    state: Literal["done", "skipped", "held"]
    says: str


class Loop(Record):
    """One turn of the continuous loop."""

    mode: int
    lowered: list[str] = []
    """Why that is not the mode that the base grants."""
    impact: Impact
    steps: list[Step] = []
    outcome: Literal["passed", "failed", "unchecked", "advised", "unaffected"] = "advised"
    """Only `passed` rests on evidence. `unchecked` is a change whose tests should have run, and did not."""
    doubt: str = ""
    """Why a run that went well is still no pass."""
    run: str = ""
    unmet: list[str] = []
    excused: list[str] = []
    """Not verified, as in the base: waived there, or without a test there."""
    pull_request: str = ""

    @property
    def blocks(self) -> bool:
        return self.outcome in ("failed", "unchecked")
