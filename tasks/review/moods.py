"""A clause in its sentence: the words that it borrows from the clause before, and whether it is a trigger, an ability
or an outcome.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from operator import attrgetter
from typing import Literal

from ...core.requirements import Mood
from .clauses import Reading, readings
from .english import english, function_words, is_verbal
from .grammar import grammar
from .patterns import filled
from .syntax import PREPOSITIONS, SOMEONE, SYSTEM, Opening

Stance = Mood | Literal["does"]
"""A plain "an editor adds a page" is a trigger if an outcome follows, and otherwise an ability."""
_LISTING = ("same", "comma", "or", "but")
_LEAD = re.compile(f"({'|'.join(sorted(english('leads'), key=len, reverse=True))}) ", re.IGNORECASE)
_ONLY_BEFORE_AN_ACT = ("on", "upon", "by", "following")
_IN_TIME = ("after", "once", "until", "as soon as", "even after", "should")


@dataclass(frozen=True)
class Context:
    mood: Stance | None = None
    opening: Opening = field(default_factory=lambda: Opening(SYSTEM))
    was_action: bool = False
    wants_verb: bool = False
    """The piece before was only a subject."""


@dataclass(frozen=True)
class Piece:
    words: str
    joint: str
    link: str
    reading: Reading | None = None
    mood: Stance = "then"
    borrows: bool = False
    """It has no subject of its own."""
    doubt: int = 0


def read_clause(words: str, joint: str, context: Context) -> tuple[Piece, Context]:
    link = "predicate" if context.wants_verb else english("joints").get(joint, "new")
    openings = _leads(words, joint, link)
    for text, leading, lead in openings:
        for reading, borrows in _candidates(text, link, lead, context):
            unfit = (
                reading.finite if leading in _ONLY_BEFORE_AN_ACT else leading in _IN_TIME and reading.kind == "exists"
            )
            if not unfit and (mood := _mood(reading, lead, link, context, borrows)):
                link = "trailing" if (link, mood) == ("contrast", "given") else link
                after = Context(mood, reading.opening, reading.is_action)
                # "And the old one works" can be taken for a second object, and "to" is seldom a joint.
                doubt = reading.doubt + (link == "purpose") + (borrows and reading.opening.verb not in text)
                doubt += joint == "then" and borrows and not reading.is_action  # "…and the bill | then appears"
                return Piece(words, joint, link, reading, mood, borrows, doubt), after
    return Piece(words, joint, link), Context(openings[0][2] or context.mood, Opening(), context.was_action)


def starts_with_a_lead(words: str) -> bool:
    return bool(_LEAD.match(words))


def read_subject(words: str, joint: str, context: Context) -> Iterator[tuple[Piece, Context]]:
    """A subject that tells of an act is a trigger, and leaves a pronoun for the verb that follows."""
    link = english("joints").get(joint, "new")
    if not context.wants_verb and link in ("new", "same", "comma", "but", "then", "contrast"):
        for reading, pronoun in _acts_in(words):
            piece = Piece(words, joint, link, reading, "when", doubt=reading.doubt)
            yield piece, Context("when", Opening(pronoun), was_action=True, wants_verb=True)


@lru_cache(maxsize=4096)
def _acts_in(subject: str) -> tuple[tuple[Reading, str], ...]:
    found = []
    for pattern, clause, pronoun in grammar().subjects:
        if slots := pattern.match(subject):
            acts = (one for one in readings(filled(clause, slots)) if one.is_action and one.modal in ("", "tries"))
            if act := min((one for one in acts if one.finite or not one.actor), key=attrgetter("doubt"), default=None):
                found.append((replace(act, actor=act.actor or SOMEONE), pronoun))
    return tuple(found)


def _leads(words: str, joint: str, link: str) -> list[tuple[str, str, Mood | None]]:
    """The clause without the word that leads it in, that word, and the mood that it gives."""
    text = re.sub(
        r"^(?:(?:then|afterwards|however|otherwise|after that|from then on),? )+", "", words, flags=re.IGNORECASE
    )
    if link in ("trailing", "until"):
        return [(text, joint, "when")]
    found = _LEAD.match(text) if link in ("new", "same", "then", "but", "comma") else None
    if found and (link == "new" or found[1].lower() not in ("with", "should")):
        return [(text[found.end() :], found[1].lower(), english("leads")[found[1].lower()]), (text, "", None)]
    return [(text, "", None)]


def _candidates(text: str, link: str, lead: Mood | None, context: Context) -> list[tuple[Reading, bool]]:
    """Readings of the clause as it stands and with the words that it may have left out, likeliest first."""
    triggering = bool(lead) or (link == "same" and context.mood in ("when", "given"))
    own = readings(text) if link not in ("predicate", "purpose", "result") else ()
    # Without a subject, only a participle can stand alone: "after signing out", "once removed".
    found = [(one, False) for one in own if (one.opening.subject or (not one.finite and one.is_action))]
    for subject, completed in () if lead else _completions(text, link, context):
        found += [(one, True) for one in readings(completed) if one.opening.subject == subject and one.finite]

    def rank(candidate: tuple[Reading, bool]) -> tuple[int, bool, int]:
        """After a trigger, "it is removed from the list" is what the system does; after "when", what somebody does."""
        reading, borrows = candidate
        goes_on = borrows and context.was_action and link in _LISTING and reading.kind != "view"
        acting = goes_on or (reading.modal in ("can", "cannot") and reading.actor != SOMEONE)
        expected = "conditions" if triggering or link == "contrast" else "outcomes"
        if reading.kind in ("hidden_from", "greets"):  # These say more than that something can be opened, or not.
            return reading.doubt, False, -2 - reading.finite
        if reading.kind == "exists" and lead != "given":  # "If a bill is archived" tells of an act.
            return reading.doubt, False, 2
        return reading.doubt, not reading.finite, -1 if acting and reading.is_action else reading.section != expected

    return sorted(found, key=rank)


def _completions(text: str, link: str, context: Context) -> Iterator[tuple[str, str]]:
    """The subject that the clause may share with the one before, and the clause with it."""
    before, first = context.opening, text.split(" ")[0].lower()
    subject = before.subject
    if link in ("purpose", "result") or (link == "comma" and first.endswith("ing")):
        yield from ((one, f"{one} does {text}") for one in ("they", SYSTEM) if link != "result")
        yield from ((one, f"{one} {text}") for one in ("it", SYSTEM) if link == "result")
        return
    if not subject or link not in (*_LISTING, "predicate", "new", "then"):
        return
    # "Cannot add, edit or delete" denies each. With "and", it may deny each or only all, and is left over.
    spreads = link in (("or", "comma") if before.negated else ("same", "comma", "but"))
    if spreads and before.auxiliaries:
        yield (
            subject,
            f"{subject} {before.auxiliaries} {text}".replace(" to to ", " to ").replace(" to not to ", " to not "),
        )
    if link == "but" and before.negated and first in PREPOSITIONS:  # "…not in this list but in that one"
        affirmed = re.sub("not|no longer|never", "", before.auxiliaries)
        yield (
            subject,
            " ".join(f"{subject} {affirmed} {before.verb} {before.object * bool(before.verb)} {text}".split()),
        )
    if spreads and link == "or" and not before.auxiliaries:  # "No guest adds or deletes"
        yield subject, f"{subject} {text}"
    if link != "or" and not (before.negated and subject.lower().startswith(("no", "neither"))):
        yield subject, f"{subject} {text}"
    rest = re.sub("^(not|no longer) ", "", text)
    denial = text.removesuffix(rest)
    head = rest.split(" ")[0].lower()
    a_phrase = head in PREPOSITIONS
    an_object = before.plain_object and (head in function_words() or not is_verbal(head) or " " not in rest)
    if spreads and before.verb and (a_phrase or an_object) and (link != "but" or denial):
        kept = before.object if a_phrase else ""
        auxiliaries = before.auxiliaries or "does" * bool(denial)
        yield subject, " ".join(f"{subject} {auxiliaries} {denial} {before.verb} {kept} {rest}".split())


def _mood(reading: Reading, lead: Mood | None, link: str, context: Context, borrows: bool) -> Stance | None:
    """The mood that a reading has in this place, if it can stand here at all."""
    ability = reading.modal if reading.modal in ("can", "cannot") else None
    triggering = context.mood if context.mood in ("when", "given") else None
    if lead or (triggering and (link == "same" or (link == "comma" and borrows and reading.finite))):
        if reading.kind == "exists":
            return "given"
        if reading.section != "outcomes" and reading.modal in ("", "tries") and reading.kind != "same":
            return lead or triggering
        if lead or link == "same":
            return None
    if reading.section == "conditions":
        return "given" if link == "contrast" and reading.kind != "exists" else None
    if not reading.is_action:
        follows_nothing = link in ("purpose", "result") and context.mood in (None, "cannot")
        return None if follows_nothing or (link == "or" and not borrows) else "then"
    if link in ("purpose", "result") and not (link == "result" and ability):
        return None
    if link == "or" and not (borrows and ability == "cannot"):
        return None
    if ability:
        return ability if reading.actor else None
    if reading.modal == "tries":
        return "when" if reading.actor and not reading.opening.negated else None
    if not reading.actor:  # "Choosing a filter and reloading the page…"
        return "when" if link == "new" and not reading.finite else None
    if reading.actor == SOMEONE and reading.passive:
        return None
    if reading.kind in ("view", "same") and (reading.modal or context.mood in ("when", "then", "cannot")):
        return "can"  # "…shall see the list"
    if (link, context.mood, reading.kind, reading.modal) == ("then", "can", "sign_in", ""):
        return "can"  # "…after which the user signs in"
    return "does" if context.mood in (None, "given", "does") and not reading.modal and reading.kind != "act" else None
