"""What one file says, and what several say together. None of it is stored."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal, get_args

from ...core.record import Record

Status = Literal["passed", "failed", "errored", "flaky", "skipped"]
Trend = Literal["stable", "flaky", "regressed", "failing", "fixed"]
Format = Literal["junit", "ctrf", "playwright"]
RED: tuple[Status, ...] = ("failed", "errored")
OUTSIDE_TESTS = "(outside any test)"
"""Names a failure of a suite or of the run itself, which must not leave it green."""


@dataclass(frozen=True, slots=True)
class Failure:
    """In the tool's own words, which may hold secrets."""

    message: str = ""
    trace: str = ""
    kind: str = ""


@dataclass(frozen=True, slots=True)
class Case:
    """One test in one file."""

    name: str
    status: Status
    attempts: int = 1
    seconds: float = 0
    failure: Failure | None = None
    source: str = ""
    """The file that defines it, without folders, which differ between machines."""

    @property
    def red(self) -> bool:
        return self.status in RED


def folded(tries: Sequence[Case]) -> Case:
    """The executions of one test as one case. The last that ran decides, and a skip hides nothing."""
    ran = [one for one in tries if one.status != "skipped"] or tries
    status = ran[-1].status
    if status == "passed" and any(one.status != "passed" for one in ran):
        status = "flaky"
    failure = next((one.failure for one in reversed(ran) if one.failure), None)
    attempts, seconds = sum(one.attempts for one in tries), sum(one.seconds for one in tries)
    return replace(ran[-1], status=status, attempts=attempts, seconds=seconds, failure=failure)


def is_retry(cases: Sequence[Case]) -> bool:
    """Whether cases of one name look like attempts: only what has failed is run again."""
    return len(cases) > 1 and all(case.red for case in cases[:-1]) and cases[-1].status != "skipped"


@dataclass(slots=True)
class Reading:
    """One file."""

    format: Format
    cases: list[Case]
    listed: int
    """Its entries, before reruns are folded."""
    claimed: int = 0
    """How many tests its totals speak of. Tools count tests, entries or attempts."""
    claimed_red: int = 0
    started: datetime | None = None
    commit: str = ""
    warnings: list[str] = field(default_factory=list)


class Appearance(Record):
    file: str
    status: Status


class Result(Record):
    name: str
    status: Status
    attempts: int
    seconds: float
    file: str
    """The one that decided the status."""
    message: str = ""
    cause: str | None = None
    trend: Trend | None = None
    history: list[Appearance] = []
    """Oldest first. Empty for a test that is in one file only."""


class Cause(Record):
    id: str
    message: str
    tests: list[str]


class ResultsFile(Record):
    path: str
    format: Format
    tests: int


class Results(Record):
    tests: list[Result]
    causes: list[Cause]
    files: list[ResultsFile]
    warnings: list[str]

    @property
    def counts(self) -> dict[Status, int]:
        counted = Counter(test.status for test in self.tests)
        return {status: counted[status] for status in get_args(Status)}
