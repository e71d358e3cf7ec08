"""A run's verdicts, worked out again from what its tests saw and from the suite as it stands."""

from dataclasses import dataclass

from ....core.assets import Assets, VerificationAsset
from ....core.config import Config
from ....core.findings import Finding
from ....core.history import History
from ....core.requirements import Requirement, Review
from ....core.results import Breach, Determination, Run, Verdict
from ....core.risk import risk_of
from ....core.scenarios import Scenario, Scenarios
from ....core.triage import load_triage
from ....core.usecases import load_declarations
from ....core.workspace import Workspace
from ...engine.checks import checks_of, compose
from ...engine.determination import determine
from ...engine.steps import read_written
from ...engine.suite import content_of


@dataclass(frozen=True)
class Standing:
    id: str
    determination: Determination
    is_high_risk: bool = False
    is_failing: bool = False
    """Whether it failed, now or when a test last got that far. A test that is blocked has mended nothing."""
    is_regression: bool = False


class Recount:
    """Where the record and the recount differ, the worse counts."""

    def __init__(self, workspace: Workspace, config: Config, review: Review, run: Run, earlier: History) -> None:
        self.run, self._project, self._earlier = run, workspace.project, earlier
        self._read: dict[str, str] = {}
        self.absent: list[str] = []
        """What is asked for now, and has no verdict in the run."""
        self.changed: list[str] = []
        """What was reworded or removed since, or has another test."""
        self.unfounded: list[str] = []
        """What has a verdict that does not follow from its own observations."""
        triage, ids = load_triage(self._project), {requirement.id for requirement in review.requirements}
        scenarios = triage.applied(workspace.load(Scenarios) or Scenarios(scenarios=[])).scenarios
        assets = (workspace.load(Assets) or Assets()).as_of(read_written(workspace, ids)).under(config.learned.meanings)
        self._retired = {one.requirement for one in scenarios if one.gap and one.gap.basis == "retired"}
        self._assets = {one.requirement: one for one in assets.assets if one.requirement not in self._retired}
        self._by_test = {asset.test: asset for asset in self._assets.values()}

        verdicts, planned = {one.id: one for one in run.requirements}, {one.requirement: one for one in scenarios}
        self.requirements = [self._requirement(r, planned.get(r.id), verdicts.get(r.id)) for r in review.requirements]
        self.changed += [name for name in verdicts if name not in ids]
        declared, verdicts = load_declarations(self._project), {v.id: v for v in (*run.use_cases, *run.invariants)}
        self.protected = {one.id for one in declared.invariants}
        self.declared = [
            self._declared(one.id, verdicts.get(one.id)) for one in (*declared.use_cases, *declared.invariants)
        ]

        # The traffic is checked only where there was some, so its absence is no gap.
        verdicts, asked = {one.id: one for one in run.checks}, checks_of(config)
        asked += [one.id for one in run.checks if one.sensor == "traffic"]
        self.checks = [self._check(name, verdicts.get(name)) for name in asked]

        # A hunt may have found more since the run.
        explored = workspace.standing_findings()
        found: list[Finding | Breach] = [one for one in (*run.explored, *explored) if one.is_serious]
        found += [one for one in run.breaches if one.kind == "access_violation"]
        self.findings = [*dict.fromkeys(one.id or one.url for one in found if not triage.dismisses(one))]
        untried = (one for one in run.variants if one.determination != "failed")
        failing = (one.id for one in untried if self._standing(one.id, one.text, one.determination).is_failing)
        self.findings += [name for name in failing if not triage.has_dismissed(name)]

    def _standing(self, name: str, text: str, determination: Determination, *, is_high_risk: bool = False) -> Standing:
        if determination == "verified":
            return Standing(name, determination, is_high_risk)
        decisions = list(self._earlier.decisions_on(name, text))
        is_failing = determination == "failed" or (decisions[:1] == ["failed"] and name not in self._retired)
        return Standing(name, determination, is_high_risk, is_failing, "verified" in decisions)

    def _requirement(self, requirement: Requirement, scenario: Scenario | None, verdict: Verdict | None) -> Standing:
        name, asset = requirement.id, self._assets.get(requirement.id)
        determination: Determination = "unverified"
        if verdict is None:
            self.absent.append(name)
        elif verdict.text != requirement.text:
            self.changed.append(name)
        else:
            own = verdict.outcome if asset and verdict.outcome and verdict.outcome.test == asset.test else None
            again = determine(requirement, scenario, asset, own, as_proved=self._is_as_proved(asset))
            determination = _worse(verdict.determination, again.determination)
            if determination != verdict.determination:
                is_outdated = again.basis in ("stale", "unproved", "retired")
                (self.changed if is_outdated else self.unfounded).append(name)
        is_high_risk = risk_of(requirement, scenario).level == "high"
        return self._standing(name, requirement.text, determination, is_high_risk=is_high_risk)

    def _declared(self, name: str, verdict: Verdict | None) -> Standing:
        if verdict is None:
            self.absent.append(name)
            return Standing(name, "unverified")
        if verdict.determination == "verified":
            outcome = verdict.outcome
            statuses = {outcome.status, *(step.status for step in outcome.steps)} if outcome and outcome.steps else {}
            if not verdict.tests or statuses != {"passed"}:
                self.unfounded.append(name)
                return Standing(name, "unverified")
            if not all(self._is_as_proved(self._by_test.get(test)) for test in verdict.tests):
                self.changed.append(name)
                return Standing(name, "unverified")
        return self._standing(name, verdict.text, verdict.determination)

    def _check(self, name: str, verdict: Verdict | None) -> Standing:
        if verdict is None:
            self.absent.append(name)
            return Standing(name, "unverified")
        determination = _worse(verdict.determination, compose(self.run.behind(verdict))[0])
        self.unfounded += [name] * (determination != verdict.determination)
        return self._standing(name, verdict.text, determination)

    def _is_as_proved(self, asset: VerificationAsset | None) -> bool:
        if not (asset and asset.state == "proved"):
            return False
        return content_of(self._project, asset.lineage.files, self._read) == asset.lineage.content


def _worse(recorded: Determination, recounted: Determination) -> Determination:
    return recounted if recorded == "verified" or recounted == "failed" else recorded
