"""Ideas from single phrases, wherever they stand: a list, a quoted text, "every order", "the selected row"."""

import re
from collections.abc import Iterator
from functools import cache

from .seed import Seed, family, rules
from .sentences import Demand, Outline, any_of


@cache
def _cues() -> dict[str, re.Pattern[str]]:
    word = rf"(?!(?:{rules('words')['not_nouns']})\b)[^\W\d][\w/'’-]*"
    parts = {"<word>": word, "<name>": rf"{word}(?: {word}){{0,3}}"}
    return {
        name: re.compile(r"(?<![\w-])" + re.sub("<word>|<name>", lambda part: parts[part[0]], cue), re.I)
        for name, cue in rules("cues").items()
    }


def from_cues(demand: Demand, outline: Outline) -> Iterator[Seed]:
    """They tell how something can go wrong, and so have nothing to say of what must not happen at all."""
    if demand.forbids:
        return
    for name, cue in _cues().items():
        if found := cue.search(demand.predicate):
            yield from family(name, found[0], words=found[0], outcome=demand.outcome, **found.groupdict())
    if any_of("showing").search(demand.predicate):
        for quote in outline.quotes(demand.predicate)[:2]:
            yield from family("quoted", quote, quote=quote)
