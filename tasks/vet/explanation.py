"""One requirement as it stands now, set against what the records say of it."""

import shlex

from ...core.appmap import AppMap
from ...core.assets import Assets, VerificationAsset
from ...core.explanation import Action, Check, Evidence, Explanation, LastVerdict, PathStep, Way
from ...core.proposals import Proposals
from ...core.record import digest
from ...core.requirements import Requirement
from ...core.scenarios import Scenario, Scenarios, Step
from ...core.workspace import Workspace
from ..engine.steps import tag_of
from ..engine.suite import content_of
from .realization import realization
from .sources import rubric


def explain(workspace: Workspace, requirement: Requirement, planned: Scenario | None) -> Explanation:
    """`planned` is the scenario that the next `verify` would start from; there is none before exploration."""
    app, name = workspace.load(AppMap), requirement.id
    told = Explanation(
        **requirement.model_dump(include={"id", "text", "source", "claims", "leftover", "findings"}),
        explored=app is not None,
    )
    scenarios = (workspace.load(Scenarios) or Scenarios(scenarios=[])).scenarios
    stored = next((one for one in scenarios if one.requirement == name), None)
    asset = next((one for one in (workspace.load(Assets) or Assets()).assets if one.requirement == name), None)
    proposals = (workspace.load(Proposals) or Proposals()).proposals
    told.proposal = next((p for p in proposals if (p.requirement, p.wording) == (name, digest(requirement.text))), None)

    if stored and stored.text != requirement.text:
        told.stale.append(f"It has been reworded. The records are of “{stored.text}”")
    elif stored and planned and (stored.steps, stored.gap is None) != (planned.steps, planned.gap is None):
        told.stale.append("Its steps are no longer those on record. The path below is the one that would be taken now.")
    if asset:
        intact = content_of(workspace.project, asset.lineage.files) == asset.lineage.content
        if asset.state == "proved" and not intact:  # A red test gains its mark as an expected failure after its trial.
            told.stale.append("Its test, or a file that it uses, has changed since it was tried.")
        current = not told.stale and asset.lineage.requirement == digest(requirement.text)
        told.proof = Evidence(**asset.model_dump(include={"test", "state", "reason", "proofs"}), current=current)
        told.proof.adaptations = asset.lineage.adaptations
    if app and planned:
        told.gap, told.written, told.read_as = planned.gap, planned.written, planned.read_as
        told.path = [_path_step(number, step, app) for number, step in enumerate(planned.steps, 1)]
        told.checks = _checks(planned, asset if told.proof and told.proof.current else None)
    if told.proposal and told.proposal.state == "proposed" and not (told.written and told.written.proposed):
        told.proposal = None  # It has been approved or deleted since.
    told.last = _last_verdict(workspace, requirement, asset, stale=told.stale)

    stuck = told.last and told.last.current and told.last.verdict.determination in ("unverified", "indeterminate")
    if stuck or told.gap or (requirement.leftover and not planned):
        names = {"id": shlex.quote(name), "tag": tag_of(name), "source": requirement.source}
        told.ways_on = [Way(**{key: text.format(**names) for key, text in way.items()}) for way in rubric("ways_on")]
    return told


def _path_step(number: int, step: Step, app: AppMap) -> PathStep:
    actions = [Action(do=c.do, actor=c.actor, entity=c.entity, how=realization(c, app)) for c in step.calls]
    return PathStep(number=number, role=step.role, text=step.text, actions=actions)


def _checks(scenario: Scenario, asset: VerificationAsset | None) -> list[Check]:
    proofs = asset.proofs if asset and asset.state == "proved" else []
    checks = []
    for number, step in enumerate(scenario.steps, 1):
        if step.role == "then":
            # How a written check can be broken is known only from its proof.
            proof = next((proof for proof in proofs if step.text in proof.checks), None)
            if how := step.broken_by:
                sabotage = _sabotage(how.kind, how.step + 1)
            else:
                sabotage = _sabotage(proof.sabotage, f"“{proof.step}”") if proof else ""
            checks.append(Check(step=number, text=step.text, sabotage=sabotage, seen_to_fail=proof is not None))
    return checks


def _sabotage(kind: str, step: int | str) -> str:
    return rubric("sabotages")[kind].format(step=step)


def _last_verdict(
    workspace: Workspace, requirement: Requirement, asset: VerificationAsset | None, stale: list[str]
) -> LastVerdict | None:
    """From the latest run that covered it. Adds to `stale` if that run saw another wording or another test."""
    for run in workspace.runs():
        if verdict := next((one for one in run.requirements if one.id == requirement.id), None):
            if verdict.text != requirement.text and not stale:
                stale.append(f"The last run was of another wording: “{verdict.text}”")
            elif verdict.determination == "verified" and verdict.proofs != (asset and asset.proofs) and not stale:
                stale.append("Its test has been replaced or removed since the last run.")
            return LastVerdict(run=run.id, started=run.started, url=run.url, current=not stale, verdict=verdict)
    return None
