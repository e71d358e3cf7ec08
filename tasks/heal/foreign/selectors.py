"""The names inside a CSS, XPath or text selector, each with its place, so that one can be changed alone."""

import re
from dataclasses import dataclass

from ....core.elements import Element

_ATTRIBUTES = {
    "id": "id", "class": "classes", "name": "field_name", "placeholder": "placeholder", "aria-label": "name",
    "title": "title", "alt": "alt", "value": "text",
}  # fmt: skip
_QUOTED = r"""(?:"(?P<{0}1>[^"\\]*)"|'(?P<{0}2>[^'\\]*)'|(?P<{0}3>{1}))"""
_PART = re.compile(
    "|".join([
        r":not\([^)]*\)",
        r"(?:(?:^|(?<=>> ))text=|:(?:has-)?text(?:-is)?\(|(?:text\(\)|normalize-space\(\.?\))\s*[=,]\s*)"
        + _QUOTED.format("text", r"[^/>\s][^>]*?(?=\s*(?:>>|$))"),
        r"(?:^|[\[@])(?P<attribute>[\w-]+)\s*=\s*" + _QUOTED.format("value", r"[\w-]+(?=\]|$)"),
        r"""\[[^\]@(]*\]|"[^"]*"|'[^']*'""",
        r"#(?P<id>[\w-]+)",
        r"\.(?P<classes>[A-Za-z_-][\w-]*)",
    ])
)  # fmt: skip


@dataclass(frozen=True)
class Part:
    key: str
    """The property of an `Element` that it names."""
    value: str
    span: range
    tag: str
    """That of its own element, if the selector gives one."""

    @property
    def is_words(self) -> bool:
        return self.key not in ("id", "classes", "field_name", "test_id")

    def is_of(self, element: Element) -> bool:
        if self.key == "classes":
            return set(self.value.split()) <= set(element.classes)
        held = getattr(element, self.key)
        return self.value.casefold() in held.casefold() if self.key == "text" else self.value == held


def parts_of(selector: str, test_id_attribute: str = "data-testid") -> list[Part]:
    parts = []
    for found in _PART.finditer(selector):
        group = found.lastgroup or ""
        key = (_ATTRIBUTES | {test_id_attribute: "test_id"}).get(found["attribute"]) if "value" in group else group
        if key:
            tag = re.search(r"(?:^|[\s>+~/])([a-z]\w*)(?:[#.:][\w-]+|\[[^\]]*\])*\[?$", selector[: found.start()])
            parts.append(Part(key.rstrip("123"), found[group], range(*found.span(group)), tag[1] if tag else ""))
    return parts


def with_part(selector: str, part: Part, key: str, value: str) -> str | None:
    """The selector with another name in that place. None if it cannot be written there."""
    start, stop = part.span.start, part.span.stop
    signs = {"id": "#", "classes": "."}
    if selector[start - 1] in signs.values():
        is_name = key in signs and re.fullmatch(r"[A-Za-z_][\w-]*", value)
        return selector[: start - 1] + signs[key] + value + selector[stop:] if is_name else None
    is_quoted = selector[start - 1] in "'\""
    is_safe = re.fullmatch(r"""[^"'\\]+""" if is_quoted else r"\w[\w ]*" if part.is_words else r"[\w-]+", value)
    return selector[:start] + value + selector[stop:] if key == part.key and is_safe else None
