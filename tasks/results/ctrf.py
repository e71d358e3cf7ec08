"""The Common Test Report Format. Only the fields that decide a result are held to its schema."""

from collections import defaultdict
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, NonNegativeInt

from .records import Case, Failure, Reading, Status, folded, is_retry
from .values import file_name, full_name, moment, number

_STATUSES: dict[str, Status] = {
    "passed": "passed", "failed": "failed", "skipped": "skipped", "pending": "skipped", "other": "errored",
}  # fmt: skip


class _Attempt(BaseModel):
    status: Annotated[
        Literal["passed", "failed", "skipped", "pending", "other"], BeforeValidator(lambda word: str(word).lower())
    ]
    message: str | None = None
    trace: str | None = None

    @property
    def red(self) -> bool:
        return self.status in ("failed", "other")


class _Test(_Attempt):
    name: str
    suite: list[str] | str | None = None
    file: str | None = Field(None, validation_alias=AliasChoices("filePath", "filepath"))
    browser: str | None = None
    device: str | None = None
    id: Any = Field(None, alias="testId")
    raw_status: Any = Field(None, alias="rawStatus")
    duration: Any = None
    flaky: bool | None = None
    retries: NonNegativeInt | None = Field(None, validation_alias=AliasChoices("retries", "retry"))
    tries: list[_Attempt] | None = Field(None, alias="retryAttempts")


class _Results(BaseModel):
    tests: list[_Test]
    summary: dict[str, Any] | None = None
    environment: dict[str, Any] | None = None


class _Report(BaseModel):
    format: Literal["CTRF"] = Field("CTRF", alias="reportFormat")
    results: _Results


def is_ctrf(document: dict[str, Any]) -> bool:
    results = document.get("results")
    return "reportFormat" in document or (isinstance(results, dict) and bool({"tool", "tests"} & results.keys()))


def read_ctrf(document: dict[str, Any]) -> Reading:
    results = _Report.model_validate(document).results
    executions: defaultdict[object, list[Case]] = defaultdict(list)
    for test in results.tests:
        case = _case(test)
        executions[(str(test.id), case.name) if test.id else object()].append(case)
    cases: list[Case] = []
    for same in executions.values():
        cases += [folded(same)] if is_retry(same) else same
    summary = results.summary or {}
    return Reading(
        "ctrf",
        cases,
        listed=len(results.tests),
        claimed=int(number(summary.get("tests"))),
        claimed_red=int(number(summary.get("failed"))),
        started=moment(summary.get("start")),
        commit=str((results.environment or {}).get("commit") or ""),
    )


def _case(test: _Test) -> Case:
    """Some reporters list the last attempt among the retries, and some don't, so `retries` comes first."""
    tries, status = test.tries or [], _STATUSES[test.status]
    lists_the_last = bool(tries) and tries[-1].status == test.status == "passed"
    attempts = max((test.retries or 0) + 1, len(tries)) if test.retries else len(tries) + (not lists_the_last)
    failed = [one for one in (*tries, test) if one.red]
    never_failed = bool(tries) and not failed and len(tries) >= attempts - 1  # Repeated with its serial group.
    if status == "passed" and (test.flaky or attempts > 1) and not never_failed:
        status = "flaky"
    told = next((one for one in (*reversed(failed), test) if one.message or one.trace), None)
    failure = Failure(told.message or "", told.trace or "") if told and status not in ("passed", "skipped") else None
    if test.status == "other" and not failure:
        failure = Failure(f"The tool gives no verdict: its status is {test.raw_status or 'other'}.")
    suites = [test.suite] if isinstance(test.suite, str) else test.suite or [file_name(test.file)]
    where = " ".join(filter(None, (test.browser, test.device)))
    name = full_name([f"[{where}]" if where else "", *filter(None, suites), test.name])
    return Case(name, status, attempts, number(test.duration) / 1000, failure, file_name(test.file))
