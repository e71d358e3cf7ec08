import pytest

from surveyor.core.assets import Proof
from surveyor.core.results import Observation, Outcome
from surveyor.core.scenarios import Sabotage, Scenario, Step
from surveyor.sensors.support.steps import Job
from surveyor.tasks.engine.proof import OnceItPasses, PlannedProof, conclude, jobs_for

SWALLOW = Sabotage(kind="swallow", step=0)


def scenario(*sabotages):
    checks = [Step(role="then", text=f"check {n}", calls=[], broken_by=one) for n, one in enumerate(sabotages)]
    return Scenario(requirement="R-1", text="", steps=[Step(role="when", text="act", calls=[]), *checks])


def outcome(act, *checks):
    steps = [Observation(role="when", text="act", status=act)]
    steps += [Observation(role="then", text=f"check {n}", status=status) for n, status in enumerate(checks)]
    return Outcome(
        test="t", status=next((step.status for step in steps if step.status != "passed"), "passed"), steps=steps
    )


GREEN, RED = outcome("passed", "passed"), outcome("passed", "red")


@pytest.mark.parametrize(
    ("outcomes", "state"),
    [
        ([GREEN, GREEN, RED], "proved"),
        ([GREEN, GREEN, GREEN], "unproved"),
        ([GREEN, GREEN, outcome("lost")], "unproved"),
        ([GREEN, GREEN, outcome("passed", "blocked")], "unproved"),
        ([GREEN, RED, RED], "unproved"),
        ([RED, RED, outcome("skipped")], "red"),
        ([outcome("lost"), outcome("skipped"), outcome("skipped")], "blocked"),
        ([GREEN, outcome("in_doubt"), outcome("skipped")], "in_doubt"),
        ([GREEN, GREEN, outcome("passed", "in_doubt")], "in_doubt"),
    ],
)
def test_only_twice_green_and_red_at_its_own_check_is_proof(outcomes, state):
    assert conclude(scenario(SWALLOW), outcomes).state == state


def test_a_red_test_is_tried_once_and_proved_in_full_when_it_passes():
    still, mended = (OnceItPasses(PlannedProof(scenario(SWALLOW))) for _ in range(2))
    assert (still.next_jobs([]), still.next_jobs([RED]), still.conclusion.state) == ([Job()], [], "red")
    assert (mended.conclusion, mended.next_jobs([GREEN]), mended.conclusion) == (
        None,
        jobs_for(scenario(SWALLOW)),
        None,
    )
    assert (mended.next_jobs([GREEN, GREEN, RED]), mended.conclusion.state) == ([], "proved")


def test_every_check_must_notice_its_sabotage():
    both, green = scenario(SWALLOW, SWALLOW), outcome("passed", "passed", "passed")
    assert len(jobs_for(both)) == 3
    assert conclude(both, [green, green, outcome("passed", "red", "passed")]).state == "unproved"
    assert conclude(both, [green, green, outcome("passed", "red", "red")]).state == "proved"


def test_a_check_without_a_sabotage_is_never_proved():
    green = outcome("passed", "passed", "passed")
    assert conclude(scenario(SWALLOW, None), [green, green, outcome("passed", "red")]).state == "unproved"


def test_a_scenario_without_a_check_is_never_proved():
    assert conclude(scenario(), [outcome("passed")] * 2).state == "unproved"


def test_two_runs_that_are_red_at_different_checks_disagree():
    trials = [outcome("passed", "red"), outcome("passed", "passed", "red")]
    assert conclude(scenario(SWALLOW, SWALLOW), trials).state == "unproved"


def test_a_red_step_that_is_no_check_proves_nothing():
    (moved := outcome("passed", "red")).steps[1].role = "control"
    assert conclude(scenario(SWALLOW), [GREEN, GREEN, moved]).state == "unproved"


def test_each_sabotage_runs_as_far_as_its_last_check_and_is_kept_as_proof():
    proof = PlannedProof(scenario(SWALLOW, Sabotage(kind="conceal", step=2), SWALLOW))
    assert (proof.next_jobs([]), proof.conclusion) == ([Job(), Job(), Job("swallow", 0, 3), Job("conceal", 2, 2)], None)
    green = outcome(*["passed"] * 4)
    assert (
        proof.next_jobs([green, green, outcome("passed", "red", "passed", "red"), outcome("passed", "passed", "red")])
        == []
    )
    assert proof.conclusion.proofs == [
        Proof(sabotage="swallow", step="act", checks=["check 0", "check 2"]),
        Proof(sabotage="conceal", step="check 1", checks=["check 1"]),
    ]


def test_a_sabotage_whose_outcome_is_missing_is_not_passed_over():
    green = outcome("passed", "passed", "passed")
    with pytest.raises(ValueError):
        conclude(scenario(SWALLOW, Sabotage(kind="conceal", step=2)), [green, green, outcome("passed", "red", "red")])
