"""Markdown as a flat run of blocks with their line numbers. Code, comments and front matter are left out."""

import re
from collections.abc import Iterator
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ..files import read_text
from .blocks import Block

_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_HIDDEN = re.compile(r"\A---\n(?=[\w-]+:).*?\n---\n|<!--.*?-->", re.DOTALL)
_TYPED_BULLET = re.compile(r"^([ \t]*)[•◦▪·–—][ \t]+", re.MULTILINE)


def read_blocks(path: Path) -> list[Block]:
    text = _HIDDEN.sub(lambda hidden: "\n" * hidden[0].count("\n"), read_text(path))
    return list(_blocks(_PARSER.parse(_TYPED_BULLET.sub(r"\1- ", text))))


def _blocks(tokens: list[Token]) -> Iterator[Block]:
    depth, cells, row_line = 0, [], 0
    for index, token in enumerate(tokens):
        if token.type in ("list_item_open", "list_item_close"):
            depth += token.nesting
        elif token.type == "tr_open":
            cells, row_line = [], (token.map or [0])[0] + 1
        elif token.type == "tr_close":
            yield Block("header_row" if tokens[index - 1].type == "th_close" else "row", row_line, cells)
        elif token.type == "inline":
            opener, line = tokens[index - 1], (token.map or [0])[0] + 1
            text, lead = _inline(token.children or [])
            if opener.type in ("th_open", "td_open"):
                cells.append(text)
            elif opener.type == "heading_open":
                yield Block("heading", line, [text], int(opener.tag[1]))
            else:
                kind = "item" if tokens[index - 2].type == "list_item_open" else "paragraph"
                yield Block(kind, line, [re.sub(r"^\[[ xX]\] ", "", text)], depth, lead)


def _inline(children: list[Token]) -> tuple[str, str]:
    """The text, without what is struck out, and its bold start."""
    text, lead, struck, bold_from = "", "", 0, -1
    for child in children:
        if child.type in ("s_open", "s_close"):
            struck += child.nesting
        elif child.type == "strong_open":
            bold_from = len(text)
        elif child.type == "strong_close" and bold_from == 0:
            lead = text
        elif child.type in ("softbreak", "hardbreak"):
            text += "\n"
        elif child.type in ("text", "code_inline") and not struck:
            text += child.content
    return text.strip(), lead.strip()
