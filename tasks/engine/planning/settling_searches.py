"""Settling what is searched for, and what is then found."""

import re

from ....core.requirements import Claim
from .settling import Around, Rules, amended, checked, implied, in_mood, recast
from .vocabulary import bare, is_definite

settles = Rules()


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


@settles("error")
def _no_mistake_before(claim: Claim, around: Around) -> Claim:
    """What a search "reports" is a text like any other."""
    is_text = claim.slots.get("saying", "").startswith('"') and not re.search("error|warn", claim.words)
    return recast(claim, "says", saying="text") if is_text and around.action.startswith("search") else claim


@settles("nothing_found", "unlisted")
def _found_nowhere(claim: Claim, around: Around) -> Claim:
    searched = around.before and around.before[-1].kind == "unfindable"
    return checked(claim) if searched and set(claim.slots.values()) <= {"it"} else claim
