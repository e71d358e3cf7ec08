"""What a sentence, the name of a field or a heading says about itself."""

import re
from functools import cache, lru_cache
from typing import Any

from ....core.words import data_file

_QUOTED = re.compile(r'"[^"]{0,300}"|“[^“”]{0,300}”')
_WRAPPED = re.compile(r"custom field \((.*)\)|(?:reqif(?:-wf)?\.|ie |system\.)(.*)", re.IGNORECASE)
_ASIDE = re.compile(r"\([^()]*\)")
SECTION_NUMBER = re.compile(r"(\d{1,3}(?:\.\d{1,3})*)\.?\s*(?=[^\W\d])")


def cues() -> Any:
    return data_file(__file__, "cues.yaml")


@cache
def _pattern(group: str, name: str) -> re.Pattern[str]:
    return re.compile(cues()[group][name], re.IGNORECASE)


def says(cue: str, text: str) -> bool:
    return bool(_pattern("sentences", cue).search(text))


def states_a_need(text: str) -> bool:
    return says("need", text)


def obliges(text: str) -> bool:
    """Whether it is a requirement wherever it stands. A "shall" in quotation marks is only spoken of."""
    return says("obligation", _QUOTED.sub("", text)) or says("story", text)


def is_title(text: str, most_words: int = 12) -> bool:
    """A few words that are no sentence."""
    short = 0 < len(text.split()) <= most_words and "\n" not in text
    return short and text[-1] not in ".;!?" and not says("goes_on", text) and not states_a_need(text)


def value_is(kind: str, value: str) -> bool:
    return bool(_pattern("values", kind).fullmatch(value.replace("-", " ").strip()))


def zone_of(heading: str) -> str:
    """One of the `sections` of the cues, or nothing."""
    name = _ASIDE.sub("", heading[:200]).strip(" :.")
    return next((zone for zone in cues()["sections"] if _pattern("sections", zone).fullmatch(name)), "")


def role_of(name: str) -> str:
    return ranked_role(name)[0]


@lru_cache(maxsize=2000)
def ranked_role(name: str) -> tuple[str, int]:
    """What a column or a label holds, and how far down that role's preferences its name is."""
    if len(name) > 80:
        return "", 0
    if wrapped := _WRAPPED.fullmatch(name.strip()):
        name = wrapped[1] or wrapped[2] or ""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-zD])", " ", _ASIDE.sub("", name))
    words = " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))
    fits = (
        (role, rank)
        for role, patterns in cues()["fields"].items()
        for rank, pattern in enumerate(patterns)
        if re.fullmatch(pattern, words)
    )
    return next(fits, ("", 0))
