"""References from one requirement to another: unknown ones, and those that go round in a circle."""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from .passage import Passage
from .prose import among, phrases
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
        for words, how in _mentions(passage, index):
            if (target := index.find(words, own.source.path)) is None:
                foreign = _spelling(words)[0] not in index.families
                yield passage, remark("unknown-reference" + "/elsewhere" * foreign, words, hint=index.hint(words))
            elif how == "depends" or (how == "cites" and target not in (own.id, own.parent)):
                links[own.id].setdefault(target, words)
                if passage.story and whole[target].story:
                    yield passage, remark("invest-independent", words)
    for passage in whole.values():
        yield from ((passage, found) for found in _fields(passage, index))
    for circle in _circles(links):
        shown = " → ".join(circle[:_MAX_NAMED] + ["…"] * (len(circle) > _MAX_NAMED) + circle[:1])
        members = ", ".join(sorted(circle)[:_MAX_NAMED])
        for name, following in list(zip(circle, [*circle[1:], circle[0]], strict=True))[:_MAX_NAMED]:
            related = [other for other in circle[:_MAX_NAMED] if other != name]
            found = remark("circular-reference", links[name][following], related, circle=shown, members=members)
            yield whole[name], found


class _Index:
    def __init__(self, whole: Mapping[str, Passage]) -> None:
        self._ids: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
        for name, passage in whole.items():
            self._ids[_spelling(name.partition("~")[0])].setdefault(passage.requirement.source.path, name)
        self.families = {family for family, _ in self._ids if family}
        self._has_clause_numbers = any(map(_CLAUSE_NUMBER.fullmatch, whole))
        self._headings = {(family, number.rpartition(".")[0]) for family, number in self._ids}

    def find(self, words: str, path: str) -> str | None:
        """Where files share ids, a file means its own."""
        by_path = self._ids.get(_spelling(words), {})
        return by_path.get(path) or next(iter(by_path.values()), None)

    def could_name(self, words: str, *, announced: bool) -> bool:
        """ "UTF-8" is an id only where other ids look like it. Above FR-2.1, FR-2 may be a mere heading."""
        family, _ = spelling = _spelling(words)
        if spelling in self._headings and spelling not in self._ids:
            return False
        if family in self.families and (len(family) > 1 or "-" in words or spelling in self._ids):
            return True
        numbered = self._has_clause_numbers and _CLAUSE_NUMBER.fullmatch(words)
        return announced and bool(numbered or (family and words.isupper()))

    def hint(self, words: str) -> str:
        family, number = _spelling(words)
        close = difflib.get_close_matches(family, [one for one in self.families if (one, number) in self._ids], n=1)
        return "".join(f" Is it {next(iter(self._ids[one, number].values()))}?" for one in close)


def _mentions(passage: Passage, index: _Index) -> Iterator[tuple[str, Literal["depends", "cites", "points"]]]:
    for sentence in passage.sentences:
        cues = {end: cue for _, end, cue in phrases("dependence", "citing").within(sentence.words)}
        pointed = min((end for _, end, _ in phrases("pointers").within(sentence.words)), default=len(sentence.words))
        for at, token in enumerate(sentence.tokens):
            how = "points" if at >= pointed else "depends" if cues.get(at) in among("dependence") else "cites"
            for words in () if token.literal or token.word.isalpha() else sentence.quote(at, at + 1).split("/"):
                if index.could_name(words := words.removesuffix("'s"), announced=at in cues):
                    yield words, how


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
        path, ahead = {root: None}, [iter(links[root])]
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
