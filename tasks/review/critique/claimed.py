"""The commitments in a requirement's claims. They see through rewording, but exist only for what can be checked."""

import math
import re
from collections.abc import Hashable, Iterator

from ....core.requirements import Claim
from .commitments import Choice, Commitment, Limit, Stance, actors, bag
from .figures import number
from .passage import Passage
from .prose import gist, tokens_of

_PRONOUNS = ("it", "them", "one", "ones")
_FIELD = ("entity", "field", "entity_field")


def signature(claim: Claim) -> Hashable:
    slots = frozenset((slot, bag(words)) for slot, words in claim.slots.items())
    return claim.kind, claim.mood, bag(claim.actor), slots


def claimed(passage: Passage) -> Iterator[Commitment]:
    claims, words, thing = passage.requirement.claims, passage.text.rstrip("."), ""
    for at, claim in enumerate(claims):
        slots = {slot: thing if said.lower() in _PRONOUNS else said for slot, said in claim.slots.items()}
        thing = _named(slots) or thing
        scene = tuple(signature(one) for one in claims[:at] if one.mood in ("given", "when"))
        cause = tuple((one.kind, bag(one.actor), bag(*one.slots.values())) for one in claims[:at] if one.mood != "then")
        field, others = bag(*(slots.get(slot, "") for slot in _FIELD)) - {"new"}, slots.keys() - {*_FIELD}
        match claim.kind, claim.mood:
            case ("rejects" | "optional", _) | ("create_flawed", "can") if not others:
                yield Stance(passage, words, ("required", field), claim.kind == "rejects", scene)
            case ("rejects", _) if others == {"taken"}:
                head = _head(slots.get("field") or slots.get("entity_field", ""))
                yield Stance(passage, words, ("shared", head), False, scene, narrowed_by=field - {*head})
            case ("rejects", _) if others <= {"over", "under"} and not scene:
                low, high = (number(slots.get(slot, "")) for slot in ("under", "over"))
                yield Limit(passage, words, (field, "length"), low or -math.inf, high or math.inf)
            case ("listed" | "unlisted", _) if cause:
                place = bag(slots.get("listed", ""), slots.get("parent", "")) - bag(thing)
                yield Stance(passage, words, ("listed", bag(thing), place), claim.kind == "listed", cause)
            case ("lands", _) if cause:
                yield Choice(passage, words, ("lands", cause), bag(slots.get("screen", "")) - {"page", "screen"})
            case ("sorted", "then") if "field" in slots:
                yield Choice(passage, words, ("sorted", cause, bag(thing)), bag(slots["field"]))
            case (_, "can" | "cannot") if "guess" not in slots:
                yield from _permissions(passage, claim, slots, scene)


def _named(slots: dict[str, str]) -> str:
    return slots.get("entity") or slots.get("listed", "")


def _head(name: str) -> tuple[str, ...]:
    return gist(tokens_of(re.split(" (?:of|in|on|for|with|that) ", name)[0]))[-1:]


def _permissions(passage: Passage, claim: Claim, slots: dict[str, str], scene: Hashable) -> Iterator[Stance]:
    head, verb = _head(_named(slots)), bag(slots.get("state", ""), slots.get("verb", ""))
    if not head and claim.kind not in ("sign_in", "sign_out"):
        return
    narrowed = bag(*slots.values(), "list" * ("listed" in slots)) - {*head} - verb
    words, only = passage.text.rstrip("."), claim.actor.lower().startswith("only ")
    for actor in actors(claim.actor):
        yield Stance(passage, words, (claim.kind, verb, head), claim.mood == "can", scene, actor, only, narrowed)
