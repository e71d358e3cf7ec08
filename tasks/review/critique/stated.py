"""The commitments in a text's statements. These exist for any sentence, but must match more closely than claims."""

import math
from collections.abc import Hashable, Iterator
from functools import cache

from .commitments import ALWAYS, UNSAID, Choice, Commitment, Limit, Stance, actors
from .figures import Figure, figures
from .passage import Passage
from .prose import Span, among, data, gist, quoted, sense, senses
from .statements import Statement

_DENIED_BOUND = {"over": "at most", "under": "at least"}
_PRONOUNS = ("it", "they", "this", "them")


def stated(passage: Passage) -> Iterator[Commitment]:
    """Beside a condition, a statement without one may well lean on it: "Otherwise, the bill shall not be sent"."""
    conditional = any(one.condition for one in passage.statements)
    for one in passage.statements:
        unknown = any(token.word in _PRONOUNS for token in (*one.subject[:1], *one.rest[:1]))
        if one.verb and one.mood != "need not" and not unknown and (one.condition or not conditional):
            yield from _of(passage, one)


def _of(passage: Passage, one: Statement) -> Iterator[Commitment]:
    verb, holds = sense(one.verb), not one.negated
    opposites = _opposites("opposite_verbs", "opposite_states") if one.passive else _opposites("opposite_verbs")
    if verb in opposites and one.mood != "can":  # Who can show a thing can also hide it.
        verb, holds = opposites[verb], not holds
    subject = [token for token in one.subject if token.word not in ("no", "only")]
    words, scene = one.sentence.quote(0 if one.condition else one.start, one.end).rstrip(".!;, "), _scene(passage, one)
    things = _phrases([*subject, *one.rest] if one.passive else one.rest)
    yield from (Limit(passage, words, *limit) for limit in _limits(one, verb, holds))
    if one.mood != "can" and not one.negated:
        yield from (Choice(passage, words, (scene, topic), value) for topic, value in _choices(one))
    if one.mood == "can" and holds and gist(one.rest)[:1] == ("same",) and len(gist(one.rest)) == 2:
        owners = frozenset(gist(subject)) - {"two"}
        yield Stance(passage, words, ("shared", gist(one.rest)[1:]), True, scene, narrowed_by=owners)
    if one.mood == "can" and not one.passive and not one.by_system:
        said = quoted(passage.text, one.subject)
        for actor in actors(said):
            yield Stance(passage, words, ("may", verb, things), holds, scene, actor, said.lower().startswith("only "))
    else:
        doer = UNSAID if one.by_system or one.passive else frozenset(gist(subject))
        yield Stance(passage, words, (doer, verb, things), holds, scene)


@cache
def _opposites(*classes: str) -> dict[str, str]:
    return {sense(second): sense(first) for name in classes for first, second in data(name).items()}


def _scene(passage: Passage, one: Statement) -> Hashable:
    if not one.condition and "never" in one.sentence.words[one.modal_at : one.verb_at]:
        return ALWAYS
    when = sorted({*gist(one.condition)} - {"when", "if", sense("whenever")})
    if passage.is_criterion and one.mood == "is":  # "The button is disabled" tells of a moment in its own story.
        when.append(passage.requirement.parent or passage.requirement.id)
    return tuple(when)


def _phrases(span: Span) -> Hashable:
    """The phrases in any order, each with its preposition. "The title of a page" is "a page's title"."""
    found: list[list[str]] = [[""]]
    for token in span:
        if token.word in among("prepositions") and token.word != "of":
            found.append([f"{token.word} "])
        elif token.word != "of":
            found[-1] += gist([token])
    return frozenset(frozenset(phrase) for phrase in found if phrase[1:])


def _choices(one: Statement) -> Iterator[tuple[Hashable, frozenset[str]]]:
    """A default, or one of several words that shut each other out."""
    subject, predicate = gist(one.subject), one.sentence.tokens[one.verb_at : one.verb_at + 1 + len(one.rest)]
    if one.passive and "default" in subject and len(gist(predicate)) == 1:
        yield frozenset(subject), frozenset(gist(predicate))
    for family in data("alternatives"):
        if len(chosen := [token for token in predicate if token.word in family]) == 1:
            others = [token for token in predicate if token not in chosen]
            yield (frozenset(subject), gist(others), family[0]), frozenset([chosen[0].word])


def _limits(one: Statement, verb: str, holds: bool) -> Iterator[tuple[Hashable, float, float, bool]]:
    sentence, offers = one.sentence, holds and (one.mood == "can" or verb in senses("offering"))
    found = [figure for figure in figures(sentence.words) if one.start <= figure.start and figure.end <= one.end]
    found = [figure for figure in found if figure.measure or (figure.counts and (figure.bound or offers))]
    if not (found := found if len(found) == 1 else _range(found, sentence.words)):
        return
    in_condition = {token.start for token in one.condition}
    said = [
        token
        for at, token in enumerate(sentence.tokens[: one.end])
        if (at >= one.verb_at or token.start in in_condition) and not found[0].start <= at < found[-1].end
    ]
    about = frozenset(gist([*(() if one.by_system else one.subject), *said])) - senses("limit_words")
    for figure in found:
        opening = sentence.word(figure.start)
        # In a condition, a figure says when; but "after 15 minutes" is the time that is demanded.
        if sentence.tokens[figure.end - 1].start not in in_condition or opening == "after":
            topic = about | {"every"} if opening == "every" else about, figure.measure or figure.counts
            yield from ((topic, *ends) for ends in _ends(figure, opening, holds, offers, one.mood == "can"))


def _range(found: list[Figure], words: list[str]) -> list[Figure]:
    """As in "at least 8 digits and at most 12 digits", and not as in "within 1 second after 5 minutes"."""
    if len(found) != 2 or (found[0].measure, found[0].counts) != (found[1].measure, found[1].counts):
        return []
    joined = {*words[found[0].end : found[1].start]}
    two_ends = joined & {"and", "but"} and len(joined) <= 2 and "exactly" not in (found[0].bound, found[1].bound)
    return found if two_ends else []


def _ends(figure: Figure, opening: str, holds: bool, offers: bool, may: bool) -> Iterator[tuple[float, float, bool]]:
    """With "may", "up to 9" offers 9 and forbids 10. With "shall accept", it only offers. "At most" only forbids."""
    bound, value = figure.bound if holds else _DENIED_BOUND.get(figure.bound), figure.value
    low = math.nextafter(value, math.inf) if bound == "over" else value
    high = math.nextafter(value, -math.inf) if bound == "under" else value
    rising = bound in ("over", "at least")
    if offers and (bound != "at most" or opening == "up"):
        yield (low, low, True) if rising else (high, high, True)
    if bound == "exactly" and not offers:
        yield value, value, False
    elif bound and (not offers or (bound == "at most" and (may or opening != "up"))):
        yield (low, math.inf, False) if rising else (-math.inf, high, False)
