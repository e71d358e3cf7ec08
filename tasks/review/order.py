"""From a sentence's clauses to its claims: triggers before outcomes, pronouns after what they stand for, and what is
implied spelled out.
"""

import re

from ...core.requirements import Claim
from ...core.words import stems
from .clauses import readings
from .moods import Piece
from .syntax import SOMEONE

_NEEDS_AN_OBJECT = ("create", "update", "delete", "view", "set_state", "act", "search")
_ALWAYS_SO = (
    "rejects",
    "optional",
    "trims",
    "counts",
    "clears",
    "only",
    "sorted",
    "hidden_from",
    "list_tells",
    "page_tells",
    "says",
    "greets",
    "starts_with",
)
_ANSWERS = (
    "asks_confirmation",
    "asks_sign_in",
    "error",
    "denied",
    "lands",
    "only",
    "only_matching",
    "says",
    "lands_after_writing",
    "still_narrowed",
    "no_error_page",
    "greets",
)
"""What is told to whoever acted."""
_OF_A_RESULT = ("listed", "unlisted", "listed_under", "struck", "moved", "persists", "offered")
_PRONOUNS = ("it", "them")
_WHOEVER_ACTS = re.compile(r"they|them|I|me|he|she|him|her|(the|that) (user|person)", re.IGNORECASE)
_RESULTING = re.compile(r"(?:an? |the )?(?:(new|newly \w+)|(\w+ed))(?: (?:new|newly \w+))? (.+)", re.IGNORECASE)


def in_order(pieces: list[Piece]) -> list[Claim]:
    claims: list[Claim] = []
    insert_at, trailing = 0, False
    for index, piece in enumerate(pieces):
        claim = _claim(piece, pieces[index + 1 :], claims)
        last_words = bool(claims) and claims[-1].mood == "then" and all(one.mood == "when" for one in pieces[index:])
        goes_on = trailing and piece.link == "same" and claim.mood in ("when", "given")
        trailing = piece.link == "trailing" or goes_on or (piece.link == "comma" and last_words)
        if trailing and claims[-1:] and piece.link == "trailing" and _turns_round(claims):
            insert_at = len(claims) - 1
        if trailing:
            claims.insert(insert_at, claim)
            insert_at += 1
        elif piece.link == "until":
            claim.actor = claim.actor or (claims[-1].actor if claims else "")
            opposite = {"can": "cannot", "cannot": "can"}.get(claims[-1].mood) if claims else None
            claims += [claim, *(claims[-1].model_copy(update={"mood": opposite}) for _ in [opposite] if opposite)]
        else:
            # A trailing trigger belongs before the whole of its main clause, and after any trigger before that.
            if piece.link == "new" or (claims[-1:] and claims[-1].mood in ("when", "given")) or piece.link == "then":
                insert_at = len(claims)
            claims.append(claim)
    _name_first(claims)
    return [one for claim in _with_cause(_without_echoes(claims)) for one in _spelled_out(claim)]


def _claim(piece: Piece, later: list[Piece], earlier: list[Claim]) -> Claim:
    reading, mood = piece.reading, piece.mood
    assert reading
    if mood == "does":
        mood = "when" if next((one.mood for one in later if one.mood != "does"), None) == "then" else "can"
    if reading.kind == "same" and (echoed := _last_ability(earlier)):
        return echoed.model_copy(update={"words": piece.words, "mood": mood, "actor": reading.actor}, deep=True)
    kind = "becomes" if (piece.link, reading.kind) == ("purpose", "in_state") else reading.kind
    claim = Claim(words=piece.words, kind=kind, mood=mood, actor=reading.actor, slots=reading.slots)
    for other in later:  # "Add, rename and delete a folder", "be edited and deleted by a clerk"
        if not (other.reading and other.borrows and other.reading.is_action and other.mood == piece.mood):
            break
        if reading.passive and claim.actor == SOMEONE:
            claim.actor = other.reading.actor
        if kind in _NEEDS_AN_OBJECT and not claim.slots.keys() - {"state", "renaming", "verb"}:
            claim.slots |= {
                name: other.reading.slots[name] for name in ("entity", "field") if name in other.reading.slots
            }
    return claim


def _turns_round(claims: list[Claim]) -> bool:
    """In "can add bills, but cannot after being removed", the trigger belongs to the second alone."""
    return {claim.mood for claim in claims[-2:]} == {"can", "cannot"} and claims[-1].kind == claims[-2].kind


def _last_ability(claims: list[Claim]) -> Claim | None:
    """What "…and a guest cannot" leaves unsaid."""
    return next((claim for claim in reversed(claims) if claim.mood in ("can", "cannot")), None)


def is_loose(claims: list[Claim]) -> bool:
    """Whether a sentence was read as an outcome of nothing, or as a trigger of nothing."""
    uncaused = any(claim.mood == "then" and claim.kind not in _ALWAYS_SO for claim in claims[:1])
    return uncaused or any(claim.mood in ("given", "when") for claim in claims[-1:])


def _name_first(claims: list[Claim]) -> None:
    """In "after signing out, a clerk…" and "a bill is gone once it is deleted", the name comes after its pronoun."""
    first = next((index for index, claim in enumerate(claims) if claim.mood == "when"), len(claims))
    if first + 1 >= len(claims) or any(claim.mood != "given" for claim in claims[:first]):
        return
    trigger, main = claims[first], next((one for one in claims[first:] if one.mood != "when"), claims[-1])
    person = main.actor or main.slots.get("someone") or main.slots.get("actors", "")
    answered = trigger.actor == SOMEONE and main.kind in _ANSWERS
    if trigger.slots.get("member", "").lower() in _PRONOUNS and person:
        trigger.slots["member"] = person
        if re.match("an? ", main.actor, re.IGNORECASE):  # It is the one who was added, and not any other of that role.
            main.actor = "that user"
    elif not first and person and (trigger.actor.lower() in ("", "they", "he", "she") or answered):
        trigger.actor = person
    named = "it" if trigger.slots.get("fields", "").startswith('"') else main.slots.get("entity", "it")
    unnamed = trigger.slots.get("entity", "it" if "field" in trigger.slots or trigger.kind in _NEEDS_AN_OBJECT else "")
    if unnamed.lower() in _PRONOUNS and named.lower() not in _PRONOUNS and not first:
        trigger.slots["entity"], main.slots["entity"] = named, "it"
    elif unnamed.lower() in _PRONOUNS and main.kind == "sign_in" and not _WHOEVER_ACTS.fullmatch(person):
        trigger.slots["entity"], main.actor = person, "that user"


def _without_echoes(claims: list[Claim]) -> list[Claim]:
    """That an outcome is shown to the one who acted adds nothing to it."""
    actor = ""
    for claim in claims:
        person = claim.slots.get("someone", "")
        echo = _WHOEVER_ACTS.fullmatch(person) or (actor and stems(person) == stems(actor))
        if claim.mood == "then" and echo and claim.kind not in ("signed_in", "rejects"):
            del claim.slots["someone"]
        actor = claim.actor or (person if claim.kind == "signed_in" else actor)
    return claims


def _with_cause(claims: list[Claim]) -> list[Claim]:
    """ "A deleted bill is no longer listed" and "bills survive a reload" leave their trigger unsaid."""
    first = next((claim for claim in claims if claim.kind != "reload"), None)
    if first is None:
        return claims
    about_account = (first.kind, first.mood) == ("sign_in", "cannot")
    phrase = first.actor if about_account else first.slots.get("entity", "")
    found = _RESULTING.fullmatch(phrase)
    if found and (about_account or first.kind in _OF_A_RESULT):
        verb = found[2] or ("added" if found[1].lower() == "new" else found[1].split()[1])
        cause = f"someone {verb} a {found[3]}"
    elif first.kind == "persists" and phrase and first.slots.keys() <= {"entity", "again"}:
        cause = f"someone adds {re.sub('^(the|my|their) ', '', phrase, flags=re.IGNORECASE)}"
    else:
        return claims
    reading = next((one for one in readings(cause) if one.is_action and one.finite), None)
    if reading is None:
        return claims
    for claim in claims:
        claim.actor = "that user" if about_account and claim.actor == phrase else claim.actor
    if not about_account:
        first.slots["entity"] = "it"
    return [Claim(words=phrase, kind=reading.kind, mood="when", actor=SOMEONE, slots=reading.slots), *claims]


def _spelled_out(claim: Claim) -> list[Claim]:
    """ "Change the title and the note" is two claims. So is "without a title or a note", but not "title or note"."""
    if claim.kind == "manage" and claim.mood in ("can", "cannot"):
        return [claim.model_copy(update={"kind": kind}) for kind in ("create", "update", "delete")]
    fields = claim.slots.get("each", "")
    denies = claim.mood == "cannot" or claim.kind in ("rejects", "create_flawed")
    if not fields or (" or " in fields and not denies and claim.kind != "sorted"):
        return [claim]
    rest = {name: words for name, words in claim.slots.items() if name != "each"}
    names = (re.sub(r"^(an?|the|its|by) ", "", name) for name in re.split(r",? (?:and|or) |, ", fields))
    return [claim.model_copy(update={"slots": rest | {"field": name}}) for name in names]
