"""From claims to steps. A requirement gets a scenario only if all of it can be acted out and observed."""

from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from ....core.requirements import Claim, Requirement
from ....core.scenarios import Gap, Scenario, Step
from . import (  # noqa: F401  They register their handlers.
    abilities,
    arrivals,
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
from .skimming import restatements
from .vocabulary import NoPath, Vocabulary

__all__ = ["Reader", "Vocabulary", "plan"]


Reader = Callable[[str], tuple[list[Claim], list[str]]]
"""The claims of a sentence, and the words left over."""
_MAX_RESTATEMENTS = 6


def plan(requirement: Requirement, vocabulary: Vocabulary, reader: Reader | None = None) -> Scenario:
    """With a reader, a sentence that gets no steps as the grammar read it is skimmed."""
    scenario = _as_read(requirement, vocabulary)
    if not (reader and scenario.gap and scenario.gap.basis in ("partial", "no_path", "no_actor")):
        return scenario
    likely = Likeness(vocabulary)
    for sentence in islice(restatements(requirement.text.replace(requirement.motive, ""), likely), _MAX_RESTATEMENTS):
        claims, leftover = reader(sentence)
        plain = requirement.model_copy(update={"claims": claims, "leftover": leftover})
        if (other := _as_read(plain, vocabulary, f"Surveyor took the sentence to mean “{sentence[:-1]}”")).steps:
            return other.model_copy(update={"read_as": sentence})
    return scenario


def _as_read(requirement: Requirement, vocabulary: Vocabulary, doubt: str = "") -> Scenario:
    scenario = Scenario(requirement=requirement.id, text=requirement.text, area=requirement.area)
    scenario.meanings = vocabulary.meanings_in(requirement.text)
    if requirement.leftover or not requirement.claims:
        words = " … ".join(requirement.leftover or [requirement.text])
        foreign = (finding.message for finding in requirement.findings if finding.rule == "other-language")
        scenario.gap = Gap(basis="partial", reason=next(foreign, f"Surveyor cannot read “{words}”."), words=words)
        return scenario
    try:
        scenario.clauses, scenario.steps = _steps(requirement.claims, vocabulary, doubt)
    except NoPath as missing:
        scenario.gap = Gap(basis=missing.basis, reason=f"{missing.reason}.", words=missing.words, offers=missing.offers)
        with suppress(NoPath):
            doubt = doubt or f"Surveyor took “{missing.words}” for the nearest thing that the application has"
            scenario.clauses, scenario.steps = _steps(requirement.claims, Likeness(vocabulary), doubt)
            scenario.gap = None
    if gap := barrier(requirement, scenario, vocabulary):
        scenario.steps, scenario.gap = [], gap
    return scenario


def _steps(claims: list[Claim], vocabulary: Vocabulary, doubt: str = "") -> tuple[list[str], list[Step]]:
    script = Script(vocabulary, settled(claims, vocabulary))
    script.doubt(doubt)
    try:
        for index in range(len(script.claims)):
            script.act_out(index)
        return [claim.words for claim in script.claims], script.finish()
    except NoPath as missing:
        missing.words = missing.words or script.claims[script.index].words
        raise
