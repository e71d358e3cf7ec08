"""A text as sentences of tokens that remember their place, so that a finding can quote the author."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from ....core.words import data_file, stem
from ..claims import MAX_CHARACTERS
from ..english import english, function_words

V = TypeVar("V")

_TOKEN = re.compile(
    r"""(?P<literal>"[^"]{0,300}"|“[^”]{0,300}”|`[^`]{0,300}`|(?<!\w)['‘][^'‘’]{1,60}['’](?!\w)|\w+://\S*[\w/])"""
    r"|(?i:and ?/ ?or\b|e\.g\.|i\.e\.)|\d+(?:[.,]\d+)*(?![\d.,]*-?\w)|\d+(?:\.\d+)?(?=(?i:m?s|[kmg]b|min|h)\b)"
    r"|\w+(?:[-'’./]\w+)*|\S"
)
_ABBREVIATIONS = ("etc", "vs", "cf", "approx", "sec", "min", "max", "no", "incl")


class Token(NamedTuple):
    word: str
    """In lower case. A quotation, a piece of code or an address keeps its marks, and so is in no list of words."""
    start: int
    end: int
    literal: bool = False


Span = Sequence[Token]


def data(section: str) -> Any:
    return data_file(__file__, "words.yaml")[section]


@cache
def among(*classes: str) -> frozenset[str]:
    return frozenset(word for name in classes for word in data(name))


def is_content(word: str) -> bool:
    """Whether it can be part of a name."""
    return word[:1].isalpha() and word not in _closed()


@cache
def _closed() -> frozenset[str]:
    return function_words() | among("determiners", "prepositions", "modals", "conditions", "relatives")


@cache
def _synonyms() -> dict[str, str]:
    irregular = {form: stem(verb) for verb, forms in english("irregular").items() for form in forms}
    same = {stem(word): stem(first) for first, *others in data("synonyms") for word in others}
    return {form: same.get(root, root) for form, root in irregular.items()} | same


@lru_cache(maxsize=65536)
def sense(word: str) -> str:
    """One spelling for a word's forms and its synonyms."""
    root = stem(word.removesuffix("'s"))
    return _synonyms().get(word) or _synonyms().get(root, root)


@cache
def senses(*classes: str) -> frozenset[str]:
    return frozenset(map(sense, among(*classes)))


def tokens_of(text: str) -> list[Token]:
    return [
        Token(found[0].lower().replace("’", "'"), found.start(), found.end(), bool(found["literal"]))
        for found in _TOKEN.finditer(text)
    ]


def gist(span: Span) -> tuple[str, ...]:
    """What the words say, for comparing them with others."""
    return tuple(
        sense(one.word) for one in span if (one.literal or one.word[0].isalnum()) and one.word not in among("idle")
    )


@dataclass(frozen=True)
class Sentence:
    text: str
    """The whole text, of which the tokens know their place."""
    tokens: Span

    @cached_property
    def words(self) -> list[str]:
        return [token.word for token in self.tokens]

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def quote(self, start: int = 0, end: int | None = None) -> str:
        return quoted(self.text, self.tokens[start:end])

    def rewritten(self, start: int, end: int, words: str = "") -> str:
        """The sentence with other words, or none, in place of some of its own."""
        if not words:
            start, end = start - (self.word(start - 1) == ","), end + (self.word(end) == ",")
        joined = " ".join(filter(None, (self.quote(0, start), words, self.quote(end))))
        joined = re.sub(r"\s*\(\s*\)| (?=[.,;:)](?: |$))", "", joined)
        return joined[:1].upper() + joined[1:]

    def is_capitalised(self, at: int) -> bool:
        return 0 <= at < len(self.tokens) and self.text[self.tokens[at].start : self.tokens[at].end].istitle()

    def find(self, words: Iterable[str], start: int = 0, end: int | None = None) -> int | None:
        end = len(self.words) if end is None else end
        return next((at for at in range(start, end) if self.words[at] in words), None)


def quoted(text: str, span: Span) -> str:
    return " ".join(text[span[0].start : span[-1].end].split()) if span else ""


def sentences(text: str) -> list[Sentence]:
    tokens, found, start = tokens_of(text[:MAX_CHARACTERS]), [], 0
    for at, token in enumerate(tokens[:-1]):
        opens = text[tokens[at + 1].start].isupper()
        if (
            token.word in ".!?"
            and (opens or tokens[at - 1].word not in _ABBREVIATIONS)
            and tokens[at + 1].word[0].isalnum()
        ):
            found.append(Sentence(text, tokens[start : at + 1]))
            start = at + 1
    return [*found, Sentence(text, tokens[start:])] if tokens else []


class Phrases(Generic[V]):
    """Finds phrases in a sentence, the longest first. A hyphen counts as a space, but half a compound is no match."""

    def __init__(self, phrases: Mapping[str, V]) -> None:
        self._values = {_spaced(token.word for token in tokens_of(key)): value for key, value in phrases.items()}
        self._longest: dict[str, int] = {}
        for first, *rest in map(str.split, filter(None, self._values)):
            self._longest[first] = max(self._longest.get(first, 0), 1 + len(rest))

    def at(self, words: Sequence[str], start: int) -> tuple[int, V] | None:
        """Where the phrase that starts here ends, and its value."""
        longest = self._longest.get(words[start].partition("-")[0], 0)
        for end in range(min(start + longest, len(words)), start, -1):
            if (phrase := _spaced(words[start:end])) in self._values:
                return end, self._values[phrase]
        return None

    def within(self, words: Sequence[str]) -> Iterator[tuple[int, int, V]]:
        start = 0
        while start < len(words):
            if found := self.at(words, start):
                yield start, *found
            start = found[0] if found else start + 1


def _spaced(words: Iterable[str]) -> str:
    return " ".join(words).replace("-", " ")


@cache
def phrases(*classes: str) -> Phrases[str]:
    return Phrases({phrase: phrase for phrase in among(*classes)})
