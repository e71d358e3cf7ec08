"""Ranking says which candidate is likest. Matching also asks whether it is the same, and whether it is the only one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ....core.elements import Element
from ....core.words import data_file
from .likeness import destination, handle_agreement, measures, wordings
from .wording import agreement, contrary

_ENOUGH = 0.6
_LEAST_MARGIN = 0.04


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


def rank(wanted: Element, candidates: Sequence[Element]) -> list[tuple[int, float]]:
    """Each candidate's index and score, best first. It never refuses."""
    weights = data_file(__file__, "weights.yaml")["weights"]
    weighed = [(weights[name], measure) for name, measure in measures(wanted).items()]
    whole = sum(weight for weight, _ in weighed) or 1
    scores = [sum(weight * measure(one) for weight, measure in weighed) / whole for one in candidates]
    return sorted(enumerate(scores), key=lambda scored: -scored[1])


def match(wanted: Element, candidates: Sequence[Element]) -> Match | NoMatch:
    ranked = rank(wanted, candidates)
    possible = [(index, score) for index, score in ranked if _signs(wanted, candidates[index])]
    if not possible:
        nearest = f" The nearest is the {candidates[ranked[0][0]]}." if ranked and ranked[0][1] else ""
        return NoMatch("removed", f"Nothing on the page stands for the {wanted}.{nearest}")
    (index, score), *others = possible
    margin = score - others[0][1] if others else score
    if others and margin < _LEAST_MARGIN:
        pair = f"The {candidates[index]} and the {candidates[others[0][0]]}"
        return NoMatch("ambiguous", f"{pair} are equally like the {wanted}.")
    signs = ", ".join(_signs(wanted, candidates[index]))
    return Match(index, score, margin, f"The {candidates[index]} is taken for the {wanted}: it has {signs}.")


def _signs(wanted: Element, one: Element) -> list[str]:
    if contrary(wanted.wording, one.wording):
        return []
    words = max((agreement(wanted.wording, said) for said in wordings(one)), default=0)
    signs = {
        "the same words": words == 1,
        "words that say the same": _ENOUGH <= words < 1,
        "a like id, field name or class": handle_agreement(wanted, one) >= _ENOUGH,
        "the same address": bool(destination(wanted.href)) and destination(wanted.href) == destination(one.href),
    }
    return [sign for sign, present in signs.items() if present]
