"""Plain text, where only blank lines, indents and typed markers give the structure."""

import re
from itertools import groupby
from pathlib import Path

from ..files import read_text
from . import delimited, markdown
from .blocks import Block, Document
from .guards import MAX_TEXT_BYTES
from .markers import Indents, is_marked, leans_on

_MARKDOWN = re.compile(r"^(#{1,6} \S.*\n *\n|[-*\d. ]{0,8}\*\*\w|[ :-]*\|[ :]*---)", re.MULTILINE)
_RULE = re.compile(r"\s*([-=_*~])\1{2,}\s*|```\w*")
_TABBED_HEADER = re.compile(r"\s*(?:[^\W\d][\w .#()-]{0,30}(?<!\d)\t){1,200}[^\W\d][\w .#()-]{0,30}\t*\n.*\t")
_HASHES = re.compile(r"(#{1,6}) +(\S.*)")


def read(path: Path) -> Document:
    text = read_text(path, MAX_TEXT_BYTES)
    if _TABBED_HEADER.match(text):  # A sheet that Excel saved as text.
        return delimited.read(path)
    if _MARKDOWN.search(text):
        return markdown.parse(text, path)
    document, indents = Document(), Indents()
    lines = list(enumerate(text.replace("\f", "").split("\n"), 1))
    for filled, run in groupby(lines, key=lambda line: bool(line[1].strip())):
        if filled:
            document.blocks += [_block(group, indents) for group in _groups(list(run))]
    return document


def _groups(run: list[tuple[int, str]]) -> list[list[tuple[int, str]]]:
    """The lines of each block, in a run without a blank one."""
    groups: list[list[tuple[int, str]]] = []
    closed = True
    for number, line in run:
        if _RULE.fullmatch(line):
            if line[0] != "`" and not closed and len(groups[-1]) == 1 and len(title := groups[-1][0][1].strip()) < 80:
                groups[-1] = [(number - 1, f"{'#' if '=' in line else '##'} {title}")]
            closed = True
            continue
        after_title = not closed and len(groups[-1]) == 1 and line.lstrip()[0].isupper() and _is_title(groups[-1][0][1])
        refers = not closed and line.lstrip()[0].isdigit() and leans_on(groups[-1][-1][1])
        if closed or after_title or (is_marked(line.strip()) and not refers) or _HASHES.match(line):
            groups.append([])
        groups[-1].append((number, line))
        closed = bool(_HASHES.match(line))
    return groups


def _is_title(line: str) -> bool:
    return len(line) < 50 and len(line.split()) <= 6 and bool(re.fullmatch(r"\s*\d[\d.]* +[A-Z].*[^.,;:]", line))


def _block(group: list[tuple[int, str]], indents: Indents) -> Block:
    number, first = group[0]
    if heading := _HASHES.match(first):
        return Block("heading", number, [heading[2]], len(heading[1]))
    indent = len(first.expandtabs()) - len(first.expandtabs().lstrip())
    return indents.block(indent, number, "\n".join(line.strip() for _, line in group))
