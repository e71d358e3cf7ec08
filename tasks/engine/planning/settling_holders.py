"""Settling the record that another is made in."""

import re

from ....core.appmap import Entity
from ....core.requirements import Claim
from ....core.words import split
from .settling import ACTIONS, Around, Rules, amended, recast
from .vocabulary import Thing, bare

settles = Rules()


@settles(*ACTIONS, "list_tells")
def _records_of_a_kind(claim: Claim, around: Around) -> Claim:
    """ "An entry in invoices" is an invoice, where no kind of record is called an entry."""
    slot = "listed" if claim.kind == "list_tells" else "parent"
    phrase, kind = claim.slots.get("entity", ""), claim.slots.get(slot, "")
    general = re.fullmatch("(?:an? )?(?:record|entry|entrie|item|row)s?", phrase, re.IGNORECASE)
    if not (general and kind.endswith("s") and around.words.find_thing(kind)) or around.words.find_thing(phrase):
        return claim
    return recast(amended(claim, entity=bare(kind)), **{slot: ""})


@settles(*ACTIONS, "remark", "listed", "unlisted", "shows_new", "list_tells")
def _within_the_usual_one(claim: Claim, around: Around) -> Claim:
    """Where all samples are made within one project, that is "a project" and "the project", unless one was made."""
    things = [around.thing(claim.slots.get(name, "?").rpartition("'s ")[2]) for name in ("entity", "listed")]
    entity = next((thing.entity for thing in [*things, *around.spoken_of()] if thing and _within(thing, around)), None)
    holder = _within(Thing(entity), around) if entity else ""
    if not entity or any(around.words.same(thing.entity.name, holder) for thing in around.spoken_of()):
        return claim
    slots = dict(claim.slots)
    for name in slots.keys() & {"entity", "listed", "parent", "place"}:
        whose, owns, own = slots[name].partition("'s ")
        if around.words.same(bare(whose), holder) or _is_where_made(entity, whose):
            slots[name] = own if owns or name != "entity" else whose
    return claim.model_copy(update={"slots": {name: words for name, words in slots.items() if words}})


def _within(thing: Thing, around: Around) -> str:
    """The kind of record that holds every sample: by the form's address, or by a choice that the form demands."""
    chosen = (field.label for field in thing.entity.create.fields if field.kind == "choice" and field.filled)
    return thing.entity.within or next((label for label in chosen if around.words.find_thing(label)), "")


def _is_where_made(entity: Entity, phrase: str) -> bool:
    """Whether "the Website project" is in the address at which exploration found the form."""
    *name, kind = split(bare(phrase)) or [""]
    address = "-".join(split(entity.create.reach[0].text)) if entity.create.reach else ""
    return bool(name and re.search(rf"(^|-){re.escape(kind)}s?-{re.escape('-'.join(name))}(-|$)", address))


@settles(*ACTIONS)
def _inside_any(claim: Claim, around: Around) -> Claim:
    """ "A project's tasks" are tasks, since each has a project."""
    place = claim.slots.get("place", "?")
    if claim.kind == "view" and "parent" not in claim.slots and around.thing(place) and not place.endswith("s"):
        claim = recast(claim, place="parent")  # "The comments on a ticket"
    for name in ("entity", "listed"):
        whose, _, own = claim.slots.get(name, "").rpartition("'s ")
        inner, outer = around.thing(own), around.thing(whose) if whose else None
        if inner and outer and inner.entity.parent == outer.entity.name and "parent" not in claim.slots:
            claim = amended(claim, **{name: own, "parent": whose})
    inner = around.thing(claim.slots.get("listed") or claim.slots.get("entity", "?"))
    outer = around.thing(claim.slots.get("parent", "?"))
    any_one = inner and outer and outer == Thing(outer.entity) and inner.entity.parent == outer.entity.name
    return recast(claim, parent="") if any_one and claim.kind != "create" else claim


@settles("create")
def _where_it_is_made(claim: Claim, around: Around) -> Claim:
    """ "In the Website project" may be an option of the form, or the place at which exploration found the form."""
    thing, phrase = around.thing(claim.slots.get("entity", "")), claim.slots.get("parent", "")
    if not (thing and phrase) or thing.entity.parent:
        return claim
    if around.words.named_option(thing.entity, phrase):
        fields = " and ".join(filter(None, (claim.slots.get("fields"), phrase)))
        return recast(amended(claim, fields=fields), parent="")
    return recast(claim, parent="") if _is_where_made(thing.entity, phrase) else claim
