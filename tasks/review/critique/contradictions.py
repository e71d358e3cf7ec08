"""Two claims about one thing that cannot both hold.

Nothing is compared with everything. Commitments are filed by what they are about, and each is set against the few that
could refute it, so the work grows with the number of requirements and not with its square.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, combinations

from .passage import Passage
from .prose import senses
from .rulebook import Remark, remark
from .stances import EVERYBODY, NOBODY, Choice, Limit, Stance, Words, commitments

_MAX_NARROWING = 6
_MAX_PER_REQUIREMENT = 3
Commitment = Stance | Limit | Choice
Clash = tuple[str, Commitment, Commitment]


def contradictions(passages: Sequence[Passage]) -> Iterator[tuple[Passage, Remark]]:
    made = [one for passage in passages for one in commitments(passage)]
    clashes = chain(
        _denied([one for one in made if isinstance(one, Stance)]),
        _out_of_range([one for one in made if isinstance(one, Limit)]),
        _chosen_twice([one for one in made if isinstance(one, Choice)]),
    )
    told: dict[str, set[str]] = defaultdict(set)
    for rule, first, second in clashes:
        if _are_apart(first.passage, second.passage):
            continue
        for own, other in ((first, second), (second, first)):
            name, theirs = own.passage.requirement.id, other.passage.requirement.id
            if theirs not in told[name] and len(told[name]) < _MAX_PER_REQUIREMENT:
                told[name].add(theirs)
                yield own.passage, remark(rule, own.words, [theirs], theirs=other.words, other=theirs)


def _are_apart(first: Passage, second: Passage) -> bool:
    """The steps of a scenario follow one another, and each scenario has a setting that its steps do not repeat."""
    return "scenario" in (first.requirement.kind, second.requirement.kind)


def _denied(stances: Sequence[Stance]) -> Iterator[Clash]:
    denials: dict[Hashable, Stance] = {}
    reserved: dict[Hashable, list[Stance]] = defaultdict(list)
    for one in stances:
        if not one.holds:
            denials.setdefault((one.topic, one.narrowed_by, one.actor), one)
            denials.setdefault((one.topic, one.narrowed_by, EVERYBODY), one)  # Which refutes "anyone can".
        elif one.only and (not (held := reserved[one.topic, one.narrowed_by]) or held[0].passage is one.passage):
            held.append(one)
    for one in (one for one in stances if one.holds):
        for narrowed in _parts(one.narrowed_by):
            for actor in (one.actor, NOBODY):
                if (denial := denials.get((one.topic, narrowed, actor))) and not _is_a_sequence(denial, one):
                    yield "contradiction", denial, one
            holders = reserved.get((one.topic, narrowed), ())
            if holders and holders[0].passage is not one.passage and _is_left_out(one.actor, holders):
                yield "contradiction" if one.actor == EVERYBODY else "contradiction/only", holders[0], one


def _is_a_sequence(denial: Stance, grant: Stance) -> bool:
    """Within one requirement, a rule may be followed by its exception."""
    return denial.passage is grant.passage and (denial.actor, denial.narrowed_by) != (grant.actor, grant.narrowed_by)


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
