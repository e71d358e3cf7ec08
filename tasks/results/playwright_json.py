"""The report of Playwright's `json` reporter. A test counts once for each project that runs it."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import BaseModel, Field

from .records import OUTSIDE_TESTS, Case, Failure, Reading, Status
from .values import joined, moment, number

_Ending = Literal["passed", "failed", "timedOut", "skipped", "interrupted"]
_OUTCOMES: dict[str, Status] = {"expected": "passed", "unexpected": "failed", "flaky": "flaky", "skipped": "skipped"}


class _Error(BaseModel):
    message: str | None = None
    value: str | None = None
    stack: str | None = None

    @property
    def text(self) -> str:
        return self.message or self.value or ""


class _Attempt(BaseModel):
    status: _Ending | None = None
    duration: Any = None
    started: Any = Field(None, alias="startTime")
    error: _Error | None = None
    errors: list[_Error] = []


class _Test(BaseModel):
    project: str | None = Field(None, alias="projectName")
    expected: _Ending = Field("passed", alias="expectedStatus")
    status: Literal["expected", "unexpected", "flaky", "skipped"] | None = None
    results: list[_Attempt]


class _Spec(BaseModel):
    title: str
    tests: list[_Test]


class _Suite(BaseModel):
    title: str = ""
    specs: list[_Spec] = []
    suites: list["_Suite"] = []


class _Config(BaseModel):
    metadata: dict[str, Any] | None = None


class _Report(BaseModel):
    config: _Config = _Config()
    suites: list[_Suite]
    errors: list[_Error] = []
    stats: dict[str, Any] = {}


def is_playwright(document: dict[str, Any]) -> bool:
    suites = document.get("suites")
    has_specs = isinstance(suites, list) and any(isinstance(suite, dict) and "specs" in suite for suite in suites)
    return has_specs or {"config", "suites"} <= document.keys()


def read_playwright(document: dict[str, Any]) -> Reading:
    report = _Report.model_validate(document)
    tests = [found for suite in report.suites for found in _tests(suite, ())]
    attempts = [attempt for _, test in tests for attempt in test.results]
    commit = (report.config.metadata or {}).get("gitCommit")
    reading = Reading(
        "playwright",
        [_case(name, test) for name, test in tests],
        listed=len(tests),
        claimed=int(sum(number(report.stats.get(outcome)) for outcome in _OUTCOMES)),
        claimed_red=int(number(report.stats.get("unexpected"))),
        started=min(filter(None, (moment(attempt.started) for attempt in attempts)), default=None),
        commit=str(commit.get("hash") or "") if isinstance(commit, dict) else "",
    )
    stopped = sum(
        case.status == "skipped" and test.expected != "skipped"
        for case, (_, test) in zip(reading.cases, tests, strict=True)
    )
    if stopped:
        reading.warnings.append(f"{stopped} of the skipped tests should have run, and were interrupted or not reached.")
    for error in report.errors:
        if not error.text.startswith("Testing stopped early"):  # It only follows from failures that are listed.
            failure = Failure(error.text, error.stack or "")
            reading.cases.append(Case(OUTSIDE_TESTS, "errored", failure=failure))
    return reading


def _tests(suite: _Suite, titles: tuple[str, ...]) -> Iterator[tuple[str, _Test]]:
    titles = (*titles, suite.title)
    for spec in suite.specs:
        for test in spec.tests:
            yield joined([f"[{test.project}]" if test.project else "", *titles, spec.title]), test
    for inner in suite.suites:
        yield from _tests(inner, titles)


def _case(name: str, test: _Test) -> Case:
    """A test that is marked to fail passes by failing, as Playwright has it."""
    ran = [attempt for attempt in test.results if attempt.status in ("passed", "failed", "timedOut")]
    wrong = [attempt for attempt in ran if attempt.status != test.expected]
    status: Status
    if wrong:
        status = "failed" if ran[-1].status != test.expected and test.status != "flaky" else "flaky"
    else:
        status = _OUTCOMES[test.status or "expected"] if ran or test.status == "unexpected" else "skipped"
    seconds = sum(number(attempt.duration) for attempt in test.results) / 1000
    return Case(name, status, max(len(test.results), 1), seconds, _failure(wrong[-1]) if wrong else None)


def _failure(attempt: _Attempt) -> Failure:
    """After a timeout, it is the second error that says what was waited for."""
    if attempt.status == "passed":
        return Failure("Passed, though it is marked to fail.")
    errors = attempt.errors or [attempt.error or _Error()]
    return Failure(errors[0].text, "\n".join(error.stack or error.text for error in errors))
