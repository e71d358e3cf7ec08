"""What is told of an assessment: where it stands, its passes, and its plan."""

from datetime import datetime
from typing import Any

from ..errors import RefusedError
from ..record import Record
from .assessment import Assessment, Pass, State
from .deltas import SEVERITIES, Severity
from .events import SURVEYOR, Phase
from .inventory import Finding, Inventory, Unit
from .signals import Advice, Signals


class Standing(Record):
    version: int = 1
    name: str
    lens: str
    state: State
    outcome: str
    in_pass: int
    owed: Phase | None
    coverage: float
    graded: int
    counted: int
    ungraded: list[str]
    findings: dict[Severity, int]
    """The open ones."""
    signals: Signals | None
    advice: Advice | None
    """Both as of the last `judge`."""
    touched: datetime


class Work(Record):
    """What there is to do on one unit."""

    unit: Unit
    findings: list[Finding]


def standing_of(assessment: Assessment) -> Standing:
    coverage, standing = assessment.inventory.coverage, _open_in(assessment.inventory)
    judged = next((one for one in reversed(assessment.passes) if one.advice), assessment.now)
    return Standing(
        name=assessment.name,
        lens=assessment.lens.name,
        state=assessment.state,
        outcome=assessment.outcome,
        in_pass=assessment.now.number,
        owed=assessment.owed,
        coverage=coverage.share,
        graded=coverage.graded,
        counted=coverage.counted,
        ungraded=coverage.ungraded,
        findings={severity: sum(one.severity == severity for one in standing) for severity in SEVERITIES},
        signals=judged.signals,
        advice=judged.advice,
        touched=assessment.touched,
    )


def only_measured(inventory: Inventory) -> list[Unit]:
    """The units that are graded, and that no reviewer has a finding on."""
    graded = inventory.that_are("graded")
    return [unit for unit in graded if all(one.by == SURVEYOR for one in inventory.findings_on(unit.id) if one.is_live)]


def plan_of(assessment: Assessment, least: Severity, *, dry_run: bool) -> list[Work]:
    """The worst first, among units and within each."""
    if assessment.state == "aborted":
        message = f"{assessment.name} was aborted, so it has no plan. Its report says how far it got."
        raise RefusedError("assessment_closed", message, then=assessment.command("report"), state="aborted")
    if assessment.state == "open" and not dry_run:
        message = f"{assessment.name} is open, and owes {assessment.owed}. Until it stops, there is only the dry run."
        raise RefusedError(
            "out_of_order", message, then=f"{assessment.command('apply')} --dry-run", owed=assessment.owed
        )
    inventory, works = assessment.inventory, dict[str, Work]()
    for finding in sorted(_open_in(inventory), key=worst_first):
        if SEVERITIES.index(finding.severity) <= SEVERITIES.index(least):
            works.setdefault(finding.unit, Work(unit=inventory.units[finding.unit], findings=[])).findings.append(
                finding
            )
    return list(works.values())


def worst_first(finding: Finding) -> tuple[bool, int, int]:
    return finding.status != "open", SEVERITIES.index(finding.severity), finding.score


def _open_in(inventory: Inventory) -> list[Finding]:
    return [finding for finding in inventory.findings.values() if finding.status == "open"]


def in_full(assessment: Assessment) -> dict[str, Any]:
    """All that the report is made from, as JSON."""
    inventory = assessment.inventory
    return {
        "units": [unit.model_dump() | {"standing": inventory.standing(unit)} for unit in inventory.units.values()],
        "findings": [finding.model_dump() | {"by": finding.by} for finding in inventory.findings.values()],
        "passes": [_told(one) for one in assessment.passes],
        "aborted_because": assessment.aborted_because,
    }


def _told(one: Pass) -> dict[str, Any]:
    parts = {"prediction": one.prediction, "signals": one.signals, "advice": one.advice, "decision": one.decision}
    return {
        "number": one.number,
        "voices": [argument.model_dump() | {"by": by} for by, argument in one.arguments],
        "skipped": one.skipped,
        "deltas": [delta.model_dump(exclude_defaults=True) | {"by": by} for by, delta in one.deltas],
        **{name: part and part.model_dump(exclude={"kind"}) for name, part in parts.items()},
    }
