"""A run's verdicts in the order in which they need attention, and counted by area and risk."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..core.results import DETERMINATIONS, WORST_FIRST, Determination, Run, Verdict
from ..core.risk import LEVELS, Risk
from .advice import Advice, advice_for
from .further import further_advice

NO_AREA = "Requirements"


@dataclass(frozen=True)
class Area:
    name: str
    verdicts: list[Verdict]
    counts: dict[str, int]
    by_risk: dict[str, tuple[int, int]]
    """How many are verified, of how many."""


def risk_level(verdict: Verdict) -> str:
    return verdict.risk.level if verdict.risk else ""


def urgency(determination: Determination, risk: Risk | None) -> tuple[int, int]:
    return WORST_FIRST.index(determination), LEVELS.index(risk.level) if risk else 1


def _urgency(verdict: Verdict) -> tuple[int, int]:
    return urgency(verdict.determination, verdict.risk)


def urgent_first(verdicts: Iterable[Verdict]) -> list[Verdict]:
    return sorted(verdicts, key=_urgency)


def needing_attention(run: Run) -> list[Verdict]:
    """Nobody asked for an access variant, so one that could not be tried is no shortfall."""
    untried = {one.id for one in run.variants if one.determination == "unverified"}
    return [one for one in urgent_first(run.verdicts) if one.determination != "verified" and one.id not in untried]


def areas_of(run: Run) -> list[Area]:
    """The one with the worst verdict first, and otherwise in the author's order."""
    import pandas as pd  # A quarter of a second, which the gate and most diagrams can do without.

    members: dict[str, list[Verdict]] = {}
    for verdict in run.requirements:
        members.setdefault(verdict.area or NO_AREA, []).append(verdict)
    rows = [(one.area or NO_AREA, risk_level(one), one.determination) for one in run.requirements]
    sizes = pd.DataFrame(rows, columns=["area", "risk", "determination"]).value_counts().to_dict()

    def size(area: str, risks: Iterable[str], determinations: Iterable[str]) -> int:
        return sum(sizes.get((area, risk, determination), 0) for determination in determinations for risk in risks)

    found = [
        Area(
            name,
            urgent_first(verdicts),
            {one: size(name, ("", *LEVELS), [one]) for one in DETERMINATIONS},
            {level: (size(name, [level], ["verified"]), size(name, [level], DETERMINATIONS)) for level in LEVELS},
        )
        for name, verdicts in members.items()
    ]
    return sorted(
        found, key=lambda area: _urgency(area.verdicts[0]) if area.counts["verified"] < len(area.verdicts) else (9, 0)
    )


def advice_by_id(run: Run) -> dict[str, Advice | None]:
    advice = {one.id: further_advice(one, run) for verdicts in run.further.values() for one in verdicts}
    return advice | {one.id: advice_for(one) for one in run.requirements}
