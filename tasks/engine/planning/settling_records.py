"""Settling which record, field or place a claim's words name."""

import re

from ....core.requirements import Claim
from .settling import PRONOUNS, Around, Rules, amended, recast
from .vocabulary import bare, enumerated, is_definite

settles = Rules()


@settles("create")
def _nothing_else_needed(claim: Claim, around: Around) -> Claim:
    """ "Just by naming it" is shown only by a test that fills in nothing else."""
    thing = around.thing(claim.slots.get("entity", "")) if "enough" in claim.slots else None
    if not thing:
        return claim
    names = enumerated(claim.slots["fields"].replace("naming", "name"))
    named = {field.key for name in names if (field := around.words.find_field(thing.entity, name))}
    filled = {field.key for field in thing.entity.create.fields if field.filled}
    return recast(claim, enough="") if filled <= named else claim


@settles("create")
def _by_which_button(claim: Claim, around: Around) -> Claim:
    """What stands in quotes after "with" is a button, unless it is a field."""
    name, thing = claim.slots.get("fields", ""), around.thing(claim.slots.get("entity", ""))
    is_button = thing and re.fullmatch('"[^"]+"', name) and not around.words.find_field(thing.entity, name)
    return recast(claim, fields="control") if is_button and "control" not in claim.slots else claim


@settles("create")
def _typing_a_record(claim: Claim, around: Around) -> Claim:
    """ "Types a new task and presses Enter" names the record, and no field."""
    typed = claim.slots.get("fields", "") if "key" in claim.slots else ""
    if not (typed and around.thing(typed)):
        return claim
    return recast(amended(claim, entity=claim.slots.get("entity", f"a {typed}")), fields="")


@settles("sorted")
def _direction(claim: Claim, around: Around) -> Claim:
    usual = {"alphabetical": "ascending", "alphabetically": "ascending", "latest": "newest", "most recent": "newest"}
    direction = claim.slots.get("direction", "").lower()
    return amended(claim, direction=usual.get(direction, direction)) if direction else claim


@settles("abandon_edit", "set_all", "filter_by", "search", "create")
def _record_unsaid(claim: Claim, around: Around) -> Claim:
    """With one kind of record in the whole application, there is no need to name it."""
    entities = around.words.app.entities
    unsaid = "entity" not in claim.slots and not around.spoken_of() and len(entities) == 1
    return amended(claim, entity=f"a {entities[0].name}") if unsaid else claim


@settles("view")
def _any_page(claim: Claim, around: Around) -> Claim:
    """After a sign-out, to be kept from any page is to be asked to sign in."""
    found = re.fullmatch("(?:any|the) (?:(.+) )?pages?", claim.slots.get("entity", ""))
    general = found and (found[0].startswith("any") or found[0].endswith("s")) and not around.thing(found[0])
    if not (found and general and (claim.mood, around.action) == ("cannot", "sign_out")):
        return claim
    slots = {"everywhere": "page"} | ({"screen": found[1]} if found[1] else {})
    return claim.model_copy(update={"kind": "asks_sign_in", "mood": "then", "slots": slots})


@settles("view")
def _the_whole_application(claim: Claim, around: Around) -> Claim:
    phrase = claim.slots.get("entity", "")
    whole = around.words.among(bare(phrase).rpartition("'s ")[2], "applications") and not around.words.screens(phrase)
    if not (whole and claim.mood == "cannot" and not around.before and len(claim.slots) == 1) or around.thing(phrase):
        return claim
    return claim.model_copy(update={"kind": "asks_sign_in", "mood": "then", "slots": {"someone": claim.actor}})


@settles("set_state", "delete")
def _their_account(claim: Claim, around: Around) -> Claim:
    phrase, things = claim.slots.get("entity", ""), around.spoken_of()
    if phrase == "it" and around.action == "sign_in" and things and things[-1].entity.account:
        return amended(claim, entity=f"the {things[-1].entity.name}")
    return claim if around.thing(phrase) else amended(claim, entity=re.sub("'s account$", "", phrase))


@settles("view")
def _detail(claim: Claim, around: Around) -> Claim:
    """To read "its description" is to see a field, unless that is a kind of record or a page."""
    phrase = claim.slots.get("entity", "")
    if claim.mood != "can" or not phrase.startswith("its ") or around.words.find_thing(phrase) or "settings" in phrase:
        return claim
    return recast(claim, "page_tells", entity="fields").model_copy(update={"mood": "then"})


@settles("view", "update", "set_state")
def _after_its_deletion(claim: Claim, around: Around) -> Claim:
    """Not to see a deleted record is to miss it in the list. Anything else would be tried on another record."""
    phrase = claim.slots.get("entity", "")
    deleted = next((one for one in around.before if one.kind == "delete" and one.mood != "cannot"), None)
    if not deleted or not is_definite(phrase) or not around.same_kind(phrase, deleted.slots.get("entity", "")):
        return claim
    own = claim.actor.lower() in ("i", "they", "someone", deleted.actor.lower())
    if claim.mood == "cannot" and own and re.search(r"\b(see|visible|seen)\b", claim.words):
        return recast(claim, "unlisted").model_copy(update={"mood": "then"})
    return recast(claim, "after_deletion")


@settles("view", "search")
def _place(claim: Claim, around: Around) -> Claim:
    """What a list is seen in is a place in the application, unless it is a record."""
    where = claim.slots.get("parent")
    named = where and where != "there" and "place" not in claim.slots and not around.thing(where)
    return recast(claim, parent="place") if named else claim


@settles("create", "view", "update", "delete", "set_state", "assign")
def _there(claim: Claim, around: Around) -> Claim:
    """A record is made inside the parent that was last spoken of, which is where "there" points."""
    thing = around.thing(claim.slots.get("entity", "")) if claim.slots.get("parent") == "there" else None
    inside = thing and any(other.entity.name == thing.entity.parent for other in around.spoken_of())
    return recast(claim, parent="") if inside else claim


@settles("update")
def _somebodys_record(claim: Claim, around: Around) -> Claim:
    """ "Another user's post" is a record, where "a user's password" is a field."""
    whose, name = claim.slots.get("entity", ""), claim.slots.get("field", "")
    owned = around.thing(f"{whose}'s {name}") if whose and name else None
    return recast(amended(claim, entity=f"{whose}'s {name}"), field="") if owned and owned.owner else claim


@settles("assign", "grant", "create")
def _choosing_a_value(claim: Claim, around: Around) -> Claim:
    """To assign a milestone to a ticket, or add a label to it, is to change that field of the ticket."""
    given, receiver = {"assign": ("entity", "value"), "create": ("entity", "parent")}.get(
        claim.kind, ("member", "entity")
    )
    if (
        claim.kind == "assign"
        and (own := around.thing(claim.slots["entity"]))
        and re.match("an? ", claim.slots["value"])
    ):
        given, receiver = (
            (receiver, given) if around.words.find_field(own.entity, claim.slots["value"]) else (given, receiver)
        )
    name, thing = claim.slots.get(given, ""), around.thing(claim.slots.get(receiver, "?"))
    field = around.words.find_field(thing.entity, name) if thing and not is_definite(name) else None
    typed = field and field.kind == "text" and not around.words.find_thing(name)
    is_choice = field and field.kind == "choice" and not (claim.kind == "create" and around.words.find_thing(name))
    if not (typed or is_choice) or "field" in claim.slots or around.words.configured(name):
        return claim
    return recast(claim, "update", **{given: "field", receiver: "entity"})


@settles("update")
def _field_before_its_record(claim: Claim, around: Around) -> Claim:
    """To change "a note in a project's settings" is to change that field of the project."""
    if "place" in claim.slots and "parent" not in claim.slots:
        claim = recast(claim, place="parent")
    name, (record, _, place) = claim.slots.get("entity", ""), claim.slots.get("parent", "").partition("'s ")
    thing = around.thing(record) if record and "field" not in claim.slots and not around.thing(name) else None
    if not (thing and around.words.find_field(thing.entity, name)):
        return claim
    claim = amended(claim, entity=record, field=bare(name))
    return amended(claim, parent=f"its {place}") if place else recast(claim, parent="")


@settles("update")
def _field_in_the_name(claim: Claim, around: Around) -> Claim:
    """ "The project name" is the name of a project, and "the name" that of the record in hand."""
    phrase = claim.slots.get("entity", "")
    if phrase.startswith("their ") and around.spoken_of() and not around.thing(phrase) and "field" not in claim.slots:
        return amended(claim, entity="it", field=bare(phrase))
    if phrase.lower() in PRONOUNS or "field" in claim.slots or around.thing(phrase):
        return claim
    words = bare(phrase).split()
    for cut in range(len(words) - 1, -1, -1):
        record = " ".join(["the" if around.before else "a", *words[:cut]]) if cut else "it"
        if around.thing(record):
            return amended(claim, entity=record, field=" ".join(words[cut:]))
    return claim


@settles("choose_filter")
def _any_filter(claim: Claim, around: Around) -> Claim:
    """ "A filter" is one that stands for a state."""
    name, every = claim.slots.get("filter", ""), around.words.app.entities
    if around.outcome == "only" and not any(around.words.same(f.name, name) for e in every for f in e.listing.filters):
        thing = around.thing(around.after[0].slots.get("entity", ""))  # "The status filter" filters by status.
        return (
            recast(amended(claim, entity=thing.entity.name), "filter_by", filter="field") if thing and name else claim
        )
    entities = around.words.app.entities if "any_filter" in claim.slots else []
    names = [f.name for e in entities for f in e.listing.filters if around.words.find_state(e, f.name.lower())]
    return recast(amended(claim, filter=names[-1]), any_filter="") if names else claim
