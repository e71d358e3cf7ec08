"""Ideas from what is done, to what and by whom: from the claims where there are any, and else from the main verb."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import inflection

from ...core.requirements import Claim, Requirement
from ...core.words import article, stem, stems
from .seed import Seed, family, rules
from .sentences import Demand, Outline, any_of, lowered, shortened, theirs

_DETERMINERS = re.compile(r"^(?:(?:an?|the|that|this|each|every|all|any|two|their|its|own|same|new|existing) )+", re.I)
_MAX_WORDS = 9


@dataclass(frozen=True)
class Deed:
    action: str
    """A family of rules, or nothing."""
    do: str
    """As it stands after "to"."""
    because: str
    actor: str = ""
    denied: bool = False
    thing: str = ""
    fields: str = ""
    verb: str = ""
    """The author's own, where it says more than the action."""

    @property
    def many(self) -> str:
        """Its object, if that is a plural."""
        plural = self.thing.endswith("s") and inflection.singularize(self.thing) != self.thing
        return bare(self.thing) if plural else ""


def bare(phrase: str) -> str:
    """The grammar keeps "comment on" together, as the thing that is made."""
    return _DETERMINERS.sub("", lowered(phrase)).removesuffix(" on")


def _one(phrase: str) -> str:
    return article(inflection.singularize(bare(phrase))) if phrase else ""


def field_of(claim: Claim) -> str:
    """The field that a rule about values speaks of, as in "the title of a page"."""
    field, entity = claim.slots.get("field") or claim.slots.get("entity_field"), claim.slots.get("entity", "")
    if not field:
        return ""
    owner = f" of {_one(entity)}" * bool(entity and not any_of("pronouns").fullmatch(entity))
    return f"the {inflection.singularize(bare(field))}{owner}"


def sure_claims(requirement: Requirement) -> list[Claim]:
    """Those of a sentence that was read only in part are too often mistaken to build on."""
    return [] if requirement.leftover else requirement.claims


def deeds_of(requirement: Requirement, outline: Outline) -> list[Deed]:
    """`act` is the grammar's kind for a verb that it doesn't know."""
    claims = sure_claims(requirement)
    by_verb = not claims or any(claim.kind == "act" for claim in claims)
    return [*_claimed(claims), *(filter(None, map(_stated, outline.demands)) if by_verb else ())]


def _claimed(claims: list[Claim]) -> Iterator[Deed]:
    thing, triggered = "", False
    for claim in map(_settled, claims):
        triggered |= claim.mood == "when"
        named = claim.slots.get("entity") or claim.slots.get("listed", "")
        thing = thing if any_of("pronouns").fullmatch(named or "it") else theirs(named)
        if not (entry := rules("claims").get(claim.kind)):
            continue
        # "The Admin area" and "their own ticket" are particular things, and stay as they were said.
        particular = claim.kind == "view" or " own " in thing
        one = lowered(thing) if particular else _one(thing)
        many = inflection.pluralize(bare(thing)) if thing else ""
        if thing or "{" not in entry["do"]:
            do = entry["do"].format(one=one, many=many)
            fields = claim.slots.get("fields") or claim.slots.get("field", "")
            # A right that comes or goes with an event says nothing of the actor as such.
            actor = lowered(claim.actor) if claim.mood in ("can", "cannot") and not triggered else ""
            yield Deed(
                entry["action"],
                do,
                claim.words,
                actor,
                claim.mood == "cannot",
                one,
                fields,
                claim.slots.get("state", ""),
            )


def _settled(claim: Claim) -> Claim:
    """The grammar leaves it to the application whether "add X to Y" gives access. Here, it does if X is a person."""
    member = claim.slots.get("member", "")
    if claim.kind in ("grant", "revoke") and member and not any_of("persons").search(member):
        kind = "create" if claim.kind == "grant" else "delete"
        return claim.model_copy(update={"kind": kind, "slots": {"entity": member}})
    return claim


def _stated(demand: Demand) -> Deed | None:
    """From "X shall verb Y" or "Y shall be verbed". A state, as in "shall be available", is no deed."""
    predicate = re.sub(r"^(?:\w{4,}ly |also )", "", demand.predicate)
    actor = demand.subject if demand.ability and not demand.conditions else ""
    if allowed := re.match(r"(?:allow|enable|permit|let)s? (.{1,40}?) to (.+)", predicate):
        actor, predicate = allowed.groups()
    if not demand.subject:
        return None
    verb, _, rest = predicate.partition(" ")
    if verb == "be":
        participle = stem(rest.partition(" ")[0])
        verb = next((one for verbs in rules("verbs").values() for one in verbs if stem(one) == participle), "")
        actor, rest = "", demand.subject
    if not verb or any_of("refusing").match(verb) or any_of("states").fullmatch(verb):
        return None
    thing = re.split(rules("words")["end_of_object"], f" {rest}")[0].strip()
    do = f"{verb} {thing}".strip() if thing and verb.isalpha() else predicate
    do = shortened(do, _MAX_WORDS)
    action = next((action for action, verbs in rules("verbs").items() if _starts(predicate, verb, verbs)), "")
    return Deed(action, do, demand.predicate, actor, demand.denied, thing if do.endswith(thing) else "", verb=verb)


def _starts(predicate: str, verb: str, verbs: list[str]) -> bool:
    return verb.lower() in verbs or any(f"{predicate.lower()} ".startswith(f"{one} ") for one in verbs)


def from_deed(deed: Deed, roles: Collection[str]) -> Iterator[Seed]:
    actor = re.sub(r"(?i)^only ", "", deed.actor)
    blanks = {"do": deed.do, "thing": deed.thing, "fields": deed.fields, "actor": _somebody(actor)}
    if deed.denied:
        yield from family("denied", deed.because, **blanks)
        return
    if actor != deed.actor:
        others = [article(role) for role in roles if not set(stems(role)) <= set(stems(actor))]
        for other in [*others, "a visitor who has not signed in"]:
            yield from family("only", deed.actor, other=other, **blanks)
    elif " own " in deed.do:
        yield from family("own", deed.because, foreign=re.sub(r"\w+ own ", "somebody else's ", deed.do), **blanks)
    elif deed.action not in ("", "sign_in", "sign_out"):
        yield from _without_the_right(deed)
    yield from family(deed.action, deed.because, **blanks)


def from_any_deed(deed: Deed) -> list[Seed]:
    """What can be said even where the verb is unknown."""
    return (
        [] if deed.denied else [*_without_the_right(deed), *family("doing", deed.because, do=deed.do, many=deed.many)]
    )


def _without_the_right(deed: Deed) -> list[Seed]:
    actor = "" if any_of("visitors").search(deed.actor) else _somebody(deed.actor)
    return family("granted", deed.because, do=deed.do, actor=actor)


def _somebody(actor: str) -> str:
    return "" if any_of("anybody").fullmatch(actor) or any_of("pronouns").fullmatch(actor) else actor


def from_rules(requirement: Requirement) -> Iterator[Seed]:
    """What is said of a field's values. Lengths are left to the limits."""
    for claim in sure_claims(requirement):
        if claim.kind in ("rejects", "create_flawed"):
            flaw = next((slot for slot in rules("flaws") if slot in claim.slots), "")
            yield from family(rules("flaws").get(flaw, "required"), claim.words, what=field_of(claim))
        elif claim.kind in rules("outcomes"):
            yield from family(claim.kind, claim.words, what=field_of(claim), said=lowered(claim.words))
