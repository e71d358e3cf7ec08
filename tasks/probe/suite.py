"""A run's tests as observations, so that they can be weighed beside those of the other sensors."""

from typing import Any

from ...core.readings import Ending, Reading, Signs
from ...core.results import Outcome, Run, Verdict
from ...core.target import MAIN
from ...sensors.support.kinds import THROTTLED


def readings_of_tests(run: Run) -> list[Reading]:
    """One for each test, however many verdicts rest on it."""
    first = {one.outcome.test: (one, one.outcome) for one in reversed(run.verdicts) if one.outcome}
    return [_reading(*pair) for pair in reversed(first.values()) if pair[1].status != "skipped"]


def _reading(verdict: Verdict, outcome: Outcome) -> Reading:
    ending, signs = _in_a_probe(outcome) if outcome.signs else _in_the_browser(verdict, outcome)
    if outcome.status == "passed":
        ending, signs = "success", {}
    elif outcome.again == "passed" or outcome.status == "in_doubt" or verdict.basis == "proposed":
        ending = "unclassifiable"
    said = {"passed": "The test passed", "red": outcome.message}.get(outcome.status, outcome.where)
    return Reading(
        sensor=outcome.sensor or verdict.sensor or "browser",
        component=outcome.component or MAIN,
        subject=outcome.test,
        test=verdict.id,
        outcome=ending,
        summary=f"{said.rstrip('.')}.",
        signs=Signs.model_validate(signs),
        url=outcome.last.url if outcome.last else "",
        in_doubt=outcome.status == "in_doubt",
        seconds=outcome.seconds,
    )


def _in_a_probe(outcome: Outcome) -> tuple[Ending, dict[str, Any]]:
    """A test that could not set its scene has seen a failure only if what stopped it was one."""
    signs = outcome.signs
    assert signs
    told = signs.model_dump()
    if signs.errno:
        return "timeout" if signs.errno == "ETIMEDOUT" else "failed_to_start", told
    if outcome.status == "red":
        return "error", told | {"breaks": "property"}
    has_failed = signs.exit or signs.signal or signs.exception or signs.http in (401, THROTTLED) or signs.http >= 500
    return "error" if has_failed else "unclassifiable", told


def _in_the_browser(verdict: Verdict, outcome: Outcome) -> tuple[Ending, dict[str, Any]]:
    page, answer = (last.page, last.answer) if (last := outcome.last) else ("", 0)
    if answer >= 500 or answer == THROTTLED:
        return "error", {"http": answer}
    if outcome.status == "red":
        return "error", {"breaks": "property"}
    if page == "challenge":
        return "error", {"breaks": "coverage"}
    if outcome.status == "unreachable":
        return "timeout" if page == "timed_out" else "failed_to_start", {"words": outcome.message}
    if verdict.change == "implementation":
        return "error", {"breaks": "selector"}
    return "unclassifiable", {}
