"""Settling which record, field or place a claim's words name."""

import re

from ....core.appmap import Entity
from ....core.requirements import Claim
from ....core.words import split
from .settling import ACTIONS, PRONOUNS, Around, Rules, amended, implied, in_mood, recast
from .vocabulary import Thing, bare, enumerated, is_definite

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


@settles("search")
def _finding_it(claim: Claim, around: Around) -> Claim:
    """ "…and finds it" is what the search before it shows."""
    found = around.action == "search" and claim.slots.keys() == {"entity"} and is_definite(claim.slots["entity"])
    return recast(claim, "only_matching").model_copy(update={"mood": "then"}) if found else claim


@settles("search")
def _for_a_given_word(claim: Claim, around: Around) -> Claim:
    """What is searched may be said only by what is found."""
    if "fields" not in claim.slots and claim.slots.get("entity", "").startswith('"'):
        claim = recast(claim, entity="fields")
    term = claim.slots.get("fields", "")
    thing = around.thing(claim.slots.get("entity", "?"))
    if not re.fullmatch('"[^"]+"', term) or (
        claim.mood == "can" and thing and around.words.find_field(thing.entity, term)
    ):
        return claim
    claim = recast(amended(claim, term=term.strip('"')), "search_for", fields="")
    if of_list := claim.slots.get("entity"):
        if around.thing(of_list):
            return claim
        claim = recast(
            amended(claim, place=f"{of_list} list" if around.words.screens(f"{of_list} list") else of_list), entity=""
        )
    later = [words for one in around.after for words in (one.slots.get("listed"), one.slots.get("entity")) if words]
    things = (around.thing(re.sub(r""".*'s | ?".*""", "", words) or "?") for words in later)
    entities = [thing.entity for thing in things if thing] or [e for e in around.words.app.entities if e.listing.search]
    return amended(claim, entity=entities[0].name) if len({one.name for one in entities}) == 1 else claim


@settles("only_matching", "listed", "unlisted", "says")
def _found_by_that_word(claim: Claim, around: Around) -> Claim:
    """A text that has the word is a row that was found. Any other is a message."""
    if around.action != "search_for":
        return claim
    term = next(one.slots["term"] for one in reversed(around.before) if one.kind == "search_for")
    if claim.kind == "says" and term.lower() not in claim.slots["text"].lower():
        return claim
    return recast(claim, "missed_by_name" if claim.kind == "unlisted" else "found_by_name", text="entity")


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


@settles("search")
def _for_a_deleted_record(claim: Claim, around: Around) -> Claim | list[Claim]:
    phrase = claim.slots.get("entity", "")
    if deleted := re.fullmatch("(?:an? )?(?:deleted|removed) (.+)", phrase, re.IGNORECASE):
        return [implied(claim, "delete", entity=f"a {deleted[1]}"), amended(claim, entity="it")]
    in_vain = claim.mood == "cannot" or (claim.mood == "when" and around.outcome in ("nothing_found", "unlisted"))
    if not (around.action == "delete" and is_definite(phrase) and in_vain):
        return claim
    by_search = bare(claim.slots.get("fields", "")) in ("search", "searching")
    return in_mood(recast(claim, "unfindable", fields="" if by_search else "fields"), "then")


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
