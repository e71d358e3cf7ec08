"""The numbers that Word puts before paragraphs. The file holds only the rules for counting them."""

import re
from dataclasses import dataclass
from typing import Any

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_ROMAN = (("c", 100), ("xc", 90), ("l", 50), ("xl", 40), ("x", 10), ("ix", 9), ("v", 5), ("iv", 4), ("i", 1))


def value(element: Any, path: str) -> str | None:
    """The `w:val` of the element at a path such as `pPr/numPr/ilvl`: None without it, empty if it has no value."""
    found = None if element is None else element.find("/".join(W + step for step in path.split("/")))
    return None if found is None else found.get(f"{W}val", "")


@dataclass(frozen=True)
class _Level:
    start: int
    style: str
    pattern: str
    paragraph_style: str | None


class Numbering:
    def __init__(self, definitions: Any) -> None:
        self._lists: dict[str, tuple[str, dict[int, _Level]]] = {}
        self._restarts: dict[tuple[str, int], int] = {}
        self._counts: dict[str, dict[int, int]] = {}
        if definitions is None:
            return
        shared = {one.get(f"{W}abstractNumId"): _levels(one) for one in definitions.findall(f"{W}abstractNum")}
        for one in definitions.findall(f"{W}num"):
            name, definition = one.get(f"{W}numId"), value(one, "abstractNumId") or ""
            self._lists[name] = definition, shared.get(definition, {}) | _levels(one)
            for override in one.findall(f"{W}lvlOverride"):
                if start := value(override, "startOverride"):
                    self._restarts[name, int(override.get(f"{W}ilvl"))] = int(start)

    def depth_of(self, name: str, paragraph_style: str) -> int:
        levels = self._lists.get(name, ("", {}))[1]
        return next((depth for depth, level in levels.items() if level.paragraph_style == paragraph_style), 0)

    def next(self, name: str, depth: int) -> str | None:
        """Counts a paragraph, and gives its label: empty for a bullet, None outside any list."""
        definition, levels = self._lists.get(name, ("", {}))
        if depth not in levels:
            return None
        # Lists with one definition count on from each other, unless one says where it starts.
        counts = self._counts.setdefault(definition, {})
        counts[depth] = self._restarts.pop((name, depth), counts.get(depth, levels[depth].start - 1) + 1)
        for deeper in [one for one in counts if one > depth]:
            del counts[deeper]

        def number(place: re.Match[str]) -> str:
            level = levels.get(at := int(place[1]) - 1, levels[depth])
            return _spelt(counts.setdefault(at, level.start), level.style)

        return "" if levels[depth].style == "bullet" else re.sub(r"%(\d)", number, levels[depth].pattern).strip()


def _levels(definition: Any) -> dict[int, _Level]:
    return {
        int(level.get(f"{W}ilvl")): _Level(
            int(value(level, "start") or 1),
            value(level, "numFmt") or "decimal",
            value(level, "lvlText") or "",
            value(level, "pStyle"),
        )
        for level in definition.iter(f"{W}lvl")
    }


def _spelt(number: int, style: str) -> str:
    if style.endswith("Letter") and 0 < number < 1000:
        text = chr(ord("a") + (number - 1) % 26) * ((number - 1) // 26 + 1)
    elif style.endswith("Roman") and 0 < number < 400:
        text = ""
        for letters, worth in _ROMAN:
            times, number = divmod(number, worth)
            text += letters * times
    else:
        text = f"{number:02}" if style == "decimalZero" else str(number)
    return text.upper() if style.startswith("upper") else text
