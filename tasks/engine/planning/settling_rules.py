"""Settling which field a rule about values is about."""

import re

from ....core.requirements import Claim
from .settling import Around, Rules, amended, recast
from .vocabulary import bare

settles = Rules()


@settles("rejects")
def _said_again(claim: Claim, around: Around) -> Claim | list[Claim]:
    """ "A bill needs a title; the form is refused without one" is one rule."""
    before = around.before[-1] if around.before else None
    same_record = bare(claim.slots.get("entity", "it")) in ("it", "one", "form")
    again = same_record and claim.slots.keys() <= {"entity", "field"} and claim.slots.get("field") in ("one", "it")
    required = before and before.kind == "rejects" and before.slots.keys() <= {"entity", "field", "entity_field"}
    return [] if again and required else claim


@settles("rejects")
def _no_two(claim: Claim, around: Around) -> Claim:
    """In "…but no two may share a title", they are of the kind in hand."""
    unnamed = bare(claim.slots.get("entity", "")) == "two"
    return amended(claim, entity="them") if unnamed and around.spoken_of() else claim


@settles("create_flawed")
def _record_named_later(claim: Claim, around: Around) -> Claim | list[Claim]:
    """In "if the title is empty, the bill is refused", it is the bill's title."""
    field = claim.slots.get("entity_field", "")
    if field and "entity" not in claim.slots and not around.words.find_thing(" ".join(bare(field).split()[:-1])):
        named = (one.slots.get("entity") or one.slots.get("absent", "") for one in around.after)
        if record := next((phrase for phrase in named if around.words.find_thing(phrase)), None):
            claim = amended(claim, entity=record)
    return _field_of_a_named_record(claim, around)


@settles("rejects", "optional", "trims")
def _field_of_a_named_record(claim: Claim, around: Around) -> Claim:
    """A field that stands alone is one of the record in hand, or of the only kind that there is."""
    if not claim.slots.keys() & {"field", "entity_field"} and not around.thing(claim.slots.get("entity", "")):
        claim = recast(claim, entity="entity_field")  # "An empty title" reads like "an empty note".
    field = re.sub(" field$", "", bare(claim.slots.get("entity_field", "")))
    entities = [thing.entity for thing in around.spoken_of()[-1:]] or around.words.app.entities
    alone = len(entities) == 1 and len(field.split()) == 1 and not around.thing(field)
    if not field or not (alone or "entity" in claim.slots):
        return claim
    return recast(
        amended(claim, entity=claim.slots.get("entity") or f"a {entities[0].name}", field=field), entity_field=""
    )
