import pytest

from surveyor.core.assets import Lineage, Proof, VerificationAsset
from surveyor.core.record import Source, digest
from surveyor.core.requirements import Requirement
from surveyor.core.results import Observation, Outcome
from surveyor.tasks.run.determination import determine

TEXT = "A clerk can add a bill."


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
):
    lineage = Lineage(requirement=digest(written_for), files=[], content="", edited=edited, author=author)
    proofs = [Proof(sabotage="swallow", step="it is done", checks=[], write=write)]
    asset = state and VerificationAsset(
        requirement="R", test="t", state=state, reason="why", checks=1, proofs=proofs, lineage=lineage
    )
    steps = [Observation(role="when", text="it is done", status=before)]
    steps += [Observation(role="then", text="it is so", status="passed")] * held
    outcome = status and Outcome(test="t", status=status, message="why", steps=steps)
    requirement = Requirement(id="R", text=TEXT, source=Source(path="r.md", line=1))
    found = determine(requirement, None, asset, outcome, as_proved=as_proved)
    return found.determination, found.basis, found.change


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ({}, ("verified", "evidence", None)),
        ({"edited": True}, ("verified", "authored", None)),
        ({"author": "person"}, ("verified", "authored", None)),
        ({"author": "person", "write": 0}, ("unverified", "blocked", "undetermined")),
        ({"author": "model"}, ("unverified", "proposed", None)),
        ({"author": "model", "state": "red", "status": "red"}, ("unverified", "proposed", None)),
        ({"status": "red"}, ("failed", "fault", "defect")),
        ({"state": "red", "status": "red"}, ("failed", "fault", "defect")),
        ({"status": "in_doubt"}, ("indeterminate", "in_doubt", "environment")),
        ({"status": "lost"}, ("unverified", "blocked", "implementation")),
        ({"status": "unreachable"}, ("unverified", "blocked", "environment")),
        ({"status": "blocked"}, ("unverified", "blocked", "undetermined")),
        ({"status": "skipped"}, ("unverified", "not_run", None)),
        ({"status": None}, ("unverified", "not_run", None)),
        ({"held": 0}, ("unverified", "not_run", None)),
        ({"before": "blocked"}, ("unverified", "not_run", None)),
        ({"state": "in_doubt"}, ("indeterminate", "in_doubt", None)),
        ({"state": None}, ("unverified", "not_run", None)),
        ({"state": "red"}, ("unverified", "unproved", None)),
        ({"state": "unproved"}, ("unverified", "unproved", None)),
        ({"as_proved": False}, ("unverified", "unproved", None)),
        ({"written_for": "A clerk cannot add a bill."}, ("unverified", "stale", None)),
    ],
    ids=str,
)
def test_no_evidence_is_never_a_pass(case, expected):
    assert verdict(**case) == expected
