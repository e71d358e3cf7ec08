"""Telling why somebody wants a thing from what the application must do.

"So that I can plan my week" is a motive, which no test can observe. "So that it appears in the list" is an outcome, and
"so that the buyer is notified" is one that Surveyor cannot read. So a reason counts as a motive only if it says
something known to happen off the screen, and nothing that could happen on it.
"""

import re
from functools import cache

from ...core.words import data_file
from .english import spelling
from .patterns import Pattern

_REASON = re.compile(
    r"(?<=\w)(?:,| -| –| —)? (?:so that|so|in order to|so as to|because|to(?= (?:keep|avoid|save|stay)\b)) "
)
_FRONTED = re.compile(r"(in order to|so that) ([^,]+), (?=as )", re.IGNORECASE)


@cache
def _patterns() -> tuple[Pattern, Pattern]:
    source = data_file(__file__, "motives.yaml")

    def any_form(phrases: list[str]) -> str:
        return "|".join(map(spelling, phrases))

    off_screen = "|".join([any_form(source["pursuits"]), *source["qualities"]])
    return Pattern(rf"\b(?:{off_screen})\b"), Pattern(rf'["\d;:]|\. |\b(?:{"|".join(source["observable"])})\b')


def without_motive(text: str) -> tuple[str, str]:
    """What is wanted, and the motive, if it has one."""
    text = " ".join(text.split())
    if (found := _FRONTED.match(text)) and _is_motive(found[2]):
        return text[found.end() :], found[0].rstrip(", ")
    for found in _REASON.finditer(text):
        if _is_motive(text[found.end() :].rstrip(".!")):
            return text[: found.start()], text[found.start() :].strip(" ,.!-–—")
    return text, ""


def _is_motive(reason: str) -> bool:
    off_screen, observable = _patterns()
    parts = re.split(r",? (?:and|but|or|while) (?=\S+ )|, ", reason)
    return not observable.occurs(reason) and all(off_screen.occurs(part) for part in parts)
