"""Bullets and numbers that were typed or drawn, where the format has no lists of its own."""

import re

from .blocks import Block

# The private-use range holds the bullets of the Symbol and Wingdings fonts.
_MARKER = re.compile(
    r"\s*(?:[•◦▪■●○·‣➢✓\uf000-\uf0ff]\s*|(?:[-*+–—§]|o(?=\s+[A-Z]|\s\s|\t))\s+"
    r"|\(?(?P<number>\d{1,4}|[a-z]|[ivx]{2,4})[.)]\s+)(?=\S)"
)
_SECTION = re.compile(r"\d{1,3}(?:\.\d{1,3})+(?:\.?[a-z])?\.?\s*[A-Z]|\d{1,3}(?:\.\d{1,3}){2,}[a-z] ")


def without_marker(text: str) -> str:
    return text[marker.end() :] if (marker := _MARKER.match(text)) else text


def is_marked(text: str) -> bool:
    """Whether the line starts with a bullet, an item's number or a section's number."""
    return bool(_MARKER.match(text) or _SECTION.match(text))


def leans_on(line: str) -> bool:
    """Whether a number or an id at the start of the next line is the end of this one's reference."""
    return bool(re.search(r"\b(in|of|to|see|by|with|section|chapter|figure|table|the)$", line.rstrip(), re.IGNORECASE))


def paragraph_or_item(line: int, text: str, *, level: int = 1, lead: str = "", part: str = "") -> Block:
    if marker := _MARKER.match(text):
        return Block("item", line, [text[marker.end() :]], level, without_marker(lead), marker["number"] or "", part)
    return Block("paragraph", line, [text], 0, lead, part=part)


class Indents:
    """How deep in lists an item is, by how far its marker is indented."""

    def __init__(self, tolerance: float = 0) -> None:
        self._open: list[float] = []
        self._tolerance = tolerance

    def block(self, indent: float, line: int, text: str, lead: str = "", part: str = "") -> Block:
        if not _MARKER.match(text):
            self._open.clear()
            return paragraph_or_item(line, text, lead=lead, part=part)
        self._open = [*(outer for outer in self._open if outer < indent - self._tolerance), indent]
        return paragraph_or_item(line, text, level=len(self._open), lead=lead, part=part)
