"""Whether a requirement is one whole demand, and how much of it Surveyor reads."""

from collections.abc import Iterator

from ..claims import MAX_CHARACTERS, MAX_WORDS, is_too_long
from ..english import is_verbal
from ..reader import states_a_need
from .figures import has_figure
from .passage import Passage
from .prose import among, gist, is_content, sense, senses
from .rulebook import Remark, remark
from .statements import Statement, acts_in_a_row

_MANY_DEMANDS = 3
_MAX_TITLE_WORDS = 10


def shape(passage: Passage, *, has_parts: bool) -> Iterator[Remark]:
    """`has_parts` where criteria or other requirements belong to it."""
    requirement, opening = passage.requirement, " ".join(passage.text.split()[:6])
    compound = [] if passage.is_criterion else list(_compound(passage))
    yield from compound
    if len(requirement.text.split()) > MAX_WORDS:
        rambles = len(passage.text.split()) > MAX_WORDS and all(one.rule != "compound" for one in compound)
        yield remark("too-long" if rambles else "too-long/unread", opening, limit=MAX_WORDS)
    elif not requirement.claims and is_too_long(requirement.text):
        yield remark("too-long/dense", opening)
    elif requirement.claims or has_parts or _states_something(passage):
        yield from (remark("not-understood", words) for words in requirement.leftover)
    else:
        yield remark("no-behaviour/terse" if _is_terse(passage) else "no-behaviour", passage.text)
    if requirement.motive:
        yield remark("motive", requirement.motive)
    if not has_parts and len(passage.text) <= MAX_CHARACTERS:
        yield from _unfinished(passage)
        yield from _bare(passage)


def _states_something(passage: Passage) -> bool:
    """A criterion is often a bare outcome, as in "Student notified within 5 minutes"."""
    if states_a_need(passage.text) or passage.statements or passage.story or passage.requirement.kind != "requirement":
        return True
    words = [token.word for token in passage.tokens]  # "Searching for a name lists the matches"
    return len(words) > 4 and any(word.endswith("s") and is_verbal(word) for word in words[2:-1])


def _is_terse(passage: Passage) -> bool:
    """An order or a target, where a mere title says nothing: "Export the bills", "Uptime: 99.9%"."""
    words = [token.word for token in passage.tokens]
    orders = len(words) > 2 and (is_verbal(words[0]) or words[1] in among("determiners"))
    return orders or has_figure(words) or len(words) > _MAX_TITLE_WORDS


def _unfinished(passage: Passage) -> Iterator[Remark]:
    for sentence in passage.sentences[-1:]:
        words = sentence.words
        end = len(words) - 3 if words[-3::2] == ["(", ")"] else len(words)  # A mark such as "(M)"
        last = sentence.word(end - 1)
        if last in (":", "the", "an", "and", "or", "of", "shall", "must"):
            yield remark("unfinished", sentence.quote(max(end - 4, 0), end))


def _compound(passage: Passage) -> Iterator[Remark]:
    """Several outcomes of one trigger are one demand. So are a permission and its limit."""
    demands = [one for one in passage.statements if one.modal in ("shall", "must", "should") and not _goes_on(one)]
    if passage.is_read or not demands:
        return
    if len(demands) == 1:
        yield from _many_acts(demands[0])
        return
    parts = " ".join(f"({number}) {one.words}." for number, one in enumerate(demands, 1))
    apart = len({gist(one.subject) for one in demands}) > 1 and len(demands) >= _MANY_DEMANDS
    rule = "compound" if apart or len(demands) > _MANY_DEMANDS else "compound/pair"
    yield remark(rule, demands[1].words, count=len(demands), parts=parts)


def _many_acts(one: Statement) -> Iterator[Remark]:
    sentence = one.sentence
    acts = acts_in_a_row(sentence.words[: one.end], one.verb_at)
    if len(acts) >= _MANY_DEMANDS and not (one.condition or one.negated):
        named = ", ".join(f"“{sentence.quote(at, at + 1)}”" for at in acts)
        yield remark("compound", sentence.quote(acts[0], acts[-1] + 1), count=len(acts), parts=f"one each for {named}.")


def _bare(passage: Passage) -> Iterator[Remark]:
    """ "The user shall be notified", and "the system shall validate"."""
    for one in passage.statements if len(passage.statements) == 1 and not passage.is_criterion else ():
        tells = one.passive and sense(one.verb) in senses("telling")
        acts = one.by_system and sense(one.verb) in senses("transitive")
        if (tells or acts) and one.mood == "must" and not (gist(one.rest) or one.condition or one.negated):
            yield remark("incomplete", one.sentence.quote(one.verb_at, one.verb_at + 1))


def _goes_on(one: Statement) -> bool:
    shares_a_trigger = (
        one.start > 0 and one.sentence.word(one.start - 1) in ("and", "but", "or") and bool(one.condition)
    )
    return shares_a_trigger or not any(
        is_content(token.word) or token.word == "it" for token in one.subject or one.rest
    )
