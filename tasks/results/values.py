"""Names, times and text, as the many tools spell them."""

import math
import re
from collections.abc import Iterable
from datetime import UTC, datetime

_COLOUR = re.compile(r"(?:[\x1b␛]|#x1B|\\e|\\u001[bB])\[[\d;?]*[A-Za-z]")  # Also as pytest and RSpec escape it.
_PICTURES = {code: 0x2400 + code for code in range(32) if chr(code) not in "\t\n\r"}
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def picture(code: int) -> str:
    """A visible stand-in for a character that XML forbids. Control characters stay distinct from each other."""
    return chr(_PICTURES.get(code, 0xFFFD))


def plain(text: str) -> str:
    return _HALF_CHARACTER.sub("\ufffd", _COLOUR.sub("", text).translate(_PICTURES))


def joined(parts: Iterable[str]) -> str:
    """A test's name from its parts, outermost first."""
    return " › ".join(filter(None, (plain(part).strip() for part in parts))) or "(unnamed)"


def full_name(parts: Iterable[str]) -> str:
    """Without a part that the next one repeats, as a class often does its suite."""
    kept: list[str] = []
    for part in filter(str.strip, parts):
        words = _words(part)
        while kept and (outer := _words(kept[-1])) and outer in (words[: len(outer)], words[-len(outer) :]):
            kept.pop()
        kept.append(part)
    return joined(kept)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text)


def file_name(path: str | None) -> str:
    return (path or "").replace("\\", "/").rpartition("/")[2]


def number(value: object) -> float:
    """Zero where there is none. Of a comma, Surefire makes `1,234.5` and a German locale `0,5`."""
    text = str(value)
    try:
        found = float(text.replace(",", "" if "." in text else "."))
    except ValueError:
        return 0
    return found if math.isfinite(found) and 0 < found < 1e15 else 0


def moment(value: object) -> datetime | None:
    """From ISO 8601, or milliseconds since 1970. A time without a zone is taken as UTC."""
    try:
        if isinstance(value, int | float):
            found = datetime.fromtimestamp(value / 1000, UTC)
        else:
            found = datetime.fromisoformat(str(value).removesuffix(" UTC").removesuffix(" GMT"))
    except (ValueError, OverflowError, OSError):
        return None
    return found.replace(tzinfo=found.tzinfo or UTC) if found.year > 1970 else None  # 1970 stands for "unknown".
