"""Reading one clause: as something that an actor does, as a condition, or as an outcome."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Literal

from .english import is_verbal
from .grammar import Frame, Section, grammar
from .patterns import Pattern, Slots, filled
from .syntax import SOMEONE, SYSTEM, Gist, Opening, Parse, parses

_MAX_RESTATEMENTS = 3
_NAMES = (
    "entity",
    "parent",
    "listed",
    "field",
    "fields",
    "each",
    "entity_field",
    "member",
    "screen",
    "place",
)
_LISTED = re.compile(",? (?:and|or|nor) |, ")
_A_PERSON = Pattern("<a_person>")
_ACTOR = Pattern("<only_whos>|it|us|")
_AS_SUBJECT = {"them": "they", "me": "I", "us": "I", "we": "I", "it": "that user"}


@dataclass(frozen=True)
class Reading:
    kind: str
    section: Section
    slots: Slots
    actor: str = ""
    modal: Literal["can", "cannot", "must", "tries", ""] = ""
    opening: Opening = field(default_factory=Opening)
    passive: bool = False
    finite: bool = True

    @property
    def is_action(self) -> bool:
        return self.section == "actions"

    @cached_property
    def doubt(self) -> int:
        """How much was guessed: that an unknown word is the verb, that a verb is part of a name, that a thing acts."""
        people = [one for who in (self.actor, self.slots.get("someone")) if who for one in _LISTED.split(who)]
        names = [*people, *(one for name in _NAMES for one in _LISTED.split(self.slots.get(name, "")))]
        odd_actors = sum(_A_PERSON.match(one) is None for one in people)
        return 2 * (self.kind == "act") + sum(map(_holds_a_verb, names)) + odd_actors


def _holds_a_verb(phrase: str) -> bool:
    words = phrase.lower().split()
    inner = words[1:] if words[:1] in (["a"], ["an"]) or words[-2:-1] == ["one"] else words[1:-1]
    return any(word.endswith("s") and not word.endswith("ss") and is_verbal(word) for word in inner)


@lru_cache(maxsize=16384)
def readings(clause: str) -> tuple[Reading, ...]:
    """Every way to read the clause, in the order of the grammar's frames."""
    found: list[tuple[int, Reading]] = []
    for frame in grammar().frames[""]:
        if (slots := frame.match(clause)) is not None:
            found.append((frame.rank, Reading(frame.kind, frame.section, slots, opening=Opening(SYSTEM))))
    for parse in parses(clause):
        for gist in _restated(parse.gist, _MAX_RESTATEMENTS):
            for frame, slots in _matches(gist):
                found.append((frame.rank, _reading(parse, gist, frame, slots)))
    return tuple(reading for _, reading in sorted(found, key=lambda pair: pair[0]))


@lru_cache(maxsize=16384)
def _restated(gist: Gist, depth: int) -> tuple[Gist, ...]:
    """The gist, and others that mean the same. A restatement that denies turns a denial into its opposite."""
    found = [gist]
    for pattern, replacement in grammar().restatements.get(gist.verb, ()) if depth else ():
        if (slots := pattern.match(str(gist))) is not None:
            for parse in parses(re.sub(" +", " ", filled(replacement, slots)).strip()):
                new = parse.gist
                may_not = gist.can and not gist.negated and new.negated  # "May disappear" is not "does not appear".
                if parse.finite and (parse.opening.auxiliaries or new.by_system) and not may_not:
                    # What can be seen is shown, but what may appear need not be.
                    can = new.can or (gist.can and gist.verb not in ("view", "find"))
                    negated, must = new.negated != gist.negated, new.must or gist.must
                    found += _restated(replace(new, can=can, negated=negated, must=must, adverb=gist.adverb), depth - 1)
    return tuple(dict.fromkeys(found))


def _matches(gist: Gist) -> Iterator[tuple[Frame, Slots]]:
    whole, predicate = str(gist), str(replace(gist, subject=""))
    acts = not gist.by_system and gist.adverb != "automatically" and _ACTOR.match(gist.subject) is not None
    for frame in grammar().frames.get(gist.verb, ()):
        if frame.section == "actions":
            slots = frame.match(predicate) if acts else None
        else:
            slots = frame.match(whole) if _agrees(gist, frame.head.marker) else None
        if slots is not None:
            yield frame, slots


def _agrees(gist: Gist, marker: str) -> bool:
    """What merely may be so cannot be checked."""
    if gist.negated or marker == "not":
        return gist.negated and marker == "not"
    return marker == "can" or (not gist.can and (gist.must or marker != "must"))


def _reading(parse: Parse, gist: Gist, frame: Frame, slots: Slots) -> Reading:
    reading = Reading(frame.kind, frame.section, slots, "", "", parse.opening, parse.passive, parse.finite)
    if not reading.is_action:
        reading = replace(reading, opening=Opening(SYSTEM)) if "control" in slots else reading
        return replace(reading, slots=slots | {"at_once": gist.adverb} if gist.adverb else slots)
    actor = _AS_SUBJECT.get(gist.subject.lower(), gist.subject) or (SOMEONE if parse.passive else "")
    modal = "cannot" if gist.negated else "can" if gist.can else "must" if gist.must else ""
    return replace(reading, actor=actor, modal="tries" if gist.adverb.startswith(("tr", "attempt")) else modal)
