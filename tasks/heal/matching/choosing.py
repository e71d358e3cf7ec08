"""Ranking says which candidate is likest. Matching also asks whether it is the same one, and the only such."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ....core.elements import Element
from ....core.words import data_file
from .likeness import family, handle_agreement, handles, leads_alike, leads_elsewhere, measures, wordings
from .wording import agreement, contrary

Ranking = list[tuple[int, float]]


@dataclass(frozen=True)
class Match:
    index: int
    score: float
    """The share of the description that the element answers to, from 0 to 1."""
    margin: float
    """Its lead over the next that could be meant."""
    reason: str


@dataclass(frozen=True)
class NoMatch:
    obstacle: Literal["removed", "ambiguous"]
    reason: str


def rank(wanted: Element, candidates: Sequence[Element]) -> Ranking:
    """Each candidate's index and score, best first. It never refuses."""
    weighed = [(_weights()[name], measure) for name, measure in measures(wanted).items()]
    whole = _whole(wanted)
    scores = [sum(weight * measure(one) for weight, measure in weighed) / whole for one in candidates]
    return sorted(enumerate(scores), key=lambda scored: -scored[1])


def match(wanted: Element, candidates: Sequence[Element]) -> Match | NoMatch:
    return choose(wanted, candidates, rank(wanted, candidates), _whole(wanted))


def choose(wanted: Element, candidates: Sequence[Element], ranked: Ranking, whole: float) -> Match | NoMatch:
    """Something always ranks first, if only by where it stands. It must also bear a sign of being the same element.

    `whole` is the weight of a perfect score. A lead is judged by weight, so a scant description needs a clearer one.
    """
    limits = _settings("limits")
    least = limits["least_score"] if wanted.box or wanted.xpath else 0
    possible = [(index, score) for index, score in ranked if score >= least and _signs(wanted, candidates[index])]
    if not (least or wanted.wording):  # A name in the markup is all there is, so the same one beats a like one.
        possible = [pair for pair in possible if handle_agreement(wanted, candidates[pair[0]]) == 1] or possible
    if not possible:
        nearest = f" The nearest is the {candidates[ranked[0][0]]}." if ranked and ranked[0][1] else ""
        return NoMatch("removed", f"Nothing on the page stands for the {wanted}.{nearest}")
    (index, score), *others = possible
    best, margin = candidates[index], score - others[0][1] if others else score
    if others and margin * whole < limits["least_lead"]:
        return NoMatch("ambiguous", f"The {best} and the {candidates[others[0][0]]} are both like the {wanted}.")
    *signs, last = _signs(wanted, best) + _context(wanted, best)
    shared = f"{', '.join(signs)} and {last}" if signs else last
    return Match(index, score, margin, f"The {best} is taken for the {wanted}: it has {shared}.")


def _settings(group: str) -> Any:
    return data_file(__file__, "weights.yaml")[group]


def _weights() -> dict[str, float]:
    return _settings("fitted") | _settings("set")


def _whole(wanted: Element) -> float:
    return sum(_weights()[name] for name in measures(wanted)) or 1


def _signs(wanted: Element, one: Element) -> list[str]:
    """What says that it is the same. Nothing does, if it is another kind of thing or asks for something else."""
    if contrary(wanted.wording, one.wording) or _are_other_kinds(wanted, one):
        return []
    enough = _settings("limits")["least_agreement"]
    words = max((agreement(old, new) for old in wordings(wanted)[:1] for new in wordings(one)), default=0)
    handle = handle_agreement(wanted, one)
    if wanted.wording and not words:  # Only a name of its own outweighs other words: no class, and no serial number.
        handle *= handle == 1 and any(not re.search(r"\d", name) for name in handles(wanted))
    signs = {
        "the same words": words == 1,
        "words that say the same": enough <= words < 1 and not leads_elsewhere(wanted, one),
        "a like name in the markup": handle >= enough,
        "the same address": leads_alike(wanted, one),
    }
    return [sign for sign, present in signs.items() if present]


def _are_other_kinds(wanted: Element, one: Element) -> bool:
    kinds = {family(wanted), family(one)}
    if "" in kinds:  # With nothing but a role and words to go by, plain text will not do for a control.
        return bool(wanted.role) and not (wanted.tag or handles(wanted)) and not one.role
    return len(kinds) > 1


def _context(wanted: Element, one: Element) -> list[str]:
    phrases = {"role": "the same role", "place": "nearly the same place", "neighbours": "like words around it"}
    known = measures(wanted)
    return [phrase for name, phrase in phrases.items() if name in known and known[name](one) > 0.5]
