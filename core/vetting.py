"""What the reviews of features and tests found, and the plan for automation."""

from typing import Annotated, ClassVar, Literal, Self, get_args

from pydantic import AfterValidator, Field, NonNegativeInt, model_validator

from .record import Record, Source, Stored
from .words import counted

Severity = Literal["error", "warning", "note"]
Decision = Literal["automate", "consider", "manual"]

AUTOMATE_FROM = 8
CONSIDER_FROM = 5
WEIGHTS = {
    "traceable": 3,
    "regression-value": 2,
    "risk-flagged": 2,
    "deterministic": 2,
    "right-sized": 1,
    "data-ready": 1,
    "persona-scoped": 1,
}


def _complete(weights: dict[str, int]) -> dict[str, int]:
    if unknown := [name for name in weights if name not in WEIGHTS]:
        raise ValueError(f"has no factor {unknown[0]}; the factors are {', '.join(WEIGHTS)}")
    return WEIGHTS | weights


class PlanConfig(Record):
    weights: Annotated[dict[str, NonNegativeInt], AfterValidator(_complete)] = Field(default_factory=WEIGHTS.copy)

    @model_validator(mode="after")
    def _can_reach_automate(self) -> Self:
        if (total := sum(self.weights.values())) < AUTOMATE_FROM:
            raise ValueError(f"has weights that add up to {total}, and it takes {AUTOMATE_FROM} points to automate")
        return self


class Remark(Record):
    rule: str
    severity: Severity
    source: Source
    subject: str
    """The scenario, test or method that it is about."""
    words: str
    message: str


class Remarks(Stored):
    unit: ClassVar[str]

    files: list[str] = []
    reviewed: int = 0
    """How many scenarios, or tests, were read."""
    findings: list[Remark] = []

    @property
    def counts(self) -> dict[Severity, int]:
        return {kind: sum(one.severity == kind for one in self.findings) for kind in get_args(Severity)}

    @property
    def summary(self) -> str:
        found = ", ".join(counted(count, kind) for kind, count in self.counts.items() if count)
        return f"{counted(self.reviewed, self.unit)} reviewed: {found or 'no findings'}"


class FeatureReview(Remarks):
    file = "bdd-review.json"
    made_by = "review-bdd"
    unit = "scenario"


class AutomationReview(Remarks):
    file = "automation-review.json"
    made_by = "review-automation"
    unit = "test"


class Factor(Record):
    name: str
    weight: int
    earned: bool
    reason: str


class Candidate(Record):
    """One scenario, scored."""

    name: str
    source: Source
    requirements: list[str]
    factors: list[Factor]
    score: int
    decision: Decision
    forced_by: str = ""
    """The tag that decided, in place of the score."""
    effect: str
    """What becomes of the scenario. A score is advice, and stops no test."""


class Plan(Stored):
    file = "plan.json"
    made_by = "plan"

    files: list[str] = []
    scenarios: list[Candidate] = []
    skipped: list[str] = []
    """Feature files that could not be read, and why."""

    @property
    def counts(self) -> dict[Decision, int]:
        return {kind: sum(one.decision == kind for one in self.scenarios) for kind in get_args(Decision)}

    @property
    def summary(self) -> str:
        return ", ".join(f"{count} {kind}" for kind, count in self.counts.items())
