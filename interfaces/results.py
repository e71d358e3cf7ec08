"""Other tools' results for a reader: the causes first, the count last."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..core.words import counted
from ..tasks.results import Results, read_results
from ..tasks.results.records import RED, Result
from .output import Reply

_MAX_LISTED = 20
_MAX_RUNS = 8


def reply(files: Sequence[Path]) -> Reply:
    found = read_results(files)
    fields = found.model_dump(mode="json") | {"summary": found.counts}
    lines = [*_causes(found), *_fixed(found), *(f"warning {warning}" for warning in found.warnings), _summary(found)]
    return Reply("surveyor next", fields, lines)


def _causes(found: Results) -> Iterator[str]:
    by_cause: defaultdict[str | None, list[Result]] = defaultdict(list)
    for test in found.tests:
        by_cause[test.cause].append(test)
    for cause in found.causes:
        tests = sorted(by_cause[cause.id], key=lambda test: test.status not in RED)
        yield f"{counted(len(tests), 'test')}: {cause.message}"
        yield from _listed([f"  {test.status:<8} {_name(test)}{_past(test)}" for test in tests])


def _fixed(found: Results) -> Iterator[str]:
    if fixed := [test for test in found.tests if test.trend == "fixed"]:
        yield f"{counted(len(fixed), 'test')} failed earlier, and passed since"
        red_in = [[run.file for run in test.history if run.status in RED][-1] for test in fixed]
        yield from _listed(
            [f"  fixed    {_name(t)}  (last red in {file})" for t, file in zip(fixed, red_in, strict=True)]
        )


def _listed(lines: list[str]) -> list[str]:
    more = len(lines) - _MAX_LISTED
    return [*lines[:_MAX_LISTED], f"  and {more} more, which --json lists", ""] if more > 0 else [*lines, ""]


def _name(test: Result) -> str:
    return " ".join(test.name.split())


def _past(test: Result) -> str:
    if test.trend:
        runs = ["…"] * (len(test.history) > _MAX_RUNS) + [run.status for run in test.history[-_MAX_RUNS:]]
        return f"  ({test.trend}: {', '.join(runs)})"
    return f"  ({test.attempts} attempts)" * (test.attempts > 1)


def _summary(found: Results) -> str:
    counts = ", ".join(f"{count} {status}" for status, count in found.counts.items() if count)
    return f"{counted(len(found.tests), 'test')} in {counted(len(found.files), 'file')}: {counts or 'nothing ran'}"
