"""What a project asks of a run before it releases, and how one run measured up."""

import re
from datetime import date
from typing import Annotated, Literal

from pathspec import GitIgnoreSpec
from pydantic import AfterValidator, BeforeValidator, Field

from .record import Record
from .values import Text, Texts


def _said(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be empty")
    return text.strip()


def _year_first(value: object) -> object:
    """A number would be taken for seconds since 1970, and 01/02/2030 is two different days."""
    if not re.fullmatch(r"\d{4}-\d\d-\d\d", str(value)):
        raise ValueError("must be a date as year-month-day, such as 2030-01-31")
    return value


def _without_sign(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a number from 0 to 100")
    return value.removesuffix("%").strip() if isinstance(value, str) else value


def _are_patterns(patterns: list[str]) -> list[str]:
    for pattern in patterns:
        try:
            GitIgnoreSpec.from_lines([pattern])
        except (ValueError, re.error):
            raise ValueError(f"holds “{pattern}”, which is no pattern of a .gitignore") from None
    return patterns


Said = Annotated[Text, AfterValidator(_said)]
Percent = Annotated[float, BeforeValidator(_without_sign), Field(ge=0, le=100)]
Count = Annotated[int, Field(ge=0)]


class Waiver(Record):
    """Leaves a requirement, a use case or a finding out of the gate's sums. Its verdict stays what it is."""

    id: Said
    owner: Said
    reason: Said
    until: Annotated[date, BeforeValidator(_year_first)]
    """Its last day, in UTC."""
    even_if_failed: bool = False
    """Otherwise one that was given for want of a test would go on to hide the defect that the test finds."""


class GateConfig(Record):
    min_verified: Percent = 100
    min_verified_high_risk: Percent = 100
    max_failed: Count = 0
    max_regressions: Count = 0
    max_findings: Count = 0
    max_age_hours: float = Field(default=24, gt=0, le=24 * 366)
    require_evidence: bool = True
    unrelated: Annotated[Texts, AfterValidator(_are_patterns)] = []
    """Files whose change does not make a run stale, as patterns of a .gitignore from the checkout's root."""
    waivers: Annotated[list[Waiver], BeforeValidator(lambda value: value or [])] = []


Subject = Literal[
    "run", "records", "complete", "fresh", "evidence", "verified", "high_risk", "failed", "regressions", "declared",
    "findings", "checks",
]  # fmt: skip


class Check(Record):
    name: Subject
    held: bool
    message: str
    ids: list[str] = []
    """Of the requirements or findings that stand in the way."""
    command: str = ""
    """What to run about it."""


class Waiving(Record):
    waiver: Waiver
    state: Literal["applied", "expired", "failed", "protected", "unneeded", "unknown"]

    @property
    def note(self) -> str:
        return {
            "applied": f"is waived until {self.waiver.until}",
            "expired": f"was waived until {self.waiver.until}, and counts again",
            "failed": "has failed, and its waiver does not say even_if_failed",
            "protected": "is a protected invariant, which no waiver reaches",
            "unneeded": "no longer needs its waiver",
            "unknown": "has a waiver, and is not in this run",
        }[self.state]


class Gate(Record):
    run: str = ""
    checks: list[Check]
    waivers: list[Waiving] = []

    @property
    def is_open(self) -> bool:
        return bool(self.run and self.checks) and not self.reasons

    @property
    def reasons(self) -> list[Check]:
        return [check for check in self.checks if not check.held]

    @property
    def in_brief(self) -> dict[str, object]:
        return {"open": self.is_open, "reasons": [check.message for check in self.reasons]}

    @property
    def waived(self) -> dict[str, Waiver]:
        return {one.waiver.id: one.waiver for one in self.waivers if one.state == "applied"}
