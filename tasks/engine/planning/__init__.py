"""From claims to steps. A requirement gets a scenario only if all of it can be acted out and observed."""

from contextlib import suppress

from ....core.requirements import Claim, Requirement
from ....core.scenarios import Gap, Scenario, Step
from . import (  # noqa: F401  They register their handlers.
    abilities,
    bulk,
    files,
    filters,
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
from .script import HANDLERS, Script, Slots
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
        for index, claim in enumerate(script.claims):
            script.index, slots = index, Slots(claim.slots)
            handler, moods = HANDLERS.get(claim.kind, (None, ()))
            if handler is None or claim.mood not in moods:
                raise NoPath("Surveyor has no way to check this in this position", basis="partial")
            handler(script, claim, slots)
            if verb := slots.take("guess"):
                script.doubt(f"Surveyor took “{verb}” to mean adding, changing and deleting")
            if unused := ", ".join(slots.rest().values()):
                raise NoPath(f"Surveyor has no way to check “{unused}” here", unused, basis="partial")
        return script.finish()
    except NoPath as missing:
        missing.words = missing.words or script.claims[script.index].words
        raise
