"""What a requirement commits to, in a form that can be set against another's.

Claims see through rewording, and exist only for what Surveyor can check. Statements exist for any sentence, and must
match more closely. Both are used.
"""

import math
import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cache

from ....core.requirements import Claim
from .figures import Figure, figures, number
from .passage import Passage
from .prose import Span, among, data, gist, sense, senses, tokens_of
from .statements import Statement

Words = frozenset[str]
NOBODY: Words = frozenset()
EVERYBODY: Words = frozenset(("everybody",))
_PRONOUNS = ("it", "them", "one", "ones")
_NAMING = ("entity", "listed")
_FIELD = ("entity", "field", "entity_field")
_NEGATED_BOUND = {"over": "at most", "under": "at least"}


@dataclass(frozen=True)
class Stance:
    """That something is so, or is not."""

    passage: Passage
    words: str
    topic: Hashable
    holds: bool
    actor: Words = NOBODY
    only: bool = False
    narrowed_by: Words = frozenset()
    """What is denied of invoices is denied of paid invoices."""


@dataclass(frozen=True)
class Limit:
    """That a measure keeps within a range; or, if `offered`, that it may reach both ends of it."""

    passage: Passage
    words: str
    topic: Hashable
    low: float = -math.inf
    high: float = math.inf
    offered: bool = False


@dataclass(frozen=True)
class Choice:
    """That something which has one value has this one."""

    passage: Passage
    words: str
    topic: Hashable
    value: Words


def commitments(passage: Passage) -> list[Stance | Limit | Choice]:
    stated = [one for statement in passage.statements for one in _of_statement(passage, statement)]
    limited = {one.topic for one in stated if isinstance(one, Limit)}
    claimed = _of_claims(passage) if passage.is_read else ()
    return [*(one for one in claimed if not (isinstance(one, Limit) and one.topic in limited)), *stated]


def _bag(text: str) -> Words:
    return frozenset(gist(tokens_of(text))) - {"of"}


def _actors(text: str) -> Iterator[Words]:
    for one in re.split(r",? (?:and|or|nor) |, ", text.lower()):
        named = _bag(one) - {"onli", "no", "nobodi", "someon", "somebodi"}
        yield EVERYBODY if named & senses("everybody") else named


def signature(claim: Claim) -> Hashable:
    return (
        claim.kind,
        claim.mood,
        _bag(claim.actor),
        frozenset((slot, _bag(words)) for slot, words in claim.slots.items()),
    )


def _of_claims(passage: Passage) -> Iterator[Stance | Limit | Choice]:
    claims, words, thing = passage.requirement.claims, passage.text.rstrip("."), ""
    for at, claim in enumerate(claims):
        slots = {slot: thing if said.lower() in _PRONOUNS else said for slot, said in claim.slots.items()}
        thing = next((slots[slot] for slot in _NAMING if slot in slots), thing)
        scene = tuple(signature(one) for one in claims[:at] if one.mood in ("given", "when"))
        cause = tuple(
            (one.kind, _bag(one.actor), _bag(" ".join(one.slots.values()))) for one in claims[:at] if one.mood != "then"
        )
        field = _bag(" ".join(slots.get(slot, "") for slot in _FIELD)) - {"new"}
        others = slots.keys() - {*_FIELD}
        match claim.kind, claim.mood:
            case ("rejects", _) if not others:
                yield Stance(passage, words, ("required", scene, field), True)
            case ("optional", _) | ("create_flawed", "can") if not others:
                yield Stance(passage, words, ("required", scene, field), False)
            case ("rejects", _) if others and others <= {"over", "under"} and not scene:
                low, high = (number(slots.get(slot, "")) for slot in ("under", "over"))
                yield Limit(passage, words, (field, "length"), low or -math.inf, high or math.inf)
            case ("listed" | "unlisted", _) if cause:
                place = _bag(f"{slots.get('listed', '')} {slots.get('parent', '')}") - _bag(thing)
                yield Stance(passage, words, ("listed", cause, _bag(thing), place), claim.kind == "listed")
            case ("lands", _) if cause:
                yield Choice(passage, words, ("lands", cause), _bag(slots.get("screen", "")) - {"page", "screen"})
            case ("sorted", "then") if "field" in slots:
                yield Choice(passage, words, ("sorted", cause, _bag(thing)), _bag(slots["field"]))
            case (_, "can" | "cannot") if "guess" not in slots:
                yield from _permissions(passage, claim, slots, scene)


def _permissions(passage: Passage, claim: Claim, slots: dict[str, str], scene: Hashable) -> Iterator[Stance]:
    named = next((slots[slot] for slot in _NAMING if slot in slots), "")
    head = gist(tokens_of(re.split(" (?:of|in|on|for|with|that) ", named)[0]))[-1:]
    if not head and claim.kind not in ("sign_in", "sign_out"):
        return
    act = claim.kind, _bag(slots.get("state", "") + slots.get("verb", ""))
    narrowed = _bag(" ".join(slots.values())) | ({"list"} if "listed" in slots else set())
    words = passage.text.rstrip(".")
    for actor in _actors(claim.actor):
        only = claim.actor.lower().startswith("only ")
        yield Stance(passage, words, (scene, act, head), claim.mood == "can", actor, only, narrowed - {*head} - act[1])


@cache
def _opposites(*classes: str) -> dict[str, str]:
    return {sense(second): sense(first) for name in classes for first, second in data(name).items()}


def _of_statement(passage: Passage, one: Statement) -> Iterator[Stance | Limit]:
    if one.mood == "need not" or not one.verb:
        return
    scene = frozenset(gist(one.condition)) - {"when", "if", "whenev"}
    verb, holds = sense(one.verb), not one.negated
    opposites = _opposites("opposite_verbs", "opposite_states") if one.passive else _opposites("opposite_verbs")
    if verb in opposites and (one.mood != "can" or one.negated) and not (one.negated and one.mood == "can"):
        verb, holds = opposites[verb], not holds
    subject = [token for token in one.subject if token.word not in ("no", "only")]
    if any(token.word in ("it", "they", "this", "them") for token in (*subject[:1], *one.rest[:1])) or not (
        subject or one.rest
    ):
        return  # What it stands for is not known.
    yield from _limits(passage, one, verb, holds)
    actor = NOBODY if one.by_system or one.passive else frozenset(gist(subject))
    things = _phrases([*subject, *one.rest] if one.passive else one.rest)
    if one.mood == "can" and not one.passive and not one.by_system:
        only = bool(one.subject) and one.subject[0].word == "only"
        for actor in _actors(" ".join(token.word for token in subject)):
            yield Stance(passage, one.words, (scene, "may", verb, things), holds, actor, only)
    else:
        yield Stance(passage, _with_condition(one), (scene, actor, verb, things), holds)


def _with_condition(one: Statement) -> str:
    return one.sentence.quote(0, one.end).rstrip(".!;, ") if one.condition else one.words


def _phrases(span: Span) -> Hashable:
    """The phrases in any order, each with its preposition. "The title of a page" is "a page's title"."""
    found: list[list[str]] = [[""]]
    for token in span:
        if token.word in among("prepositions") and token.word != "of":
            found.append([f"{token.word} "])
        elif token.word != "of":
            found[-1] += gist([token])
    return frozenset(frozenset(phrase) for phrase in found if phrase[1:])


def _limits(passage: Passage, one: Statement, verb: str, holds: bool) -> Iterator[Limit]:
    sentence = one.sentence
    found = [figure for figure in figures(sentence.words) if one.start <= figure.start and figure.end <= one.end]
    found = [figure for figure in found if figure.measure or (figure.counts and figure.bound not in ("", "exactly"))]
    in_condition = {token.start for token in one.condition}
    taken = {at for figure in found for at in range(figure.start, figure.end)}
    if len({figure.measure or figure.counts for figure in found}) != 1:
        return
    said = [
        token
        for at, token in enumerate(sentence.tokens)
        if at not in taken and (one.verb_at <= at < one.end or (at < one.start and token.start in in_condition))
    ]
    subject = [] if one.by_system else one.subject
    about = frozenset(gist([*subject, *said])) - senses("limit_words") - {"and", "but", sense("reject")}
    for figure in found:
        # In a condition, a figure says when; but "after 15 minutes" is the time that is demanded.
        if sentence.tokens[figure.end - 1].start not in in_condition or sentence.words[figure.start] == "after":
            offers = holds and (one.mood == "can" or verb in map(sense, ("accept", "support", "handle")))
            if limit := _limit(figure, holds, offers=offers and "only" not in sentence.words):
                yield Limit(passage, _with_condition(one), (about, figure.measure), *limit)


def _limit(figure: Figure, holds: bool, *, offers: bool) -> tuple[float, float, bool] | None:
    bound, value = figure.bound if holds else _NEGATED_BOUND.get(figure.bound), figure.value
    low = math.nextafter(value, math.inf) if bound == "over" else value
    high = math.nextafter(value, -math.inf) if bound == "under" else value
    if bound is None or not (bound or offers):
        return None
    if offers:
        return (low, low, True) if bound in ("over", "at least") else (high, high, True)
    if bound == "exactly":
        return value, value, False
    return (low, math.inf, False) if bound in ("over", "at least") else (-math.inf, high, False)
