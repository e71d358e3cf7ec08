"""Requirements that say the same, in the same words, in other words, or but for one word."""

from collections.abc import Hashable, Iterator, Sequence

from .passage import Passage
from .prose import Span, Token, among, gist, quoted, senses
from .rulebook import Remark, remark
from .stances import signature

_MIN_WORDS = 3
_MIN_WORDS_TO_DIFFER = 6
_MAX_WORDS_TO_DIFFER = 60
_MOODS = {"must": "shall", "should": "shall", "will": "shall", "may": "can"}


def duplicates(passages: Sequence[Passage]) -> Iterator[tuple[Passage, Remark]]:
    """A word more makes a near-duplicate. One word in place of another makes a sibling: "valid", "invalid"."""
    firsts: dict[Hashable, Passage] = {}
    unique: list[tuple[Passage, list[Token]]] = []
    for passage in passages:
        said = _said(passage)
        keys = [_key(passage, said), *_meanings(passage)] if len(said) >= _MIN_WORDS else []
        if first := next((firsts[key] for key in keys if key in firsts), None):
            yield passage, remark("near-duplicate", passage.text, [first.requirement.id], other=first.requirement.id)
        else:
            firsts |= dict.fromkeys(keys, passage)
            unique.append((passage, said))
    for passage, said in unique:
        for at, token in enumerate(said if _MIN_WORDS_TO_DIFFER < len(said) <= _MAX_WORDS_TO_DIFFER else ()):
            if _is_slight(token) and (other := firsts.get(_key(passage, said[:at] + said[at + 1 :]))):
                name = other.requirement.id
                yield passage, remark("near-duplicate/almost", quoted(passage.text, [token]), [name], other=name)
                break


def _said(passage: Passage) -> list[Token]:
    """Less a story's reason: one wish with two reasons is built once."""
    return [token for token in passage.tokens if gist([token]) and not passage.is_reason(token)]


def _setting(passage: Passage) -> str:
    """A criterion is read in the light of its story, so two stories may well have the same."""
    return passage.requirement.parent or passage.requirement.area if passage.is_criterion else ""


def _key(passage: Passage, said: Span) -> Hashable:
    return _setting(passage), tuple(_MOODS.get(word, word) for word in gist(said))


def _meanings(passage: Passage) -> Iterator[Hashable]:
    if passage.is_read:
        yield _setting(passage), tuple(map(signature, passage.requirement.claims))
    if len(passage.statements) == len(passage.sentences) == 1:
        one = passage.statements[0]
        parts = one.subject, one.sentence.tokens[one.verb_at : one.verb_at + 1], one.rest, one.condition
        adverbs = [token for token in one.sentence.tokens[one.modal_at : one.verb_at] if token.word.endswith("ly")]
        yield _setting(passage), one.mood == "can", one.negated, one.passive, *map(gist, (*parts, adverbs))


def _is_slight(token: Token) -> bool:
    turning = senses("denials", "modals", "conditions") | {"onli", "non"}
    return token.word.isalpha() and not {*gist([token])} & turning and token.word not in among("numbers")
