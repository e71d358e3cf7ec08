"""Settling an outcome by the action before it, and an action by its outcome."""

import re

from ....core.requirements import Claim
from ....core.words import split
from .settling import PRONOUNS, REFUSALS, Around, Rules, amended, checked, implied, in_mood, recast
from .vocabulary import Thing, bare

settles = Rules()


@settles("lands", "lands_after_writing")
def _arrival(claim: Claim, around: Around) -> Claim:
    if around.action != "sign_in":
        screen = f"{claim.slots.get('entity', '')} page"
        named = "page" in claim.slots and not around.thing(claim.slots.get("entity", ""))
        return (
            recast(amended(claim, screen=screen), entity="", page="") if named else recast(claim, "lands_after_writing")
        )
    name = claim.slots.get("screen") or claim.slots.get("listed") or claim.slots.get("entity", "")
    return recast(amended(claim, screen=name), "lands", listed="", entity="", page="")


@settles("says")
def _a_row_by_its_name(claim: Claim, around: Around) -> Claim | list[Claim]:
    """What somebody sees "in the Domain List" with nothing done before is a record."""
    name = re.sub("(?i) list$", "", bare(claim.slots.get("screen", "")))
    if around.before or "someone" not in claim.slots or name == bare(claim.slots.get("screen", "")):
        return claim
    return [recast(amended(claim, listed=name), "listed", text="entity", screen="")] if around.thing(name) else claim


@settles("history")
def _who_changed_it(claim: Claim, around: Around) -> Claim | list[Claim]:
    tells = claim.slots.get("tells", "")
    if not around.before and "entity" in claim.slots and re.search("change|edit|modif", tells):
        return [implied(claim, "update", entity=claim.slots["entity"]), amended(claim, entity="it")]
    return amended(claim, tells=f"who: {tells}") if re.search("editor|user|author|person|creator", tells) else claim


@settles("counts")
def _what_is_left(claim: Claim, around: Around) -> Claim:
    """The tasks that are left are those that are not complete."""
    thing = around.thing(claim.slots["entity"])
    if "left" in claim.slots and thing and not thing.states and "state" not in claim.slots:
        claim = amended(claim, state="not complete")
    return recast(claim, left="")


@settles("page_tells")
def _its_own_fields(claim: Claim, around: Around) -> Claim:
    whose, entity = claim.slots.get("whose", ""), claim.slots.get("entity", "")
    if not whose or not around.same_kind(whose, entity or whose):
        return claim
    return recast(amended(claim, entity=entity or whose), whose="")


@settles("was_created")
def _result(claim: Claim, around: Around) -> Claim:
    return recast(claim, "listed")


@settles("listed", "unlisted")
def _with_nothing_before(claim: Claim, around: Around) -> Claim | list[Claim]:
    """ "A clerk sees the bills in the list" is a right, and "bills appear on the Overview" is said of any new one."""
    phrase, who = claim.slots.get("entity", ""), claim.slots.get("someone", "")
    if any(one.kind not in ("signed_in", "view") for one in around.before) or phrase.lower() in PRONOUNS:
        return claim
    if not (thing := around.thing(phrase)):
        seen = in_mood(recast(claim, "view", someone=""), "can" if claim.kind == "listed" else "cannot", who)
        return seen if who else claim
    if claim.kind == "unlisted" and who and claim.slots.keys() == {"entity", "someone"}:
        return recast(claim, "hidden_from", someone="actors")
    general = claim.kind == "listed" and not (around.spoken_of() or thing.owner)
    return [implied(claim, "create", entity=phrase), amended(claim, entity="it")] if general else claim


@settles("listed", "view", "page_tells")
def _file_on_its_record(claim: Claim, around: Around) -> Claim | list[Claim]:
    """That the record's page names the file is what an upload is checked by."""
    upload = around.before[-1] if around.before and around.before[-1].kind == "upload" else None
    if not upload or claim.mood not in ("then", "can") or claim.actor not in ("", "they", upload.actor):
        return claim
    said = [re.sub("(?:'s)? (?:name|page|files|attachments)$", "", words) for words in claim.slots.values()]
    there = [around.same_kind(words, upload.slots.get("entity", "?")) or words == "page" for words in said]
    the_file = [words == "it" or around.words.among(bare(words), "files") for words in said]
    is_field = not around.words.find_thing(upload.slots["field"])
    return checked(claim) if is_field and any(the_file) and all(map(max, there, the_file)) else claim


@settles("listed", "unlisted", "shows_new")
def _list_by_its_name(claim: Claim, around: Around) -> Claim:
    """ "The Show All list" is a screen."""
    name = claim.slots.get("listed", "")
    is_screen = name and not around.thing(name) and around.words.screens(name) and "parent" not in claim.slots
    return recast(claim, listed="parent") if is_screen else claim


@settles("starts_with")
def _of_a_new_record(claim: Claim, around: Around) -> Claim | list[Claim]:
    phrase = claim.slots.get("entity", "")
    if around.before:
        return claim
    if not phrase:
        having = [e for e in around.words.app.entities if around.words.find_field(e, claim.slots.get("field", "?"))]
        phrase = having[0].name if len(having) == 1 else "it"
    return [implied(claim, "create", entity=phrase), amended(claim, entity="it")]


@settles("unlisted")
def _shut_after_leaving(claim: Claim, around: Around) -> Claim:
    """What cannot be opened after a sign-out cannot be opened by whoever signed out."""
    if around.action != "sign_out" or around.spoken_of() or "someone" in claim.slots:
        return claim
    return in_mood(recast(claim, "view"), "cannot", "they")


@settles("listed", "unlisted")
def _for_its_holder(claim: Claim, around: Around) -> Claim:
    """A record is looked for in the list of what it was made in: "for its domain" names no person."""
    whose, thing = claim.slots.get("someone", ""), around.thing(claim.slots.get("entity", ""))
    if not (thing and re.match("(its|that) ", whose)):
        return claim
    field = around.words.find_field(thing.entity, whose)
    holds = around.words.same(bare(whose), thing.entity.parent) or (field and field.kind == "choice")
    return recast(claim, someone="") if holds else claim


@settles("listed", "keeps")
def _the_others_stay(claim: Claim, around: Around) -> Claim:
    """That a deleted record is gone is believed only while another is still listed."""
    others = re.fullmatch("(?:the |all )*(?:other|remaining) (.+)", claim.slots.get("entity", ""))
    if not (others and around.action == "delete" and around.same_kind(others[1], "it")):
        return claim
    return recast(amended(claim, entity="it"), "unlisted")


@settles("persists", "keeps", "listed")
def _what_is_kept(claim: Claim, around: Around) -> Claim:
    """What a clearing keeps is left alone, and what a change keeps is stored."""
    cleared = any(one.kind == "clears" for one in around.before)
    return recast(claim, "keeps") if cleared else recast(claim, "persists") if claim.kind == "keeps" else claim


@settles("listed")
def _with_its_peers(claim: Claim, around: Around) -> Claim:
    """A bill listed "with the paid bills" is among them. One listed "with the amounts" is not."""
    peers = claim.slots.get("peers", "").rpartition("'s ")[2]
    return recast(claim, peers="listed") if peers and around.same_kind(peers, claim.slots["entity"]) else claim


@settles("listed")
def _value_on_its_record(claim: Claim, around: Around) -> Claim:
    """After a change to a project's note, what is "shown on that project" is the note."""
    changed = around.before[-1].slots if around.before and around.before[-1].kind == "update" else {}
    record = claim.slots.get("parent", "")
    if "field" not in changed or claim.slots["entity"] != "it" or not re.match("(the|that) ", record):
        return claim
    if not around.same_kind(record, changed.get("entity", "")):
        return claim
    return recast(amended(claim, entity=record, field=changed["field"]), "shows_new", parent="")


@settles("shows_new", "page_tells", "persists")
def _new_record(claim: Claim, around: Around) -> Claim:
    """After "adds a comment", "the new comment" is no value of a field."""
    name = claim.slots.get("field") or claim.slots.get("fields", "")
    changed = next((one.slots["field"] for one in around.before if one.kind == "update" and "field" in one.slots), "")
    if claim.kind != "page_tells" and name and changed.lower().endswith(f" {name.lower()}"):
        claim = amended(claim, field=changed)  # After a change to the email address, "the new address" is that.
    if claim.kind == "shows_new" and not around.thing(claim.slots.get("entity", "")):
        claim = recast(claim, entity="parent")  # "The Roadmap shows the new name" speaks of a screen.
    if around.action != "create" or not name or not around.same_kind(name, "it"):
        return claim
    return amended(recast(claim, "listed", entity="parent", page="", field="", fields=""), entity=f"the {name}")


@settles("listed", "unlisted", "listed_under")
def _where_it_is_seen(claim: Claim, around: Around) -> Claim:
    slots = claim.slots
    thing = around.thing(slots.get("entity", ""))
    filtered = around.action in ("filter_by", "choose_filter") or ("filters" in slots and not around.before)
    if filtered and thing and len(thing.states) == 1:  # "Done tasks are not shown" there: only the others are.
        return amended(
            recast(claim, "only", filters="filter"), entity="non-" * (claim.kind == "unlisted") + bare(slots["entity"])
        )
    place = slots.get("filters") or slots.get("parent", "")
    is_filter = thing and any(around.words.same(one.name, place) for one in thing.entity.listing.filters)
    if claim.kind == "listed_under" and (is_filter or not around.words.screens(place)):
        return amended(claim, filters=place.replace(" under ", " "))
    if claim.kind == "listed_under":
        return recast(claim, "listed", filters="parent")
    if claim.kind == "listed" and is_filter:
        return recast(claim, "listed_under", parent="filters")
    if around.action in ("search", "filter_by", "choose_filter") and "filters" not in slots:
        # That a record is in the list at all says nothing about a search or a filter.
        found = (claim.kind, around.action) == ("listed", "search")
        return recast(claim, "only_matching" if found else "seen_while_narrowed", listed="")
    if "filters" in slots and "listed" not in slots:
        claim = recast(claim, filters="listed")
    state = bare(claim.slots.get("listed", ""))
    if state and not around.thing(state) and around.thing(f"{state} ones"):  # "The closed list"
        claim = amended(claim, listed=f"{state} ones")
    return amended(claim, end="end") if slots.get("end") == "last" else claim


@settles(
    "listed", "unlisted", "shows_new", "in_state", "lands", "lands_after_writing", "asks_sign_in", "leaves_view",
    "loses_access", "listed_under", "error", "trims", "focus", "field_emptied", "filter_selected", "struck", "moved",
    "asks_confirmation", "starts_with", "greets", "reassures",
)  # fmt: skip
def _promptly(claim: Claim, around: Around) -> Claim:
    """Each check comes right after its action. But a new look at a list doesn't show that it changed in place."""
    things = around.spoken_of()
    in_place = claim.kind in ("listed", "unlisted", "shows_new", "in_state") and not (
        things and things[-1].entity.listing.link
    )
    return claim if in_place else recast(claim, at_once="")


@settles("struck", "moved", "discards")
def _about_the_record_in_hand(claim: Claim, around: Around) -> Claim:
    phrase, things = claim.slots.get("entity", ""), around.spoken_of()
    thing = around.thing(phrase)
    if thing and things and thing == Thing(things[-1].entity):
        return recast(claim, entity="")
    return (
        recast(claim, entity="field") if claim.kind == "struck" and not thing and "field" not in claim.slots else claim
    )


def _is_a_person(phrase: str, around: Around) -> bool:
    return bool(around.words.configured(phrase)) or around.words.among(bare(phrase).rpartition(" ")[2], "any_user")


@settles("hidden_from")
def _hidden_place(claim: Claim, around: Around) -> Claim | list[Claim]:
    where = claim.slots["actors"]
    if (around.thing(where) or around.words.screens(where)) and not _is_a_person(
        where, around
    ):  # "Gone from the folder"
        return [recast(claim, "unlisted", actors="parent")]
    if around.thing(claim.slots["entity"]) or claim.slots["entity"].lower() in PRONOUNS:
        return claim
    return recast(claim, "view", actors="").model_copy(update={"mood": "cannot", "actor": claim.slots["actors"]})


@settles("erase", "optional", "create_flawed")
def _omission(claim: Claim, around: Around) -> Claim:
    """A record with no value in a field is a mistake if a refusal follows, and otherwise a record like any other."""
    refused = claim.mood == "cannot" or any(one.kind in (*REFUSALS, "unlisted", "says") for one in around.after[:1])
    deletes = around.outcome == "unlisted" and re.search("delet|remov", around.after[0].words)
    if claim.kind == "erase" and "maybe_new" in claim.slots and refused and not deletes:
        return recast(claim, "create_flawed", maybe_new="")
    if claim.kind == "optional" and "entity_field" in claim.slots:
        *record, field = split(bare(claim.slots["entity_field"]))
        claim = recast(amended(claim, entity=" ".join(record), field=field), entity_field="")
    if claim.kind == "optional":
        return recast(claim, "create", field="omitted").model_copy(update={"mood": "can"})
    if claim.kind == "create_flawed" and not refused and claim.slots.keys() == {"entity", "field"}:
        return recast(claim, "create", field="omitted")
    return claim


@settles("view", "create", "update", "delete", "set_state")
def _denial(claim: Claim, around: Around) -> Claim:
    """If access is denied when a guest opens it, a guest cannot open it."""
    refusals = ("denied", "asks_sign_in") if claim.kind == "view" else ("denied", "rejects_it", "asks_sign_in")
    if not (claim.mood == "when" and claim.actor and around.outcome in refusals):
        return claim
    able = around.before and around.before[-1].mood == "can" and claim.actor == "someone"  # "…but any attempt to…"
    return claim.model_copy(update={"mood": "cannot", "actor": around.before[-1].actor if able else claim.actor})
