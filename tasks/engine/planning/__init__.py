"""From claims to steps. A requirement gets a scenario only if all of it can be acted out and observed."""

from ....core.requirements import Requirement
from ....core.scenarios import Gap, Scenario
from . import abilities, bulk, files, filters, ordering, outcomes, rules, searches, sessions, viewing, widgets  # noqa: F401  They register their handlers.
from .readings import settled
from .script import HANDLERS, Script, Slots
from .vocabulary import NoPath, Vocabulary

__all__ = ["Vocabulary", "plan"]


def plan(requirement: Requirement, vocabulary: Vocabulary) -> Scenario:
    scenario = Scenario(requirement=requirement.id, text=requirement.text, area=requirement.area)
    if requirement.leftover or not requirement.claims:
        words = " … ".join(requirement.leftover or [requirement.text])
        scenario.gap = Gap(basis="partial", reason=f"Surveyor cannot read “{words}”.", words=words)
        return scenario
    script = Script(vocabulary, settled(requirement.claims, vocabulary))
    for index, claim in enumerate(script.claims):
        try:
            script.index = index
            slots = Slots(claim.slots)
            handler, moods = HANDLERS.get(claim.kind, (None, ()))
            if handler is None or claim.mood not in moods:
                raise NoPath("Surveyor has no way to check this in this position", basis="partial")
            handler(script, claim, slots)
            if unused := ", ".join(slots.rest().values()):
                raise NoPath(f"Surveyor has no way to check “{unused}” here", unused, basis="partial")
            if index == len(requirement.claims) - 1:
                scenario.steps = script.finish()
        except NoPath as missing:
            scenario.gap = Gap(basis=missing.basis, reason=f"{missing.reason}.", words=missing.words or claim.words)
            break
    return scenario
