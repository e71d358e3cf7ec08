"""References from one requirement to another: unknown ones, and those that go round in a circle."""

import difflib
import re
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence

from .passage import Passage
from .prose import phrases, quoted
from .rulebook import Remark, remark

_ID = re.compile(r"([a-z][a-z._-]*?)[._-]?(\d+(?:[._-]\d+)*[a-z]?)")
_CLAUSE_NUMBER = re.compile(r"\d+(?:\.\d+)+")
_MAX_NAMED = 8
Links = Mapping[str, Mapping[str, str]]
"""For each requirement, those that it refers to, and in which words."""


def _spelling(name: str) -> tuple[str, str]:
    """An id's family and its number. FR-1, fr_001 and FR1 are the same."""
    found = _ID.fullmatch(name.lower())
    return (found[1], re.sub(r"(?<!\d)0+(?=\d)", "", found[2])) if found else ("", name.lower())


def references(passages: Sequence[Passage]) -> Iterator[tuple[Passage, Remark]]:
    whole = {passage.requirement.id: passage for passage in passages if passage.is_whole}
    index = _Index(whole)
    links: dict[str, dict[str, str]] = defaultdict(dict)
    for passage in passages:
        own = passage.requirement
        for words, depends in _mentions(passage, index):
            if (target := index.find(words, own.source.path)) is None:
                foreign = _spelling(words)[0] not in index.families
                yield passage, remark("unknown-reference" + "/elsewhere" * foreign, words, hint=index.hint(words))
            elif depends and target not in (own.id, own.parent):
                links[own.id].setdefault(target, words)
                if passage.story and whole[target].story:
                    yield passage, remark("invest-independent", words)
            elif depends and target == own.id and any(phrases("dependence").within(passage.text.lower().split()[1:])):
                links[own.id].setdefault(target, words)
    for passage in whole.values():
        yield from ((passage, found) for found in _fields(passage, index))
    for circle in _circles(links):
        shown = " → ".join(circle[:_MAX_NAMED] + ["…"] * (len(circle) > _MAX_NAMED) + circle[:1])
        members = ", ".join(sorted(circle)[:_MAX_NAMED])
        for name, following in list(zip(circle, [*circle[1:], circle[0]], strict=True))[:_MAX_NAMED]:
            related = [other for other in circle[:_MAX_NAMED] if other != name]
            yield (
                whole[name],
                remark("circular-reference", links[name][following], related, circle=shown, members=members),
            )


class _Index:
    def __init__(self, whole: Mapping[str, Passage]) -> None:
        self._ids: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
        for name, passage in whole.items():
            self._ids[_spelling(name.partition("~")[0])].setdefault(passage.requirement.source.path, name)
        self.families = {family for family, _ in self._ids if family}
        self.has_clause_numbers = any(map(_CLAUSE_NUMBER.fullmatch, whole))
        self._headings = {(family, number.rpartition(".")[0]) for family, number in self._ids}

    def find(self, words: str, path: str) -> str | None:
        """Where files share ids, a file means its own."""
        by_path = self._ids.get(_spelling(words), {})
        return by_path.get(path) or next(iter(by_path.values()), None)

    def is_heading(self, words: str) -> bool:
        return _spelling(words) in self._headings and _spelling(words) not in self._ids

    def hint(self, words: str) -> str:
        family, number = _spelling(words)
        close = difflib.get_close_matches(family, [one for one in self.families if (one, number) in self._ids], n=1)
        return "".join(f" Is it {next(iter(self._ids[one, number].values()))}?" for one in close)


def _mentions(passage: Passage, index: _Index) -> Iterator[tuple[str, bool]]:
    """Each id in the text, and whether the text rests on it. "UTF-8" is an id only where other ids look like it."""
    for sentence in passage.sentences:
        cued = {end for _, end, _ in phrases("dependence").within(sentence.words)}
        pointed = min((end for _, end, _ in phrases("pointers").within(sentence.words)), default=len(sentence.words))
        for at, word in enumerate(sentence.words):
            if not word[-1].isalnum() or word.isalpha():
                continue
            family, words = _spelling(word)[0], quoted(passage.text, sentence.tokens[at : at + 1])
            numbered = index.has_clause_numbers and _CLAUSE_NUMBER.fullmatch(word)
            looks_like_one = family in index.families and (len(family) > 1 or "-" in word or index.find(words, ""))
            if (looks_like_one or (at in cued and (numbered or (family and words.isupper())))) and not index.is_heading(
                words
            ):
                yield words, at < pointed


def _fields(passage: Passage, index: _Index) -> Iterator[Remark]:
    """A tracker's links go both ways, and to work of any kind. So they make no circle, and an unknown one is a note."""
    own = passage.requirement
    for words in own.references:
        if index.find(words, own.source.path) is None:
            yield remark("unknown-reference/link", words)
    family, number = _spelling(own.id)
    story = f"US-{re.split('[._-]', number)[0]}" if family == "ac" and "us" in index.families else ""
    parent = own.parent or story
    if parent and (own.kind == "criterion" or story) and index.find(parent, own.source.path) is None:
        yield remark("orphan", parent)


def _circles(links: Links) -> Iterator[list[str]]:
    """Circles that share no requirement. A walk steps back from a dead end, so each link is followed once."""
    done: set[str] = set()
    for root in list(links):
        path, ahead = {root: None}, deque([iter(links[root])])
        while path and root not in done:
            target = next(ahead[-1], None)
            if target is None:
                done.add(path.popitem()[0])
                ahead.pop()
            elif target in path:
                circle = []
                while target in path:
                    circle.append(path.popitem()[0])
                    ahead.pop()
                done.update(circle)
                yield circle[::-1]
            elif target not in done:
                path[target] = None
                ahead.append(iter(links.get(target, ())))
