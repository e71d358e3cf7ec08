"""Pronouns that stand for nothing in the text, or could stand for several things."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..english import is_verbal
from .passage import Passage
from .prose import Sentence, among, is_content, sense
from .rulebook import Remark, remark

_PLURAL = {"it": False, "its": False, "they": True, "them": True, "their": True}


@dataclass(frozen=True)
class _Noun:
    words: str
    head: str
    is_subject: bool

    @property
    def is_plural(self) -> bool:
        return (self.head.endswith("s") and not self.head.endswith(("ss", "us", "is"))) or self.head == "people"


def pronouns(passage: Passage) -> Iterator[Remark]:
    before: list[_Noun] = []
    for number, sentence in enumerate(passage.sentences):
        nouns = list(_nouns(sentence))
        for at, word in enumerate(sentence.words):
            if passage.is_reason(sentence.tokens[at]):
                continue
            here = [noun for end, noun in nouns if end <= at]
            anything = number > 0 or passage.is_criterion or any(map(is_content, sentence.words[:at]))
            if word in ("this", "these", "those") and _stands_alone(sentence, at):
                yield remark("vague-pronoun/statement" if anything else "vague-pronoun", sentence.quote(at, at + 1))
            elif word in _PLURAL and not _is_impersonal(sentence, at) and sentence.quote(at, at + 1) != "IT":
                if not anything and sentence.word(0) not in among("conditions", "prepositions"):
                    yield remark("vague-pronoun", sentence.quote(at, at + 1))
                elif not passage.is_read and len(rivals := _rivals(sentence, at, here or before)) > 1:
                    named = " or ".join(f"“{noun.words}”" for noun in rivals[-3:])
                    yield remark("vague-pronoun/several", sentence.quote(at, at + 1), candidates=named)
        before = [noun for _, noun in nouns]


def _stands_alone(sentence: Sentence, at: int) -> bool:
    after = sentence.word(at + 1)
    return after in among("modals", "copulas", "explaining") or after in ("", ".", ",")


def _is_impersonal(sentence: Sentence, at: int) -> bool:
    """ "It shall be possible to", "make it easy to"."""
    following = [word for word in sentence.words[at + 1 : at + 9] if word.isalpha()][:5]
    return sentence.word(at) == "it" and any(word in among("impersonal") for word in following)


def _rivals(sentence: Sentence, at: int, nouns: list[_Noun]) -> list[_Noun]:
    """What agrees with the pronoun in number. An object is not its own subject, and a possessive mostly is."""
    word = sentence.word(at)
    agreeing = {sense(noun.head): noun for noun in nouns if noun.is_plural == _PLURAL[word]}
    if word in ("its", "their"):
        return []
    is_subject = (
        word == "they" or sentence.word(at + 1) in among("modals", "copulas") or sentence.word(at + 1).endswith("s")
    )
    return [noun for noun in agreeing.values() if is_subject or not noun.is_subject]


def _nouns(sentence: Sentence) -> Iterator[tuple[int, _Noun]]:
    """Each noun phrase that an article or a plural ending marks, with the place where it ends."""
    words, at, first = sentence.words, 0, True
    while at < len(words):
        marked = words[at] in among("determiners") and words[at] != "that"
        end = at + marked
        while is_content(sentence.word(end)) and not (end > at + marked and _ends_a_name(sentence, end)):
            end += 1
        if end > at + marked and (marked or (words[end - 1].endswith("s") and not is_verbal(words[end - 1]))):
            yield end, _Noun(sentence.quote(at, end), words[end - 1], first)
            first = False
        at = max(end, at + 1)


def _ends_a_name(sentence: Sentence, at: int) -> bool:
    word = sentence.word(at)
    return word.endswith("ed") or (word.endswith(("s", "ing")) and sentence.word(at + 1) in among("determiners"))
