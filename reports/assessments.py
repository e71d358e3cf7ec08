"""An assessment's report and its plan, as Markdown."""

from ..core.assessments.assessment import Assessment
from ..core.assessments.deltas import Severity
from ..core.assessments.inventory import Finding
from ..core.assessments.signals import Signals
from ..core.assessments.standing import Work, only_measured, standing_of, worst_first
from .rendering import render


def report_markdown(assessment: Assessment) -> str:
    inventory = assessment.inventory
    by_dimension: dict[str, list[Finding]] = {name: [] for name in assessment.lens.dimensions}
    for finding in inventory.live:
        by_dimension[finding.dimension].append(finding)
    found = [(unit, sorted(inventory.findings_on(unit.id), key=worst_first)) for unit in inventory.units.values()]
    return render(
        "assessment.md.jinja",
        assessment=assessment,
        standing=standing_of(assessment),
        only_measured=[unit.id for unit in only_measured(inventory)],
        by_dimension=by_dimension,
        by_unit=sorted(((unit, its) for unit, its in found if its), key=lambda pair: worst_first(pair[1][0])),
        shown=shown,
    )


def plan_markdown(assessment: Assessment, works: list[Work], least: Severity) -> str:
    return render("assessment_plan.md.jinja", assessment=assessment, works=works, least=least)


def shown(signals: Signals) -> dict[str, str]:
    """All but coverage, which is told in units."""
    values = signals.model_dump(exclude={"coverage"})
    return {name.replace("_", " "): "none" if value is None else f"{value:.3g}" for name, value in values.items()}
