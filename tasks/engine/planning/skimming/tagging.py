"""What each word of a sentence may be: a name that the application has, or a keyword of keywords.yaml."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from ..vocabulary import Vocabulary
from .keywords import symbols_of
from .names import Names

_WORD = re.compile(r""""[^"]*"|'s\b|[\w@]+(?:[-.][\w@]+)*|[^\s,.;:!()'–—-]""")
_LONGEST = 7
_MAX_WORDS = 50
_BEING = ("be", "is", "are", "was", "were", "been", "being", "get", "gets")
_VERBS = ("show", "see", "make", "originate", "mark", "enter", "save", "keep", "land", "gone", "note", "belong")
_STARTS = ("a", "an", "the", "it", "when", "then", "and", "if", "after", "they")


@dataclass(frozen=True)
class Token:
    symbols: dict[str, str]
    """What it may be, each with the author's name that must be kept in a plain sentence. A keyword has none."""


def taggings(text: str, words: Vocabulary) -> Iterator[list[Token]]:
    """Each way to cut the whole sentence into tokens, those with the longest first. Only one short sentence is cut,
    since the words of several would be mixed up.
    """
    text = re.sub(r"(?i)\b(ca)n(?:no|')t\b", "can not", text.replace("’", "'")).replace("n't", " not")
    text = re.sub("[“”]", '"', text)
    written, several = _WORD.findall(text), re.search(r"[.!?] +\w", re.sub('"[^"]*"', "", text))
    return iter(()) if several or len(written) > _MAX_WORDS else _Tagger(written, words).taggings(0)


class _Tagger:
    def __init__(self, written: list[str], words: Vocabulary) -> None:
        self.written, self.lowered = written, [word.lower() for word in written]
        self.names = Names(written, words)
        self.at = cache(self._at)

    def taggings(self, start: int) -> Iterator[list[Token]]:
        if start == len(self.written):
            yield []
        for end, tokens in self.at(start):
            yield from ([*tokens, *rest] for rest in self.taggings(end))

    def _at(self, start: int) -> list[tuple[int, list[Token]]]:
        """The tokens that begin here, and after which the rest of the sentence can be tagged too."""
        found = []
        for end in range(min(start + _LONGEST, len(self.written)), start, -1):
            names = self.names.at(start, end)
            keywords = self._keywords(start, end, names)
            symbols = names | dict.fromkeys(keywords, "")
            if symbols and (end == len(self.written) or self.at(end)):
                passive = [Token({"be": ""})] * (self._is_passive(start) and bool(keywords or "state" in symbols))
                found.append((end, [*passive, Token(symbols)]))
                if symbols.keys() & {"must", "author"} or [*symbols] == ["idle"]:
                    break  # The words of "have to" are not idle.
        return found

    def _keywords(self, start: int, end: int, names: dict[str, str]) -> list[str]:
        """A name is never idle, and a noun is no verb."""
        symbols, word = symbols_of(self.lowered[start:end]), self.written[start]
        if "ending" in symbols and start and self.names.at(start - 1, start).keys() & {"ent", "holder", "field"}:
            return [*symbols, "idle"]
        is_name = "ent" in names or (start > 0 and word[1:] and word.istitle() and word.lower() not in _STARTS)
        barred = [*_VERBS * self._is_a_noun(start), *["idle"] * bool(is_name)]
        return [symbol for symbol in symbols if symbol not in barred]

    def _is_a_noun(self, at: int) -> bool:
        word, before = self.lowered[at], self.lowered[at - 1] if at else ""
        if word == "list":
            return before not in ("shall", "must", "should", "will", "can", "to", "not")
        return before in ("a", "an", "the", "its", "their", "my") and not word.endswith(("ed", "ing"))

    def _is_passive(self, at: int) -> bool:
        before = next((word for word in reversed(self.lowered[:at]) if word not in ("not", "also", "then", "only")), "")
        participle = self.lowered[at].endswith("ed") and before not in ("has", "have", "just")
        return participle or (before in _BEING and not self.lowered[at].endswith("ing"))
