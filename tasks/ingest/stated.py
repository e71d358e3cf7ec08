"""The rules for values that requirements and documents state, each tied to a declared field."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from ...core.knowledge import Fact
from ...core.record import Source
from ...core.requirements import Claim, Requirement
from .fields import Fields, Key
from .naming import cues

Rule = Literal["max_length", "min_length", "minimum", "maximum", "required"]
_MAX_WORDS = 3
_FILLER = {"a", "an", "the", "each", "every", "any", "new", "s", "field", "must", "shall", "should", "may", "can"}
_HAS = {"has", "have", "with", "whose"}


@dataclass(frozen=True)
class Stated:
    key: Key
    rule: Rule
    value: int | bool
    text: str
    source: Source
    requirement: str = ""


def stated_rules(requirements: Sequence[Requirement], facts: Sequence[Fact], fields: Fields) -> Iterator[Stated]:
    """The grammar's reading of a requirement comes first. Other sentences are read for a length alone."""
    for one in requirements:
        claimed = [found for claim in one.claims for found in _claimed(claim, fields)] if not one.leftover else []
        for key, rule, value in dict.fromkeys(claimed or _lengths(one.text, fields)):
            yield Stated(key, rule, value, one.text, one.source, one.id)
    for fact in facts:
        sentence = fact.name if fact.kind == "rule" else ""
        yield from (Stated(key, rule, value, sentence, fact.source) for key, rule, value in _lengths(sentence, fields))


def _claimed(claim: Claim, fields: Fields) -> Iterator[tuple[Key, Rule, int | bool]]:
    slots = dict(claim.slots)
    if claim.kind not in ("rejects", "optional") and (claim.kind, claim.mood) != ("create_flawed", "cannot"):
        return
    entity, phrase = re.sub(r"(?i)\bnew ", "", slots.pop("entity", "")), slots.pop("entity_field", "")
    field = (slots.pop("field", "") or phrase).removesuffix(" field")
    if not (key := fields.find(entity, field) if entity else fields.find_phrase(field)):
        return
    if slots.get("over", "").isdecimal():
        yield key, "max_length", int(slots["over"])
    if slots.get("under", "").isdecimal():
        yield key, "min_length", int(slots["under"])
    if "negative" in slots:
        yield key, "minimum", 0
    elif not slots.keys() - {"blank"}:
        yield key, "required", claim.kind != "optional"


@cache
def _patterns() -> list[tuple[re.Pattern[str], bool]]:
    def whole(says: str) -> str:
        return (
            r"\b"
            + says.replace("CHARS", "(?:characters?|chars?)").replace(">N", r">\d{1,3}(?:,\d{3})+|\d{1,9}")
            + r"\b"
        )

    return [(re.compile(whole(one["says"]), re.IGNORECASE), one.get("refused", False)) for one in cues("lengths")]


def _lengths(sentence: str, fields: Fields) -> list[tuple[Key, Rule, int | bool]]:
    """Only from a sentence that is about one field, and whose sense doesn't hang on a word such as "not"."""
    if "char" not in sentence.lower() or re.search(cues("not_a_limit"), sentence, re.IGNORECASE):
        return []
    limits: dict[Rule, int] = {}
    found = [m for pattern, refused in _patterns() for m in pattern.finditer(sentence) if _is_refused(m) == refused]
    for match in found:
        for end in ("max", "min"):
            if digits := match.groupdict().get(end):
                limits.setdefault("max_length" if end == "max" else "min_length", int(digits.replace(",", "")))
    quantities = len(re.findall(r"\d char", sentence, re.IGNORECASE))
    ends = (match.end("of") if "of" in match.groupdict() else match.start() for match in found)
    keys = _named(sentence, fields, min(ends, default=0))
    return (
        [(*keys, rule, limit) for rule, limit in limits.items()] if len(keys) == 1 and quantities <= len(limits) else []
    )


def _is_refused(length: re.Match[str]) -> bool:
    said = (("refusing", length.string), ("negating", length.string[: length.start()]))
    return any(re.search(cues(group), text, re.IGNORECASE) for group, text in said)


def _named(sentence: str, fields: Fields, before: int) -> tuple[Key, ...]:
    """The fields that are named with their record: "the title of a post", "a post's title", "a post has a title"."""
    words = [word for word in re.findall(r"[^\W_]+", sentence[:before].lower()) if word not in _FILLER]
    spans = [(start, start + n) for start in range(len(words)) for n in range(1, _MAX_WORDS + 1)]
    found: dict[Key, int] = {}
    for start, cut in (span for span in spans if span[1] < len(words)):
        first, skip = " ".join(words[start:cut]), words[cut] == "of" or words[cut] in _HAS
        for end in range(cut + skip + 1, min(cut + skip + _MAX_WORDS, len(words)) + 1):
            second = " ".join(words[cut + skip : end])
            if key := fields.find(second, first) if words[cut] == "of" else fields.find(first, second):
                found[key] = end
    # In "a post has a title and a summary of at most …" the limit is not the title's.
    return tuple(key for key, end in found.items() if set(words[end:]) <= set(cues("linking")))
