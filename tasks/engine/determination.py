"""From what is on record about a requirement to its verdict. There is one way to `verified`, and it is at the end."""

from ...core.assets import VerificationAsset
from ...core.record import digest
from ...core.requirements import Requirement
from ...core.results import Basis, Determination, Outcome, Verdict
from ...core.scenarios import Scenario


def is_runnable(requirement: Requirement, asset: VerificationAsset | None) -> bool:
    return bool(asset and asset.state in ("proved", "red") and asset.lineage.requirement == digest(requirement.text))


def determine(
    requirement: Requirement,
    scenario: Scenario | None,
    asset: VerificationAsset | None,
    outcome: Outcome | None,
    *,
    as_proved: bool,
) -> Verdict:
    """`as_proved` says whether the test's files are still those that the asset describes."""

    def verdict(determination: Determination, basis: Basis, reason: str, **more: object) -> Verdict:
        known = {"id": requirement.id, "text": requirement.text, "area": requirement.area, "outcome": outcome}
        if asset and outcome:
            known |= {"tests": [asset.test], "proofs": asset.proofs if as_proved else []}
        sentence = f"{reason[:1].upper()}{reason[1:].rstrip('.')}."
        return Verdict.model_validate(
            known | more | {"determination": determination, "basis": basis, "reason": sentence}
        )

    if asset is None or asset.lineage.requirement != digest(requirement.text):
        if scenario and scenario.text == requirement.text and scenario.gap:
            return verdict("unverified", scenario.gap.basis, scenario.gap.reason, words=scenario.gap.words)
        if asset and asset.state == "stale":
            return verdict("unverified", "stale", asset.reason)
        if asset or (scenario and scenario.text != requirement.text):
            reason = "The requirement has changed since its test was written"
            return verdict("unverified", "stale", reason, change="intent", because=["A person has reworded it."])
        return verdict("unverified", "not_run", "No test has been written for it yet")
    if scenario and scenario.steps_digest != asset.lineage.steps:
        return verdict("unverified", "stale", "Its steps in e2e/features have changed since its test was proved")
    if asset.state == "in_doubt":
        return verdict("indeterminate", "in_doubt", asset.reason)
    if asset.state not in ("proved", "red"):
        return verdict("unverified", asset.state, asset.reason)
    if outcome is None or outcome.status == "skipped":
        return verdict("unverified", "not_run", "Its test did not run")
    if outcome.status == "in_doubt":
        return verdict("indeterminate", "in_doubt", outcome.where)
    if asset.lineage.author == "model" and outcome.status in ("passed", "red"):
        went = "hold" if outcome.status == "passed" else f"do not hold ({outcome.message.rstrip('.')})"
        at = f" at {scenario.written.sources[0]}" if scenario and scenario.written else ""
        return verdict("unverified", "proposed", f"The steps proposed{at} {went}, and wait for a person's approval")
    if outcome.again == "passed":
        return verdict("unverified", "flaky", f"It passed only at the second try. {outcome.where}")
    if outcome.status == "red":
        return verdict("failed", "fault", outcome.message)
    if outcome.status != "passed":
        return verdict("unverified", "blocked", outcome.where)
    if asset.state == "red":
        return verdict("unverified", "unproved", "Its test passes for the first time, and has yet to be proved")
    if not asset.proofs:
        return verdict("unverified", "unproved", "No sabotage is on record under which its test went red")
    if not as_proved:
        return verdict("unverified", "unproved", "Its test, or a file that it uses, has changed since it was proved")
    held = sum(step.role == "then" for step in outcome.steps)
    if held < max(asset.checks, 1) or any(step.status != "passed" for step in outcome.steps):
        return verdict("unverified", "not_run", "Its test ended without making all its checks")
    if any(proof.write is not None and proof.write >= len(outcome.steps) for proof in asset.proofs):
        return verdict("unverified", "stale", "Its test has gained steps since this run")
    writes = [outcome.steps[proof.write] for proof in asset.proofs if proof.write is not None]
    if idle := next((step for step in writes if not step.wrote), None):
        reason = f"“{idle.text}” wrote something when the test was proved, and now writes nothing"
        return verdict("unverified", "blocked", reason, change="undetermined", because=[f"{reason}."])
    checks = f"{held} checks" if held > 1 else "Its check"
    reason = f"{checks} held, and {'each was' if held > 1 else 'was'} seen to fail under sabotage"
    return verdict("verified", "authored" if asset.lineage.edited or asset.lineage.author else "evidence", reason)
