"""How alike two elements are, one property at a time."""

import math
import re
from collections.abc import Callable, Set
from functools import lru_cache
from urllib.parse import urlsplit

from ....core.elements import Element
from ....core.words import split
from .wording import agreement, letters, without_markup

Measure = Callable[[Element], float]
"""How much of one property of the wanted element a candidate has, from 0 to 1."""


def measures(wanted: Element) -> dict[str, Measure]:
    """One for each weight in `weights.yaml` that the description gives something to compare with."""
    found: dict[str, Measure] = {}
    if words := wanted.wording:
        found["same_words"] = lambda one: any(letters(words) == letters(said) for said in wordings(one))
        found["like_words"] = lambda one: max((_dice(_trigrams(words), _trigrams(s)) for s in wordings(one)), default=0)
        found["meaning"] = lambda one: max((agreement(words, said) for said in wordings(one)), default=0)
    for key in ("tag", "role", "type", "id", "field_name", "test_id", "placeholder"):
        if value := getattr(wanted, key):
            found[key] = lambda one, key=key, value=value: getattr(one, key) == value
    if handles(wanted):
        found["like_handle"] = lambda one: handle_agreement(wanted, one)
    if wanted.classes:
        found["classes"] = lambda one: _dice(_trigrams(" ".join(wanted.classes)), _trigrams(" ".join(one.classes)))
    if wanted.href:
        found["href"] = lambda one: bool(one.href) and destination(one.href) == destination(wanted.href)
    if wanted.xpath:
        found["xpath"] = lambda one: _dice(_steps(wanted.xpath), _steps(one.xpath))
    if wanted.id_xpath:
        found["id_xpath"] = lambda one: _dice(_steps(wanted.id_xpath), _steps(one.id_xpath))
    if box := wanted.box:
        found["place"] = lambda one: math.exp(-math.hypot(box.x - one.box.x, box.y - one.box.y) / 200) if one.box else 0
    if wanted.neighbours:
        found["neighbours"] = lambda one: _dice(_words(wanted.neighbours), _words(one.neighbours))
    return found


def wordings(element: Element) -> list[str]:
    return [said for said in (element.name, element.text, element.placeholder, element.alt, element.title) if said]


def handles(element: Element) -> list[str]:
    """What developers called it."""
    return [handle for handle in (element.test_id, element.id, element.field_name) if handle]


def handle_agreement(wanted: Element, candidate: Element) -> float:
    """A handle may have moved to another attribute, or be what the element now says."""
    old = handles(wanted) or wanted.classes
    new = [*handles(candidate), *candidate.classes, *wordings(candidate)]
    return max((agreement(without_markup(one), without_markup(other)) for one in old for other in new), default=0)


@lru_cache(maxsize=20_000)
def destination(href: str) -> str:
    try:
        return urlsplit(href).path.rstrip("/")
    except ValueError:
        return href


def _dice(one: Set[str], other: Set[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other)) if one and other else 0


@lru_cache(maxsize=20_000)
def _trigrams(text: str) -> frozenset[str]:
    padded = f"  {letters(text)} " if text else ""
    return frozenset(padded[i : i + 3] for i in range(len(padded) - 2))


@lru_cache(maxsize=20_000)
def _words(text: str) -> frozenset[str]:
    return frozenset(split(text))


@lru_cache(maxsize=20_000)
def _steps(path: str) -> frozenset[str]:
    steps = re.split("/+", path)[1:]
    return frozenset(f"{depth} {step}" for depth, step in enumerate(reversed(steps)))
