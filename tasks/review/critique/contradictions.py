"""Two claims about one thing that cannot both hold.

Nothing is compared with everything. Commitments are filed by what they are about, and each is set against the few that
could refute it, so the work grows with the number of requirements and not with its square.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, combinations, product

from .claimed import claimed
from .commitments import ALWAYS, EVERYBODY, UNSAID, Choice, Commitment, Limit, Stance, Words
from .passage import Passage
from .prose import senses
from .rulebook import Remark, remark
from .stated import stated

_MAX_NARROWING = 6
_MAX_PER_REQUIREMENT = 3
Clash = tuple[str, Commitment, Commitment]


def contradictions(passages: Sequence[Passage]) -> Iterator[tuple[Passage, Remark]]:
    # The steps of a scenario follow one another, and rest on a background that they do not repeat.
    made = [one for passage in passages if passage.requirement.kind != "scenario" for one in _commitments(passage)]
    clashes = chain(
        _denied([one for one in made if isinstance(one, Stance)]),
        _out_of_range([one for one in made if isinstance(one, Limit)]),
        _chosen_twice([one for one in made if isinstance(one, Choice)]),
    )
    told: dict[str, set[str]] = defaultdict(set)
    for rule, first, second in sorted(clashes, key=lambda clash: clash[0] != "contradiction"):
        for own, other in ((first, second), (second, first)):
            name, theirs = own.passage.requirement.id, other.passage.requirement.id
            if theirs not in told[name] and len(told[name]) < _MAX_PER_REQUIREMENT:
                told[name].add(theirs)
                yield own.passage, remark(rule, own.words, [theirs], theirs=other.words, other=theirs)


def _commitments(passage: Passage) -> list[Commitment]:
    """A limit that is both stated and claimed is taken as stated, which tells "up to" from "at most"."""
    own = list(stated(passage))
    limited = {one.topic for one in own if isinstance(one, Limit)}
    return [*(one for one in (claimed(passage) if passage.is_read else ()) if one.topic not in limited), *own]


def _denied(stances: Sequence[Stance]) -> Iterator[Clash]:
    denials: dict[Hashable, Stance] = {}
    reserved: dict[Hashable, list[Stance]] = defaultdict(list)
    for one in stances:
        if not one.holds:
            for actor in (one.actor, EVERYBODY):  # Whoever is denied, "anyone can" is refuted.
                denials.setdefault((one.topic, one.narrowed_by, one.scene, actor), one)
        elif one.only:
            held = reserved[one.topic, one.narrowed_by, one.scene]
            held += [one] * (not held or held[0].passage is one.passage)
    for one in (one for one in stances if one.holds):
        for narrowed in _parts(one.narrowed_by):
            for scene, actor in product((one.scene, ALWAYS), (one.actor, UNSAID)):
                if (denial := denials.get((one.topic, narrowed, scene, actor))) and not _is_a_sequence(denial, one):
                    yield "contradiction", denial, one
            holders = reserved.get((one.topic, narrowed, one.scene), ())
            if holders and holders[0].passage is not one.passage and _is_left_out(one.actor, holders):
                yield "contradiction" if one.actor == EVERYBODY else "contradiction/only", holders[0], one


def _is_a_sequence(denial: Stance, grant: Stance) -> bool:
    """Within one requirement, a rule may be followed by its exception."""
    same = (denial.actor, denial.narrowed_by, denial.scene) == (grant.actor, grant.narrowed_by, grant.scene)
    return denial.passage is grant.passage and not same


def _parts(words: Words) -> Iterable[Words]:
    if len(words) > _MAX_NARROWING:
        return words, frozenset()
    return (frozenset(part) for size in range(len(words) + 1) for part in combinations(sorted(words), size))


def _is_left_out(actor: Words, holders: Sequence[Stance]) -> bool:
    return not actor <= senses("anybody") and not any(actor <= one.actor or one.actor <= actor for one in holders)


def _out_of_range(limits: Sequence[Limit]) -> Iterator[Clash]:
    by_topic: dict[Hashable, list[Limit]] = defaultdict(list)
    for one in limits:
        by_topic[one.topic].append(one)
    for same in by_topic.values():
        if not (binding := [one for one in same if not one.offered]):
            continue
        floor, ceiling = max(binding, key=lambda one: one.low), min(binding, key=lambda one: one.high)
        for one in same:
            if one.low > ceiling.high or one.high < floor.low:
                yield "contradiction", ceiling if one.low > ceiling.high else floor, one
            elif not one.offered and one.passage is not ceiling.passage and _differ(one.high, ceiling.high):
                yield "conflicting-limit", ceiling, one
            elif not one.offered and one.passage is not floor.passage and _differ(one.low, floor.low):
                yield "conflicting-limit", floor, one


def _differ(first: float, second: float) -> bool:
    return math.isfinite(first) and not math.isclose(first, second)


def _chosen_twice(choices: Sequence[Choice]) -> Iterator[Clash]:
    firsts: dict[Hashable, Choice] = {}
    for one in choices:
        first = firsts.setdefault(one.topic, one)
        if first.passage is not one.passage and not (first.value <= one.value or one.value <= first.value):
            yield "contradiction", first, one
