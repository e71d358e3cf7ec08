"""INVEST for stories, and the checks on acceptance criteria as a set."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..english import is_verbal
from .passage import Passage
from .prose import Span, among, gist, quoted, sense, senses
from .rulebook import Remark, Rulebook, remark
from .statements import Story, acts_in_a_row

_MAX_CRITERIA = 12
_MANY_WISHES = 3
_MENTION = re.compile(r"\b(?i:(?:the|its|per|see|meets?|all) (acceptance criteria))(?!\W*(?:in |of )?(?::|[A-Z]+-?\d))")
_FILLING = frozenset(map(sense, ("so", "i", "we", "can", "in", "order", "it", "them", "do", "could", "will", "am")))


@dataclass(frozen=True)
class Custom:
    """What most stories of a set have. To lack it is an oversight there, and elsewhere the team's way of writing."""

    reasons: bool
    criteria: bool


def invest(
    passage: Passage, story: Story, criteria: Sequence[Passage], custom: Custom, book: Rulebook
) -> Iterator[Remark]:
    role, wish = quoted(passage.text, story.role) or "the user", quoted(passage.text, story.wish).rstrip(".,")
    meant = [sense(token.word) for token in story.wish]
    for start, end, _ in book["invest-negotiable"].things.within(meant):
        yield remark("invest-negotiable", quoted(passage.text, story.wish[start:end]))
    if not story.role or (len(gist(story.role)) == 1 and story.role[-1].word in ("system", "application", "app")):
        yield remark("invest-valuable/role", quoted(passage.text, story.role) or wish)
    if not story.reason:
        if not (passage.requirement.motive or _has_purpose(story.wish)):
            yield remark("invest-valuable" if custom.reasons else "invest-valuable/custom", wish, role=role)
    elif {*gist(story.reason)} - _FILLING <= {*gist(story.wish)}:
        yield remark("invest-valuable/circular", quoted(passage.text, story.reason).rstrip("."), role=role)
    verbs = _wished_acts(story.wish)
    for at in verbs if not criteria else ():
        if found := book["invest-estimable"].acts.at(meant, at):
            yield remark("invest-estimable", quoted(passage.text, story.wish[at : found[0]]))
    if len(verbs) >= _MANY_WISHES:
        yield remark("invest-small", quoted(passage.text, story.wish[verbs[0] : verbs[-1] + 1]), count=len(verbs))
    if len(criteria) > _MAX_CRITERIA:
        yield remark("invest-small/criteria", wish, count=len(criteria))
    if not criteria and (custom.criteria or not passage.is_read):
        yield remark("invest-testable" if custom.criteria else "invest-testable/custom", wish, role=role)


def _has_purpose(wish: Span) -> bool:
    """ "To export the list to review it" gives its reason without "so that"."""
    words = [token.word for token in wish]
    return any(
        words[at] == "to" and (is_verbal(words[at + 1]) or words[at + 1].endswith(("ize", "ise", "ify")))
        for at in range(5, len(words) - 1)
    )


def _wished_acts(wish: Span) -> list[int]:
    words = [token.word for token in wish]
    first = next((at for at, word in enumerate(words) if word not in ("to", "be", "able", "the", "ability")), 0)
    return acts_in_a_row(words, first) if first and words[first - 1] == "to" else []


def criteria_as_a_set(passage: Passage, criteria: Sequence[Passage]) -> Iterator[Remark]:
    if not criteria:
        if mention := _MENTION.search(passage.text):
            yield remark("ac-missing", mention[1])
        return
    said = {word for criterion in criteria for word in criterion.senses}
    opening = " ".join(criteria[0].text.split()[:8])
    if not said & senses("failures") and not any(word.endswith("n't") for word in said):
        yield remark("ac-missing-negative-cases", opening)
    if said & senses("bounded") and not said & senses("edges"):
        yield remark("ac-missing-edge-cases", opening)


def incomplete_criterion(passage: Passage) -> Iterator[Remark]:
    words = [token.word for token in passage.tokens]
    if words[:1] == ["given"] and "then" not in words and not {*words} & among("modals"):
        yield remark("ac-incomplete", passage.text)
