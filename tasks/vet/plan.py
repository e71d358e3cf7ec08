"""Which scenarios are worth automating. A factor is earned by a tag, or by what Surveyor knows of the requirement.

The plan is advice. Surveyor automates whatever it can, and only a person's @manual stops it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from ...core.appmap import VISITOR
from ...core.assets import VerificationAsset
from ...core.requirements import Requirement
from ...core.risk import hazard_in
from ...core.scenarios import Gap, Scenario
from ...core.vetting import AUTOMATE_FROM, CONSIDER_FROM, Candidate, Decision, Factor, Plan, PlanConfig
from ...core.words import counted
from . import phrasing
from .features import Features, Written
from .sources import Known, rubric

T = TypeVar("T")
Judgement = tuple[bool, str]
"""Whether a factor is earned, and why."""

SIZES = range(3, 13)


@dataclass
class _Case:
    written: Written
    known: Known

    def _each(self, find: Callable[[str], T | None]) -> list[T]:
        return [found for name in self.written.values("req") if (found := find(name))]

    @property
    def requirements(self) -> list[Requirement]:
        return self._each(self.known.requirements.get)

    @property
    def scenarios(self) -> list[Scenario]:
        return self._each(self.known.scenario)

    @property
    def assets(self) -> list[VerificationAsset]:
        return self._each(self.known.asset)

    def gap(self, *bases: str) -> Gap | None:
        return next((s.gap for s in self.scenarios if s.gap and (not bases or s.gap.basis in bases)), None)

    def traceable(self) -> Judgement:
        named = [f"@req:{name}" for name in self.written.values("req") if not self.known.is_unknown(name)]
        if named := named + [f"@cs:{name}" for name in self.written.values("cs")]:
            return True, f"tagged {named[0]}"
        return False, "its @req names no requirement" if self.written.values("req") else "no @req or @cs"

    def regression_value(self) -> Judgement:
        if tag := self.written.tagged("smoke", "regression"):
            return True, f"tagged {tag}"
        if any(asset.state == "red" for asset in self.assets):
            return True, "its test has found a defect"
        if any(asset.state == "proved" for asset in self.assets):
            return True, "its test was seen to fail when the behaviour was broken"
        return False, "no @smoke or @regression, and no proved test"

    def risk_flagged(self) -> Judgement:
        if tag := self.written.tagged("risk"):
            return tag.lower() != "@risk:none", f"tagged {tag}"
        if any(asset.state == "red" for asset in self.assets):
            return True, "the application fails it"
        claims = [claim for requirement in self.requirements for claim in requirement.claims]
        calls = [call for s in self.scenarios for step in s.steps if step.role != "given" for call in step.calls]
        acts = {claim.kind for claim in claims} | {call.do for call in calls}
        if risk := hazard_in(acts):
            return True, f"it is about {risk}"
        if any(claim.mood == "cannot" for claim in claims):
            return True, "it says what must not be possible"
        return False, "no @risk, and it is not about access, a refusal or the loss of data"

    def deterministic(self) -> Judgement:
        if tag := self.written.tagged("exploratory", "anomaly"):
            return False, f"tagged {tag}"
        if any(asset.state == "in_doubt" for asset in self.assets):
            return False, "a write of its test got no answer"
        outcomes = [step.text for step in self.written.steps if step.is_outcome]
        if not outcomes:
            return False, "it has no Then"
        loose = [phrasing.vague(text, self.known.names, is_outcome=True) for text in outcomes]
        if self.written.tagged("unautomated"):
            findings = [finding for requirement in self.requirements for finding in requirement.findings]
            loose += [one.words for one in findings if one.stands and one.dimension in rubric("undecidable")]
        if words := next(filter(None, loose), None):
            return False, f"“{words}” cannot be decided"
        return True, "no @exploratory or @anomaly, and no vague outcome"

    def right_sized(self) -> Judgement:
        count = len(self.written.steps)
        return count in SIZES, counted(count, "step") + ("" if count in SIZES else f", not {SIZES[0]} to {SIZES[-1]}")

    def data_ready(self) -> Judgement:
        if self.written.lacks_examples:
            return False, "the outline lacks examples"
        if self.gap("no_writes"):
            return False, "it takes sample records, and writes are not allowed"
        return True, "its examples are complete" if self.written.is_outline else "it needs no examples"

    def persona_scoped(self) -> Judgement:
        if tag := self.written.tagged("persona"):
            return True, f"tagged {tag}"
        if self.gap("no_actor"):
            return False, "no configured actor has its role"
        people = [*self.known.actors, *(actor.role for actor in self.known.actors.values()), VISITOR]
        if person := phrasing.names_somebody(" . ".join(step.text for step in self.written.steps), people):
            return True, f"its steps name {person}"
        return False, "no @persona, and its steps name no actor"

    def effect(self) -> str:
        if self.written.tagged("manual") and not self.written.tagged("automated-candidate"):
            return "It is not automated, and verifies nothing."
        if self.written.tagged("proposed"):
            return "It verifies nothing until a person approves it."
        if gap := self.gap():
            return f"It has no test. {gap.reason}"
        if kept := [asset.test.partition("::")[0] for asset in self.assets if asset.state in ("proved", "red")]:
            return f"Its requirement is tested by {kept[0]}."
        if not self.requirements and not self.scenarios:
            return "It has no test, since it names no known requirement."
        return "It has no proved test yet. `surveyor verify` tries for one, whatever the score."


_FACTORS: dict[str, Callable[[_Case], Judgement]] = {
    "traceable": _Case.traceable,
    "regression-value": _Case.regression_value,
    "risk-flagged": _Case.risk_flagged,
    "deterministic": _Case.deterministic,
    "right-sized": _Case.right_sized,
    "data-ready": _Case.data_ready,
    "persona-scoped": _Case.persona_scoped,
}


def make_plan(features: Features, known: Known, config: PlanConfig) -> Plan:
    return Plan(
        files=features.files,
        scenarios=[_candidate(_Case(written, known), config) for written in features.scenarios],
        skipped=[f"{remark.source}: {remark.message}" for remark in features.unreadable],
    )


def _candidate(case: _Case, config: PlanConfig) -> Candidate:
    judged = {name: judge(case) for name, judge in _FACTORS.items()}
    factors = [
        Factor(name=name, weight=config.weights[name], earned=earned, reason=reason)
        for name, (earned, reason) in judged.items()
    ]
    score = sum(factor.weight for factor in factors if factor.earned)
    decision: Decision = "automate" if score >= AUTOMATE_FROM else "consider" if score >= CONSIDER_FROM else "manual"
    if forced_by := case.written.tagged("automated-candidate"):
        decision = "automate"
    elif forced_by := case.written.tagged("manual"):
        decision = "manual"
    return Candidate(
        name=case.written.name,
        source=case.written.source,
        requirements=case.written.values("req"),
        factors=factors,
        score=score,
        decision=decision,
        forced_by=forced_by,
        effect=case.effect(),
    )
