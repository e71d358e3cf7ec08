"""Telling why somebody wants a thing from what the application must do.

"So that I can plan my week" is a motive, which no test can observe. "So that it appears in the list" is an outcome, and
"so that the buyer is notified" is one that Surveyor cannot read. So a reason counts as a motive only if it says
something known to happen off the screen, and nothing that could happen on it.
"""

import re
from functools import cache
from itertools import islice

from ...core.words import data_file
from .english import spelling
from .patterns import Pattern

_REASON = re.compile(
    r"(?<=\w)(?:,| -| –| —)? (?:so that|so|in order to|so as to|because|to(?= (?:keep|avoid|save|stay)\b)) "
)
_FRONTED = re.compile(r"(in order to|so that) ([^,]+), (?=as )", re.IGNORECASE)
_PURPOSE = re.compile(r",? for ((?:(?! for ).)+?)[.!]?$")
_TELLER = re.compile(r"(?:I|we|(?:the|our) team)\b", re.IGNORECASE)
_MAX_REASONS = 10


@cache
def _pattern(*sections: str) -> Pattern:
    source = data_file(__file__, "motives.yaml")
    phrases = [spelling(one) if name.endswith("pursuits") else one for name in sections for one in source[name]]
    return Pattern(rf"(?<!\bfor )(?<!\ba )\b(?:{'|'.join(phrases)})\b")


def without_motive(text: str) -> tuple[str, str]:
    """What is wanted, and the motive, if it has one."""
    text = " ".join(text.split())
    if (found := _FRONTED.match(text)) and _is_motive(found[1], found[2]):
        return text[found.end() :], found[0].rstrip(", ")
    for found in islice(_REASON.finditer(text), _MAX_REASONS):
        if _is_motive(found[0].strip(), text[found.end() :].rstrip(".!")):
            return text[: found.start()], text[found.start() :].strip(" ,.!-–—")
    if (found := _PURPOSE.search(text)) and _pattern("purposes").match(found[1]) is not None:
        return text[: found.start()], found[0].strip(" ,.!")
    return text, ""


def _is_motive(joint: str, reason: str) -> bool:
    if re.search(r'["\d;:]|\. ', reason) or _pattern("observable").occurs(reason):
        return False
    own = joint.endswith("to") or _TELLER.match(reason)
    off_screen = _pattern("pursuits", "qualities", *["own_pursuits"] * bool(own))
    parts = re.split(r",? (?:and|but|or|while) (?=\S+ \S)|, ", reason)
    return all(off_screen.occurs(part) or _is_a_wider_aim(part) for part in parts)


def _is_a_wider_aim(reason: str) -> bool:
    """What the teller then goes on to do with something else, in a verb that names nothing that applications do."""
    return _pattern("wider_aims").occurs(reason) and not _pattern("uses").occurs(reason)
