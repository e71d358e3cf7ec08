"""Figures in a sentence, with their unit and the bound that they set."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from .prose import Phrases, data, is_content, sense

_NUMBER = re.compile(r"\d{1,3}(?:,\d{3})+|\d+(?:\.\d+)?")


@dataclass(frozen=True)
class Figure:
    start: int
    end: int
    bound: str
    """A key of `bounds` in words.yaml, or nothing."""
    value: float
    measure: str
    """A key of `units`, in whose smallest whole unit the value is given; nothing where things are counted."""
    counts: str = ""


def number(word: str) -> float | None:
    return float(word.replace(",", "")) if _NUMBER.fullmatch(word) else data("numbers").get(word)


@cache
def _bounds() -> Phrases[str]:
    return Phrases({phrase: bound for bound, phrases in data("bounds").items() for phrase in phrases})


@cache
def _units() -> dict[str, tuple[str, float]]:
    return {
        spelling: (measure, factor)
        for measure, units in data("units").items()
        for unit, factor in units.items()
        for spelling in (unit, f"{unit}s")
    }


def figures(words: Sequence[str]) -> Iterator[Figure]:
    """ "Between 4 and 8 digits" is two of them."""
    bounds = {end: (start, bound) for start, end, bound in _bounds().within(words)}
    for at, word in enumerate(words):
        if (value := number(word)) is None:
            continue
        start, bound = bounds.get(at, (at, ""))
        opens = is_range(words, at - 1)
        bound = "at least" if opens else "at most" if is_range(words, at - 3) else bound
        unit = "".join(words[at + 3 : at + 4] if opens else words[at + 1 : at + 2])
        if unit in _units():
            measure, factor = _units()[unit]
            yield Figure(start, at + 2 - opens, bound, value * factor, measure)
        else:
            yield Figure(start, at + 1, bound, value, "", sense(unit) if is_content(unit) else "")


def is_range(words: Sequence[str], at: int) -> bool:
    found = words[at : at + 4] if at >= 0 else ()
    return [*found[::2]] == ["between", "and"] and len(found) == 4 and None not in map(number, found[1::2])


def has_figure(words: Sequence[str]) -> bool:
    """Whether something is measured, counted or tied to a numbered standard. "One" is seldom meant as a figure."""
    return any(one.measure or one.bound for one in figures(words)) or any(
        character.isdigit() for word in words[1:] for character in word
    )
