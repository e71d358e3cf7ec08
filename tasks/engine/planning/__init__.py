"""From claims to steps. A requirement gets a scenario only if all of it can be acted out and observed."""

from contextlib import suppress

from ....core.requirements import Claim, Requirement
from ....core.scenarios import Gap, Scenario, Step
from . import (  # noqa: F401  They register their handlers.
    abilities,
    bulk,
    defaults,
    files,
    filters,
    histories,
    ordering,
    outcomes,
    rules,
    searches,
    sessions,
    sightings,
    viewing,
    widgets,
)
from .barriers import barrier
from .likeness import Likeness
from .readings import settled
from .script import Script
from .vocabulary import NoPath, Vocabulary

__all__ = ["Vocabulary", "plan"]


def plan(requirement: Requirement, vocabulary: Vocabulary) -> Scenario:
    scenario = Scenario(requirement=requirement.id, text=requirement.text, area=requirement.area)
    if requirement.leftover or not requirement.claims:
        words = " … ".join(requirement.leftover or [requirement.text])
        foreign = (finding.message for finding in requirement.findings if finding.rule == "other-language")
        scenario.gap = Gap(basis="partial", reason=next(foreign, f"Surveyor cannot read “{words}”."), words=words)
        return scenario
    try:
        scenario.steps = _steps(requirement.claims, vocabulary)
    except NoPath as missing:
        scenario.gap = Gap(basis=missing.basis, reason=f"{missing.reason}.", words=missing.words)
        with suppress(NoPath):
            doubt = f"Surveyor took “{missing.words}” for the nearest thing that the application has"
            scenario.steps, scenario.gap = _steps(requirement.claims, Likeness(vocabulary), doubt), None
    if gap := barrier(requirement, scenario, vocabulary):
        scenario.steps, scenario.gap = [], gap
    return scenario


def _steps(claims: list[Claim], vocabulary: Vocabulary, doubt: str = "") -> list[Step]:
    script = Script(vocabulary, settled(claims, vocabulary))
    script.doubt(doubt)
    try:
        for index in range(len(script.claims)):
            script.act_out(index)
        return script.finish()
    except NoPath as missing:
        missing.words = missing.words or script.claims[script.index].words
        raise
