"""Requirements that say the same, in the same words, in other words, or but for one word."""

from collections.abc import Container, Hashable, Iterator, Sequence

from .claimed import signature
from .passage import Passage
from .prose import Span, Token, gist, is_content, quoted, sense, senses
from .rulebook import Remark, remark

_MIN_WORDS = 3
_MIN_WORDS_TO_DIFFER = 6
_MAX_WORDS_TO_DIFFER = 60
_MOODS = {"must": "shall", "should": "shall", "will": "shall", "may": "can"}


def duplicates(passages: Sequence[Passage]) -> Iterator[tuple[Passage, Remark]]:
    """A word more makes a near-duplicate. One word in place of another makes a sibling: "valid", "invalid"."""
    ids = {passage.requirement.id for passage in passages}
    firsts: dict[Hashable, str] = {}
    unique: list[tuple[Passage, str, list[Token]]] = []
    for passage in passages:
        setting, said = _setting(passage, ids), _said(passage)
        keys = [(setting, one) for one in (_wording(said), *_meanings(passage))] if len(said) >= _MIN_WORDS else []
        if other := next((firsts[key] for key in keys if key in firsts), None):
            yield passage, remark("near-duplicate", passage.text, [other], other=other)
        else:
            firsts |= dict.fromkeys(keys, passage.requirement.id)
            unique.append((passage, setting, said))
    for passage, setting, said in unique:
        for at, token in enumerate(said if _MIN_WORDS_TO_DIFFER < len(said) <= _MAX_WORDS_TO_DIFFER else ()):
            if _is_slight(passage, token) and (other := firsts.get((setting, _wording(said[:at] + said[at + 1 :])))):
                yield passage, remark("near-duplicate/almost", quoted(passage.text, [token]), [other], other=other)
                break


def _said(passage: Passage) -> list[Token]:
    """Less a story's reason: one wish with two reasons is built once."""
    return [token for token in passage.tokens if gist([token]) and not passage.is_reason(token)]


def _setting(passage: Passage, ids: Container[str]) -> str:
    """A criterion, or ES-12.1 under ES-12, is read in the light of its parent. Two parents may well have the same."""
    own = passage.requirement
    above = own.id.rpartition(".")[0]
    return own.parent or own.area if passage.is_criterion else above if above in ids else ""


def _wording(said: Span) -> Hashable:
    return tuple(_MOODS.get(word, word) for word in gist(said))


def _meanings(passage: Passage) -> Iterator[Hashable]:
    if passage.is_read:
        yield tuple(map(signature, passage.requirement.claims))
    if len(passage.statements) == len(passage.sentences) == 1:
        one = passage.statements[0]
        parts = one.subject, one.sentence.tokens[one.verb_at : one.verb_at + 1], one.rest, one.condition
        adverbs = [token for token in one.sentence.tokens[one.modal_at : one.verb_at] if token.word.endswith("ly")]
        yield one.mood == "can", one.negated, one.passive, *map(gist, (*parts, adverbs))


def _is_slight(passage: Passage, token: Token) -> bool:
    """Not a word that turns the meaning, nor the last of a name: "the clock state flags" are not "the clock state"."""
    at = passage.tokens.index(token)
    before, after = ("".join(one.word for one in passage.tokens[place : place + 1]) for place in (at - 1, at + 1))
    turning = senses("negations", "refusals", "modals", "conditions", "numbers") | {sense("only")}
    return token.word.isalpha() and sense(token.word) not in turning and (is_content(after) or not is_content(before))
