"""Loads the frames of grammar.yaml and the rewrites of paraphrases.yaml."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import Literal

from ...core.words import data_file
from .patterns import Pattern, Slots

Section = Literal["actions", "conditions", "outcomes"]
SECTIONS: tuple[Section, ...] = ("actions", "conditions", "outcomes")
Rewrite = tuple[Pattern, str]


@dataclass(frozen=True)
class Frame:
    """A way to make one kind of claim: a head, and after it any of some phrases, in any order."""

    kind: str
    section: Section
    rank: int
    head: Pattern
    phrases: tuple[Pattern, ...]

    def match(self, text: str) -> Slots | None:
        return next(self._cover(text, 0, (self.head,), {}), None)

    def _cover(self, text: str, start: int, patterns: tuple[Pattern, ...], slots: Slots) -> Iterator[Slots]:
        for pattern in patterns:
            for more, end in pattern.prefixes(text, start):
                if more.keys() & slots.keys():
                    continue
                if end == len(text):
                    yield slots | more
                else:
                    others = tuple(phrase for phrase in self.phrases if phrase is not pattern)
                    yield from self._cover(text, end + (text[end] == ","), others, slots | more)


@dataclass(frozen=True)
class Grammar:
    rewrites: list[Rewrite]
    paraphrases: list[Rewrite]
    subjects: list[tuple[Pattern, str, str]]
    restatements: dict[str, list[Rewrite]]
    """By the class of their main verb."""
    frames: dict[str, list[Frame]]
    """Likewise. Those with no main verb are under the empty name."""


def _frames() -> dict[str, list[Frame]]:
    source, rank = data_file(__file__, "grammar.yaml"), count()
    phrases = {name: [Pattern(f" {one}") for one in patterns] for name, patterns in source["phrases"].items()}
    frames: dict[str, list[Frame]] = defaultdict(list)
    for section in SECTIONS:
        for entry in source[section]:
            taken = tuple(one for name in (*entry.get("takes", ()), "idle") for one in phrases[name])
            for head in map(Pattern, entry["frames"]):
                frame = Frame(entry["kind"], section, next(rank), head, taken)
                for verb in head.verbs:
                    frames[verb].append(frame)
    return dict(frames)


@cache
def grammar() -> Grammar:
    plainer = data_file(__file__, "paraphrases.yaml")

    def rewrites(section: str) -> list[Rewrite]:
        return [(Pattern(source), replacement) for source, replacement in plainer[section]]

    restatements: dict[str, list[Rewrite]] = defaultdict(list)
    for rewrite in rewrites("clauses"):
        for verb in rewrite[0].verbs:
            restatements[verb].append(rewrite)
    subjects = [(Pattern(source), clause, pronoun) for source, clause, pronoun in plainer["subjects"]]
    return Grammar(rewrites("always"), rewrites("if_needed"), subjects, dict(restatements), _frames())
