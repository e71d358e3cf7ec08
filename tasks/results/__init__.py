"""Reads the results that other tools made. It needs no project, and stores nothing."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...core.record import digest
from .causes import why
from .history import trend
from .reading import read_all
from .records import Appearance, Case, Cause, Reading, Result, Results, ResultsFile

__all__ = ["Results", "read_results"]


class _Run(NamedTuple):
    file: str
    commit: str
    case: Case


def read_results(paths: Sequence[Path]) -> Results:
    """Different tests in different files add up. The same test in several is its history."""
    readings, passed_over = read_all(paths)
    tests: list[Result] = []
    causes: dict[str, Cause] = {}
    explained = cache(why)
    for runs in _by_test(readings):
        tests.append(result := _result(runs))
        if result.status not in ("passed", "skipped"):
            result.message, key = explained(next((run.case.failure for run in runs[::-1] if run.case.failure), None))
            result.cause = digest(key)[:8]
            causes.setdefault(key, Cause(id=result.cause, message=result.message, tests=[])).tests.append(result.name)
    return Results(
        tests=tests,
        causes=sorted(causes.values(), key=lambda cause: -len(cause.tests)),
        files=[ResultsFile(path=str(path), format=one.format, tests=len(one.cases)) for path, one in readings.items()],
        warnings=[f"{path}: {warning}" for path, one in readings.items() for warning in one.warnings] + passed_over,
    )


def _by_test(readings: dict[Path, Reading]) -> list[list[_Run]]:
    """Tests that share a name in one file are matched with those of another in their order."""
    runs: defaultdict[tuple[str, str, int], list[_Run]] = defaultdict(list)
    for path, reading in readings.items():
        seen: Counter[tuple[str, str]] = Counter()
        for case in reading.cases:
            seen[test := (case.source, case.name)] += 1
            runs[*test, seen[test]].append(_Run(str(path), reading.commit, case))
    return list(runs.values())


def _result(runs: list[_Run]) -> Result:
    """The last run that did not skip the test decides. History can make a pass flaky, but never excuses a failure."""
    last = next((run for run in reversed(runs) if run.case.status != "skipped"), runs[-1])
    tendency = trend([(run.case, run.commit) for run in runs])
    return Result(
        name=last.case.name,
        status="flaky" if tendency == "flaky" and not last.case.red else last.case.status,
        attempts=sum(run.case.attempts for run in runs),
        seconds=round(last.case.seconds, 3),
        file=last.file,
        trend=tendency,
        history=[Appearance(file=run.file, status=run.case.status) for run in runs] if len(runs) > 1 else [],
    )
