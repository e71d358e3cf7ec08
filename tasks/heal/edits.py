"""Edits as whole lines: made from two texts, applied to one, and shown as a diff."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher, unified_diff

from ...core.repairs import Edit

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


class Misfit(ValueError):
    """An edit's old lines are not in the text, or two edits want the same line."""


def lines_of(text: str) -> list[str]:
    """As editors count them. `str.splitlines` would also break at a form feed or U+2028 inside a string."""
    return _LINE.findall(text)


def between(path: str, before: str, after: str) -> list[Edit]:
    old, new = lines_of(before), lines_of(after)
    return [
        Edit(path=path, line=i + 1, old="".join(old[i:j]), new="".join(new[k:m]))
        for change, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        if change != "equal"
    ]


def applied(text: str, edits: Iterable[Edit]) -> str:
    """All of `edits` are for this one file."""
    lines = lines_of(text)
    free = len(lines)
    for edit in sorted(edits, key=lambda edit: edit.line, reverse=True):
        old = lines_of(edit.old)
        start, end = edit.line - 1, edit.line - 1 + len(old)
        if start < 0 or end > free or lines[start:end] != old:
            raise Misfit(f"{edit.path}:{edit.line}")
        lines[start:end], free = [edit.new], start
    return "".join(lines)


def diff(path: str, before: str, after: str) -> str:
    old, new = ([line.rstrip("\r\n") for line in lines_of(text)] for text in (before, after))
    return "".join(f"{line}\n" for line in unified_diff(old, new, f"a/{path}", f"b/{path}", lineterm=""))
