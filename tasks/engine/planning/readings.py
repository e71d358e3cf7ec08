"""Claims whose kind only the application, or the claim after them, can settle."""

from ....core.requirements import Claim
from .vocabulary import Vocabulary

REFUSALS = ("rejects_it", "error", "denied")


def settled(claims: list[Claim], vocabulary: Vocabulary) -> list[Claim]:
    claims = [_place(_detail(claim, vocabulary), vocabulary) for claim in _passive_first(claims)]
    claims = [_there(claim, claims[:index], vocabulary) for index, claim in enumerate(claims)]
    outcomes = [*(claim.kind for claim in claims[1:]), ""]
    return [
        _denial(_omission(_containment(_result(claim), vocabulary), outcome), outcome)
        for claim, outcome in zip(claims, outcomes, strict=True)
    ]


def _as(claim: Claim, kind: str, **renamed: str) -> Claim:
    """A slot that is renamed to nothing is dropped."""
    slots = {new: words for name, words in claim.slots.items() if (new := renamed.get(name, name))}
    return claim.model_copy(update={"kind": kind, "slots": slots})


def _detail(claim: Claim, vocabulary: Vocabulary) -> Claim:
    """To read "its description" is to see a field, unless that is a kind of record."""
    phrase = claim.slots.get("entity", "")
    if (claim.kind, claim.mood) != ("view", "can") or not phrase.startswith("its ") or vocabulary.find_thing(phrase):
        return claim
    return _as(claim, "page_tells", entity="fields").model_copy(update={"mood": "then"})


def _passive_first(claims: list[Claim]) -> list[Claim]:
    """In "once added to a project, a member can…", it is the member who is added."""
    first, *rest = claims
    if first.kind not in ("grant", "revoke") or "member" in first.slots or not rest:
        return claims
    return [first.model_copy(update={"actor": "someone", "slots": first.slots | {"member": rest[0].actor}}), *rest]


def _place(claim: Claim, vocabulary: Vocabulary) -> Claim:
    """What a list is seen in is a place in the application, unless it is a record."""
    where = claim.slots.get("parent")
    named = claim.kind in ("view", "search") and where and where != "there" and not vocabulary.find_thing(where)
    return _as(claim, claim.kind, parent="place") if named else claim


def _there(claim: Claim, before: list[Claim], vocabulary: Vocabulary) -> Claim:
    """A record is made inside the parent that was last spoken of, which is where "there" points."""
    thing = vocabulary.find_thing(claim.slots.get("entity", "")) if claim.slots.get("parent") == "there" else None
    earlier = (vocabulary.find_thing(one.slots.get("entity", "")) for one in before)
    inside = thing and any(other and other.entity.name == thing.entity.parent for other in earlier)
    return _as(claim, claim.kind, parent="") if inside else claim


def _result(claim: Claim) -> Claim:
    """That a record is added is a trigger after "when", and otherwise an outcome."""
    return _as(claim, "listed") if (claim.kind, claim.mood) == ("was_created", "then") else claim


def _containment(claim: Claim, vocabulary: Vocabulary) -> Claim:
    """Adding a task to a project reads like adding a member to it."""
    added = vocabulary.find_thing(claim.slots.get("member", "")) if claim.kind in ("grant", "revoke") else None
    if not (added and added.entity.parent):
        return claim
    return _as(claim, "create" if claim.kind == "grant" else "delete", member="entity", entity="parent")


def _omission(claim: Claim, outcome: str) -> Claim:
    """A record with no value in a field is a mistake if a refusal follows, and otherwise a record like any other."""
    refused = claim.mood == "cannot" or outcome in (*REFUSALS, "unlisted", "says")
    if claim.kind == "erase" and "maybe_new" in claim.slots and refused:
        return _as(claim, "create_flawed", maybe_new="")
    if claim.kind == "optional" and claim.mood == "then":
        return _as(claim, "create", field="omitted").model_copy(update={"mood": "can"})
    if claim.kind == "create_flawed" and not refused and claim.slots.keys() == {"entity", "field"}:
        return _as(claim, "create", field="omitted")
    return claim


def _denial(claim: Claim, outcome: str) -> Claim:
    """If access is denied when a guest opens it, a guest cannot open it."""
    refusals = ("denied", "asks_sign_in") if claim.kind == "view" else ("denied", "rejects_it")
    deniable = claim.kind in ("view", "create", "update", "delete") and claim.mood == "when" and claim.actor
    return claim.model_copy(update={"mood": "cannot"}) if deniable and outcome in refusals else claim
