"""From a requirement's text to claims. Every word ends up in a claim or is left over; none is dropped.

A text is cut at joints ("and", "so that", a comma). Of all the ways to cut it, the one that leaves the fewest words
unread wins, then the one with the fewest clauses. A clause takes its subject and mood from the one before it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, islice

from ...core.requirements import Claim, Mood
from .clauses import Reading, readings
from .grammar import grammar

MAX_WORDS = 80
_MAX_WORDINGS = 16
_TOKEN = re.compile(r'"[^"]*"|[,;]|\.(?= |$)|[^\s,;]+?(?=[,;]|\.?(?: |$))')
_PARTICIPLE = re.compile(r"(?:(?:after|when|once|while) )?[\w-]+ing\b", re.IGNORECASE)
_NEEDS_NO_OBJECT = ("sign_in", "sign_out", "wrong_password", "reload", "choose_filter", "same")


@dataclass(frozen=True)
class _Context:
    """What a clause inherits."""

    mood: Mood | None = None
    actor: str = ""
    was_action: bool = False


@dataclass(frozen=True)
class _Piece:
    words: str
    joint: str = ""
    claim: Claim | None = None


def read_claims(text: str) -> tuple[list[Claim], list[str]]:
    """The claims in the order in which they happen, and the words left over."""
    if len(text.split()) > MAX_WORDS:
        return [], [text]
    attempts = map(_read_whole, islice(_wordings(" ".join(text.split()).rstrip(".!")), _MAX_WORDINGS))
    plain = next(attempts)
    return next((attempt for attempt in chain([plain], attempts) if not attempt[1]), plain)


def _wordings(text: str) -> Iterator[str]:
    """The sentence, and then its paraphrases, those with the fewest changes first."""
    for rewrite in grammar().rewrites:
        text = rewrite(text)
    found = [text]
    for wording in found:
        yield wording
        found += [new for new in dict.fromkeys(say(wording) for say in grammar().paraphrases) if new not in found]


def _read_whole(text: str) -> tuple[list[Claim], list[str]]:
    pieces = _cut(_TOKEN.findall(text))
    leftover: list[str] = []
    for before, piece in zip([None, *pieces], pieces, strict=False):
        if piece.claim is None:
            joined = before is not None and before.claim is None
            words = _join([leftover.pop(), piece.joint, piece.words]) if joined else piece.words
            leftover.append(words)
    return _in_order([piece for piece in pieces if piece.claim]), leftover


def _join(tokens: list[str]) -> str:
    return re.sub(r" ([,;.])(?= |$)", r"\1", " ".join(filter(None, tokens)))


def _cut(tokens: list[str]) -> list[_Piece]:
    joints = [(joint.replace(",", ", ").split(), joint) for joint in grammar().joints]
    lowered = [token.lower() for token in tokens]

    def joints_at(index: int) -> list[tuple[int, str]]:
        if index == len(tokens):
            return [(index, "")]
        found = [(index + len(words), joint) for words, joint in joints if lowered[index : index + len(words)] == words]
        return [(after, joint) for after, joint in found if after < len(tokens)]

    @cache
    def best(start: int, joint: str, context: _Context) -> tuple[tuple[int, int], tuple[_Piece, ...]]:
        if start == len(tokens):
            return (0, 0), ()
        options = []
        for end in range(start + 1, len(tokens) + 1):
            if not (following := joints_at(end)):
                continue
            words = _join(tokens[start:end])
            claim, after = _read(words, joint, context)
            for next_start, next_joint in following:
                (unread, clauses), rest = best(next_start, next_joint, after)
                cost = (unread + (0 if claim else end - start + 1), clauses + 1)
                options.append((cost, (_Piece(words, joint, claim), *rest)))
        return min(options, key=lambda option: option[0])

    return list(best(0, "", _Context())[1])


def _read(words: str, joint: str, context: _Context) -> tuple[Claim | None, _Context]:
    rules = grammar()
    link = rules.joints.get(joint, "new")
    text, lead = re.sub(r"^then ", "", words, flags=re.IGNORECASE), None
    for phrase in sorted(rules.leads, key=len, reverse=True):
        if text.lower().startswith(f"{phrase} ") and link in ("new", "same", "then", "comma"):
            text, lead = text[len(phrase) + 1 :], rules.leads[phrase]
            break
    if link in ("trailing", "until"):
        lead = "when"
    options = list(readings(text))
    # After a trigger, "remove it from the list" is what the system does; after "can", it is what the actor does.
    if not lead and not (link == "same" and context.was_action):
        options.sort(key=lambda reading: reading.is_action and not reading.modal.startswith("can"))
    for reading in options:
        if mood := _mood(reading, lead, link, context):
            actor = reading.actor or (context.actor if reading.is_action and link != "new" else "")
            kind = "becomes" if link == "purpose" else reading.kind
            claim = Claim(words=words, kind=kind, mood=mood, actor=actor, slots=reading.slots)
            return claim, _Context(mood, actor or context.actor, reading.is_action)
    return None, replace(context, mood="when" if lead else context.mood)


def _mood(reading: Reading, lead: str | None, link: str, context: _Context) -> Mood | None:
    """The mood that a reading has in this place, if it can stand here at all."""
    ability = reading.modal if reading.modal in ("can", "cannot") else None
    if link == "purpose":  # "...to make it active again"
        return "then" if reading.kind == "set_state" and not reading.actor and context.was_action else None
    if link == "contrast":  # "...while the outsider cannot"
        return ability if reading.actor else None
    if link == "or":  # Only a denial spreads over "or".
        return (
            "cannot"
            if context.mood == "cannot" and reading.is_action and not (reading.actor or reading.modal)
            else None
        )
    if lead:
        return None if ability else "given" if lead == "given" else "when"
    if ability:
        return ability if reading.actor or context.actor else None
    if not reading.is_action:
        continues = link == "same" and context.mood in ("when", "given")
        return context.mood if continues else "then"
    if reading.actor and reading.modal == "plain" and reading.kind == "view":  # "...shall see the list"
        return "can"
    if reading.actor and context.mood == "given":
        return "when"
    listing = link == "same" or (link in ("then", "comma") and not reading.actor)
    if link == "comma" and context.mood == "cannot" and context.was_action and not (reading.actor or reading.modal):
        return "cannot"  # "Cannot add, edit or delete". With "and", it may deny each or only all, and is left over.
    inherits = listing and context.was_action and context.mood in ("when", "given", "can") and not reading.modal
    return context.mood if inherits and (context.mood != "can" or not reading.actor) else None


def _in_order(pieces: list[_Piece]) -> list[Claim]:
    """Put a trailing trigger before its outcome, share an object between verbs, and spell out what is implied."""
    claims: list[Claim] = []
    sentence = 0
    for index, piece in enumerate(pieces):
        assert piece.claim
        claim, link = piece.claim, grammar().joints.get(piece.joint, "new")
        if link == "new":
            sentence = len(claims)
        if claim.kind == "same" and claims:
            claim = claims[-1].model_copy(update={"words": claim.words, "mood": claim.mood, "actor": claim.actor})
        elif (
            claim.mood != "then"
            and claim.kind not in _NEEDS_NO_OBJECT
            and not claim.slots.keys() - {"state", "renaming"}
        ):
            later = (
                p.claim.slots["entity"]
                for p in pieces[index:]
                if p.claim and p.claim.mood == claim.mood and "entity" in p.claim.slots
            )
            if entity := next(later, None):
                claim.slots = claim.slots | {"entity": entity}
        if claim.mood == "when" and not claim.actor and _PARTICIPLE.match(claim.words):
            # In "after signing out, a clerk…", it is the clerk who signs out.
            after = pieces[index + 1].claim if index + 1 < len(pieces) and link != "trailing" else None
            main = after or (claims[-1] if claims and link == "trailing" else None)
            claim.actor = (main.actor or main.slots.get("someone", "")) if main else ""
        if link == "trailing":
            claims.insert(sentence, claim)
        elif link == "until" and claims and claims[-1].mood in ("can", "cannot"):
            opposite = "can" if claims[-1].mood == "cannot" else "cannot"
            claims += [claim, claims[-1].model_copy(update={"words": f"until {claim.words}", "mood": opposite})]
        else:
            claims.append(claim)
    return claims
