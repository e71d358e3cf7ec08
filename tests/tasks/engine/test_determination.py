import pytest

from surveyor.core.assets import Lineage, Proof, VerificationAsset
from surveyor.core.record import Source, digest
from surveyor.core.requirements import Requirement
from surveyor.core.results import Observation, Outcome
from surveyor.core.scenarios import Gap, Scenario
from surveyor.tasks.engine.determination import determine, is_runnable

TEXT, OTHER = "A clerk can add a bill.", "A clerk cannot add a bill."
REQUIREMENT = Requirement(id="R", text=TEXT, area="Bills", source=Source(path="r.md", line=1))
GAP = Gap(basis="no_path", reason="why", words="bill")


def verdict(
    state="proved",
    status="passed",
    held=1,
    before="passed",
    written_for=TEXT,
    as_proved=True,
    edited=False,
    author="",
    write=None,
    again=None,
    checks=1,
    sabotages=1,
    wrote=False,
    scenario=None,
):
    lineage = Lineage(requirement=digest(written_for), files=[], content="", edited=edited, author=author)
    proofs = [Proof(sabotage="swallow", step="it is done", checks=[], write=write)] * sabotages
    asset = state and VerificationAsset(
        requirement="R", test="t", state=state, reason="why", checks=checks, proofs=proofs, lineage=lineage
    )
    steps = [Observation(role="when", text="it is done", status=before, wrote=wrote)]
    steps += [Observation(role="then", text="it is so", status="passed")] * held
    outcome = status and Outcome(test="t", status=status, message="why", steps=steps, again=again)
    planned = scenario and Scenario(**{"requirement": "R", "text": TEXT} | scenario)
    return determine(REQUIREMENT, planned, asset, outcome, as_proved=as_proved)


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ({}, ("verified", "evidence")),
        ({"edited": True}, ("verified", "authored")),
        ({"author": "person"}, ("verified", "authored")),
        ({"author": "person", "write": 0}, ("unverified", "blocked")),
        ({"author": "model"}, ("unverified", "proposed")),
        ({"author": "model", "state": "red", "status": "red"}, ("unverified", "proposed")),
        ({"status": "red"}, ("failed", "fault")),
        ({"state": "red", "status": "red"}, ("failed", "fault")),
        ({"status": "red", "again": "passed"}, ("unverified", "flaky")),
        ({"status": "lost", "again": "passed"}, ("unverified", "flaky")),
        ({"status": "in_doubt"}, ("indeterminate", "in_doubt")),
        ({"status": "lost"}, ("unverified", "blocked")),
        ({"status": "unreachable"}, ("unverified", "blocked")),
        ({"status": "blocked"}, ("unverified", "blocked")),
        ({"status": "skipped"}, ("unverified", "not_run")),
        ({"status": None}, ("unverified", "not_run")),
        ({"held": 0}, ("unverified", "not_run")),
        ({"before": "blocked"}, ("unverified", "not_run")),
        ({"state": "in_doubt"}, ("indeterminate", "in_doubt")),
        ({"state": None}, ("unverified", "not_run")),
        ({"state": "red"}, ("unverified", "unproved")),
        ({"state": "unproved"}, ("unverified", "unproved")),
        ({"as_proved": False}, ("unverified", "unproved")),
        ({"written_for": OTHER}, ("unverified", "stale")),
        ({"write": 0, "wrote": True}, ("verified", "evidence")),
        ({"write": 2}, ("unverified", "stale")),
        ({"checks": 2}, ("unverified", "not_run")),
        ({"checks": 0, "held": 0}, ("unverified", "not_run")),
        ({"sabotages": 0}, ("unverified", "unproved")),
        ({"state": "blocked"}, ("unverified", "blocked")),
        ({"author": "model", "status": "lost"}, ("unverified", "blocked")),
        ({"author": "model", "status": "skipped"}, ("unverified", "not_run")),
        ({"scenario": {"gap": GAP}}, ("verified", "evidence")),
        ({"scenario": {"steps_digest": "edited"}}, ("unverified", "stale")),
        ({"state": None, "scenario": {"gap": GAP}}, ("unverified", "no_path")),
        ({"state": None, "scenario": {"gap": None}}, ("unverified", "not_run")),
        ({"state": None, "scenario": {"gap": GAP, "text": OTHER}}, ("unverified", "stale")),
    ],
    ids=str,
)
def test_no_evidence_is_never_a_pass(case, expected):
    found = verdict(**case)
    assert (found.determination, found.basis) == expected


def test_a_verdict_names_its_test_if_that_ran_and_its_proofs_while_they_hold():
    found = verdict()
    assert (found.id, found.text, found.area, found.outcome.test) == ("R", TEXT, "Bills", "t")
    told = [(one.tests, len(one.proofs)) for one in (found, verdict(as_proved=False), verdict(status=None))]
    assert told == [(["t"], 1), (["t"], 0), ([], 0)]
    assert verdict(state=None, scenario={"gap": GAP}).words == "bill"


@pytest.mark.parametrize(
    ("case", "change"),
    [
        ({"written_for": OTHER}, "intent"),
        ({"written_for": OTHER, "state": "stale"}, None),
        ({"write": 0}, "undetermined"),
    ],
    ids=str,
)
def test_a_rewording_is_intended_and_a_write_that_has_stopped_is_not_understood(case, change):
    assert verdict(**case).change == change


@pytest.mark.parametrize(
    ("state", "text", "runs"),
    [("proved", TEXT, True), ("red", TEXT, True), ("unproved", TEXT, False), ("proved", OTHER, False), ("", "", False)],
)
def test_a_test_is_run_only_if_it_could_decide(state, text, runs):
    lineage = Lineage(requirement=digest(text), files=[], content="")
    asset = VerificationAsset(requirement="R", test="t", state=state, checks=1, lineage=lineage) if state else None
    assert is_runnable(REQUIREMENT, asset) == runs
