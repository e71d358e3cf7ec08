"""How alike two elements are, one property at a time."""

import math
import re
from collections.abc import Callable, Set
from functools import lru_cache
from itertools import takewhile
from urllib.parse import urlsplit

from ....core.elements import Box, Element
from ....core.words import split, stem
from .wording import agreement, letters, listed, without_markup

Measure = Callable[[Element], float]
"""How much of one property of the wanted element a candidate has, from 0 to 1."""

_remembered = lru_cache(maxsize=20_000)


def measures(wanted: Element) -> dict[str, Measure]:
    """One for each weight in `weights.yaml` that the description gives something to compare with."""
    found: dict[str, Measure] = {}
    if words := wanted.wording:
        found["same_words"] = _best(lambda said: letters(words) == letters(said))
        found["like_spelling"] = _best(lambda said: _dice(_trigrams(words), _trigrams(said)))
        found["shared_words"] = _best(lambda said: _dice(_stems(words), _stems(said)))
        found["meaning"] = _best(lambda said: agreement(words, said))
        found["length"] = _best(lambda said: _ratio(len(words), len(said)))
    for key in ("tag", "role", "type", "id", "field_name", "test_id", "placeholder"):
        if value := getattr(wanted, key):
            found[key] = lambda one, key=key, value=value: getattr(one, key) == value
    if handles(wanted) or wanted.classes:
        found["like_handle"] = lambda one: handle_agreement(wanted, one)
    if classes := " ".join(wanted.classes):
        found["classes"] = lambda one: _dice(_trigrams(classes), _trigrams(" ".join(one.classes)))
    if href := wanted.href:
        found["href"] = lambda one: leads_alike(wanted, one)
        found["like_href"] = lambda one: _dice(_trigrams(destination(href)), _trigrams(destination(one.href)))
    if xpath := wanted.xpath:
        found["ancestry"] = lambda one: _dice(_tag_pairs(xpath), _tag_pairs(one.xpath))
        found["last_steps"] = lambda one: 1 - 0.5 ** _common_end(_steps(xpath), _steps(one.xpath))
        found["last_tags"] = lambda one: 1 - 0.7 ** _common_end(_tags(xpath), _tags(one.xpath))
    if anchor := _anchor(wanted.id_xpath):
        found["anchor"] = lambda one: _dice(_trigrams(anchor), _trigrams(_anchor(one.id_xpath)))
    if box := wanted.box:
        found["place"] = _of_box(lambda new: math.exp(-math.hypot(box.x - new.x, box.y - new.y) / 200))
        found["level"] = _of_box(lambda new: _ratio(abs(box.y) + 100, abs(new.y) + 100))
        found["column"] = _of_box(lambda new: math.exp(-abs(box.x - new.x) / 400))
        found["width"] = _of_box(lambda new: _ratio(box.width, new.width))
        found["height"] = _of_box(lambda new: _ratio(box.height, new.height))
    if wanted.neighbours:
        found["neighbours"] = lambda one: _dice(_stems(wanted.neighbours), _stems(one.neighbours))
    return found


def wordings(element: Element) -> list[str]:
    return [said for said in (element.name, element.text, element.placeholder, element.alt, element.title) if said]


def handles(element: Element) -> list[str]:
    """What developers called it."""
    return [handle for handle in (element.test_id, element.id, element.field_name) if handle]


def family(element: Element) -> str:
    """The kind of thing that its role makes it. Nothing, if it has no role."""
    return next((name for name, roles in listed("roles").items() if element.role in roles), element.role)


def handle_agreement(wanted: Element, candidate: Element) -> float:
    """A handle may have moved to another attribute, or be what a control now says."""
    old = handles(wanted) or wanted.classes
    new = handles(candidate) + candidate.classes
    if not wanted.wording and family(candidate) in listed("controls"):
        new += wordings(candidate)
    return max((agreement(without_markup(one), without_markup(other)) for one in old for other in new), default=0)


def leads_alike(wanted: Element, candidate: Element) -> bool:
    return bool(destination(wanted.href)) and destination(wanted.href) == destination(candidate.href)


def leads_elsewhere(wanted: Element, candidate: Element) -> bool:
    old, new = destination(wanted.href), destination(candidate.href)
    return bool(old and new) and _dice(_trigrams(old), _trigrams(new)) < 0.8


@_remembered
def destination(href: str) -> str:
    """Without its scheme, port and query, which differ from one deployment or visit to the next."""
    try:
        address = urlsplit(href)
    except ValueError:
        return href
    if address.scheme == "javascript" or href.endswith("#"):
        return ""
    return f"{address.hostname or ''}{address.path.rstrip('/')}{address.fragment}"


def _best(compare: Callable[[str], float]) -> Measure:
    return lambda one: max(map(compare, wordings(one)), default=0)


def _of_box(compare: Callable[[Box], float]) -> Measure:
    return lambda one: compare(one.box) if one.box else 0


def _ratio(one: float, other: float) -> float:
    return min(one, other) / max(one, other) if min(one, other) > 0 else 0


def _dice(one: Set[object], other: Set[object]) -> float:
    return 2 * len(one & other) / (len(one) + len(other)) if one and other else 0


def _common_end(one: tuple[str, ...], other: tuple[str, ...]) -> int:
    return sum(takewhile(bool, map(str.__eq__, reversed(one), reversed(other))))


@_remembered
def _trigrams(text: str) -> frozenset[str]:
    padded = f"  {letters(text)} " if text else ""
    return frozenset(padded[i : i + 3] for i in range(len(padded) - 2))


@_remembered
def _stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, split(text)))


@_remembered
def _steps(xpath: str) -> tuple[str, ...]:
    return tuple(xpath.split("/")[1:])


@_remembered
def _tags(xpath: str) -> tuple[str, ...]:
    return tuple(step.partition("[")[0] for step in _steps(xpath))


@_remembered
def _tag_pairs(xpath: str) -> frozenset[tuple[str, str]]:
    return frozenset(zip(_tags(xpath), _tags(xpath)[1:], strict=False))


@_remembered
def _anchor(id_xpath: str) -> str:
    return "".join(re.findall(r"@id='([^']*)'", id_xpath))
