import pytest

from surveyor.core.config import Config
from surveyor.core.readings import Fault, Reading
from surveyor.tasks.engine.checks import checks_of, compose, verdict_on

URL = "http://127.0.0.1:9"


def reading(outcome, confirmed=None, **more):
    fault = None if confirmed is None else Fault(id="F", kind="crash", what="", confirmed=confirmed)
    return Reading(
        sensor="command", component="target", subject="", outcome=outcome, summary=outcome, fault=fault, **more
    )


def config(target, **more):
    return Config.model_validate({"version": 1, "target": target} | more)


WORST_FIRST = [
    (reading("error"), "failed", "fault"),
    (reading("timeout", confirmed=True), "failed", "fault"),
    (reading("success", in_doubt=True), "indeterminate", "in_doubt"),
    (reading("failed_to_start"), "unverified", "blocked"),
    (reading("unclassifiable", trouble="sensor_crashed"), "unverified", "blocked"),
    (reading("error", confirmed=False), "unverified", "flaky"),
    (reading("empty"), "unverified", "no_evidence"),
    (reading("unclassifiable"), "unverified", "no_evidence"),
    (reading("success", confirmed=False), "verified", "evidence"),
    (reading("declared_empty"), "verified", "evidence"),
    (reading("success"), "verified", "evidence"),
]


@pytest.mark.parametrize("rank", range(len(WORST_FIRST)))
def test_the_worst_observation_decides(rank):
    deciding, *verdict = WORST_FIRST[rank]
    better = [one for one, *its in WORST_FIRST[rank:] if its != verdict]
    assert compose([*better, deciding]) == (*verdict, deciding)


def test_nothing_observed_is_no_pass():
    verdict = verdict_on("target.command", config({"command": ["true"]}), [])
    assert (verdict.determination, verdict.basis, verdict.area, verdict.sensor) == (
        "unverified",
        "not_run",
        "target",
        "command",
    )


@pytest.mark.parametrize(
    ("outcomes", "reason"),
    [
        (["success", "declared_empty"], "success declared_empty"),
        (["success", "error"], "error"),
        (["error", "timeout"], "error 1 more went wrong."),
        (["success", "empty"], "empty"),
    ],
)
def test_a_verdict_quotes_what_decided_it(outcomes, reason):
    assert verdict_on("target.command", config({"command": ["true"]}), [*map(reading, outcomes)]).reason == reason


@pytest.mark.parametrize(
    ("target", "sensors"),
    [
        ({"url": URL}, []),
        ({"command": ["true"]}, ["command"]),
        ({"terminal": {"command": ["sh"]}}, ["terminal"]),
        ({"url": URL, "controls": ["Save"], "api": {}, "sensors": {"own": {}}}, ["http", "page", "api", "own"]),
    ],
)
def test_each_sensor_that_is_configured_has_a_check(target, sensors):
    assert checks_of(config(target)) == [f"target.{sensor}" for sensor in sensors]
