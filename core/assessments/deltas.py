"""What a reviewer gives: units, grades, arguments, and the deltas that change the first two."""

from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field

from ..record import Record
from .texts import Label, Place, Prose, Remark

Voice = Literal["dreamer", "builder", "empath", "skeptic"]
VOICES: tuple[Voice, ...] = get_args(Voice)
Severity = Literal["must", "should", "could", "note"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
Effort = Literal["xs", "s", "m", "l", "xl"]
_NoTruthValue = BeforeValidator(lambda given: str(given) if isinstance(given, bool) else given)
Score = Annotated[int, Field(ge=1, le=5), _NoTruthValue]
Confidence = Annotated[float, Field(ge=0, le=1), _NoTruthValue]

MAX_EVIDENCE = 50
_OneOrMore = BeforeValidator(lambda given: [given] if isinstance(given, str) else given)
Evidence = Annotated[list[Prose], Field(min_length=1, max_length=MAX_EVIDENCE), _OneOrMore]
Places = Annotated[list[Place], Field(max_length=200), _OneOrMore]


class Listing(Record):
    """One unit, as it is first listed."""

    id: Label
    title: Label | None = None
    paths: Places = []


class Grade(Record):
    """One finding, as it is first given."""

    unit: Label
    dimension: Label
    title: Label
    evidence: Evidence
    score: Score
    severity: Severity
    confidence: Confidence
    detail: Remark = ""
    suggestion: Remark = ""
    effort: Effort | None = None


class Argument(Record):
    voice: Annotated[Voice, BeforeValidator(lambda given: given.lower() if isinstance(given, str) else given)]
    argument: Prose


class _Delta(Record):
    reason: Prose

    @property
    def subject(self) -> str:
        """The id of the finding or the unit that it is about."""
        return next(value for name, value in self if name in ("finding", "unit", "id"))

    @property
    def values(self) -> dict[str, Any]:
        """The fields that it sets."""
        return self.model_dump(exclude={"op", "reason", "finding", "unit"}, exclude_none=True)


class Add(_Delta, Grade):
    op: Literal["add"]


class Edit(_Delta):
    op: Literal["edit"]
    finding: Label
    title: Label | None = None
    detail: Remark | None = None
    suggestion: Remark | None = None
    evidence: Evidence | None = None


class Change(_Delta):
    op: Literal["change"]
    finding: Label
    score: Score | None = None
    severity: Severity | None = None
    confidence: Confidence | None = None
    effort: Effort | None = None
    status: Literal["open", "resolved", "deferred"] | None = None


class Delete(_Delta):
    op: Literal["delete"]
    finding: Label


class UnitAdd(_Delta, Listing):
    op: Literal["unit-add"]


class UnitEdit(_Delta):
    op: Literal["unit-edit"]
    unit: Label
    title: Label | None = None
    paths: Places | None = None


class UnitDelete(_Delta):
    op: Literal["unit-delete"]
    unit: Label
    phantom: bool = Field(default=False, strict=True, description="It never existed.")


Delta = Annotated[Add | Edit | Change | Delete | UnitAdd | UnitEdit | UnitDelete, Field(discriminator="op")]
