"""From claims to steps. A requirement gets a scenario only if all of it can be acted out and observed."""

from collections.abc import Iterator

from ....core.requirements import Claim, Requirement
from ....core.scenarios import Gap, Scenario
from . import abilities, bulk, filters, outcomes, rules, searches, sessions, viewing, widgets  # noqa: F401  They register their handlers.
from .script import HANDLERS, Script, Slots
from .vocabulary import NoPath, Vocabulary

__all__ = ["Vocabulary", "plan"]


def plan(requirement: Requirement, vocabulary: Vocabulary) -> Scenario:
    scenario = Scenario(requirement=requirement.id, text=requirement.text, area=requirement.area)
    if requirement.leftover or not requirement.claims:
        words = " … ".join(requirement.leftover or [requirement.text])
        scenario.gap = Gap(basis="partial", reason=f"Surveyor cannot read “{words}”.", words=words)
        return scenario
    script = Script(vocabulary, list(_denials([_settled(claim, vocabulary) for claim in requirement.claims])))
    for index, claim in enumerate(script.claims):
        try:
            script.index = index
            slots = Slots(claim.slots)
            handler, moods = HANDLERS[claim.kind]
            if claim.mood not in moods:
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


def _settled(claim: Claim, vocabulary: Vocabulary) -> Claim:
    """ "Add a task to a project" reads like "add a member to a project". Only the application can tell them apart."""
    added = vocabulary.find_thing(claim.slots.get("member", "")) if claim.kind in ("grant", "revoke") else None
    if not (added and added.entity.parent):
        return claim
    slots = {{"member": "entity", "entity": "parent"}.get(name, name): words for name, words in claim.slots.items()}
    return claim.model_copy(update={"kind": "create" if claim.kind == "grant" else "delete", "slots": slots})


def _denials(claims: list[Claim]) -> Iterator[Claim]:
    """ "When a guest opens it, access is denied" says that a guest cannot open it."""
    for claim, outcome in zip(claims, [*claims[1:], None], strict=True):
        refusals = ("denied", "asks_sign_in") if claim.kind == "view" else ("denied", "rejects_it")
        deniable = claim.kind in ("view", "create", "update", "delete") and claim.mood == "when" and claim.actor
        yield (
            claim.model_copy(update={"mood": "cannot"}) if deniable and outcome and outcome.kind in refusals else claim
        )
