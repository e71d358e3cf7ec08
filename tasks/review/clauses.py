"""Reading one clause: as something that an actor does, or as something that is so."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from .grammar import grammar, slots_of

_MAX_SUBJECT_WORDS = 9


@dataclass(frozen=True)
class Reading:
    kind: str
    is_action: bool
    slots: dict[str, str] = field(default_factory=dict)
    actor: str = ""
    modal: str = ""
    """`can`, `cannot`, `plain` or nothing."""


@lru_cache(maxsize=4096)
def readings(clause: str) -> tuple[Reading, ...]:
    """Every way to read the clause, likeliest first."""
    return (*_actions(clause), *_statements(clause))


def _statements(clause: str) -> Iterator[Reading]:
    rules = grammar()
    if found := rules.again.search(clause):
        for reading in _statements(clause[: found.start()].replace(" still ", " ")):
            yield replace(reading, slots=reading.slots | {"again": found[0].strip()})
    text = clause[found.end() :] if (found := rules.system.match(clause)) else clause
    # "Cannot" is "must not" here. "Can" stays in, and so matches nothing: what may be so cannot be checked.
    for variant in dict.fromkeys(
        rules.shall.sub("", re.sub(r"\b(cannot|may not)\b", "not", t), count=1) for t in (text, clause)
    ):
        for kind, pattern in rules.statements:
            if found := pattern.fullmatch(variant):
                yield Reading(kind, False, slots_of(found))


def _actions(clause: str) -> Iterator[Reading]:
    rules, words = grammar(), clause.split(" ")
    if rules.system.match(clause):
        return
    splits = [(" ".join(words[:n]), " ".join(words[n:])) for n in range(min(len(words), _MAX_SUBJECT_WORDS + 1))]
    for subject, rest in splits:
        if subject and not rules.subject.fullmatch(subject):
            continue
        modal, predicate = next(
            ((mood, rest[m.end() :]) for mood, p in rules.modals if (m := p.match(rest))), ("", rest)
        )
        if modal in ("can", "cannot") and not predicate:
            yield Reading("same", True, actor=subject, modal=modal)
        for text, mood in dict.fromkeys([(predicate, modal), (rest, "")]):
            for kind, slots in _predicates(text):
                yield Reading(kind, True, slots, subject, mood)


def _predicates(text: str) -> Iterator[tuple[str, dict[str, str]]]:
    rules = grammar()
    for kind, pattern in rules.actions:
        if found := pattern.fullmatch(text):
            yield kind, slots_of(found)
    for manner in rules.manners:
        if found := manner.search(text):
            how = slots_of(found)
            yield from (
                (kind, slots | how)
                for kind, slots in _predicates(text[: found.start()])
                if not slots.keys() & how.keys()
            )
