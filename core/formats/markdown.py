"""Markdown. Code, comments, front matter and struck-out text are left out."""

import re
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ..files import read_text
from .blocks import CODE, STRUCK_OUT, Block, Document
from .guards import MAX_DEPTH, MAX_TEXT_BYTES, too_deep

_PARSER = MarkdownIt("commonmark", {"html": False, "maxNesting": MAX_DEPTH + 2}).enable(["table", "strikethrough"])
_FRONT_MATTER = re.compile(r"\A---\n(?=[\w-]+:).*?\n---\n", re.DOTALL)
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_TYPED_BULLET = re.compile(r"^([ \t]*)[•◦▪·–—][ \t]+", re.MULTILINE)
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_LAYOUT = re.compile(r"<a (?:id|name)=[^<>]*>(?:</a>)?|^</?(?:details|summary)>|</(?:details|summary)>$")


def read(path: Path) -> Document:
    return parse(read_text(path, MAX_TEXT_BYTES), path)


def parse(text: str, path: Path) -> Document:
    tokens = _PARSER.parse(_TYPED_BULLET.sub(r"\1- ", _without_hidden(text)))
    document, depth, cells, row_line = Document(), 0, [], 0
    for index, token in enumerate(tokens):
        line = (token.map or [0])[0] + 1
        if token.level > MAX_DEPTH:
            raise too_deep(path)
        if token.type in ("list_item_open", "list_item_close"):
            depth += token.nesting
        elif token.type == "tr_open":
            cells, row_line = [], line
        elif token.type == "tr_close":
            kind = "header_row" if tokens[index - 1].type == "th_close" else "row"
            document.blocks.append(Block(kind, row_line, cells))
        elif token.type == "fence" and token.info.strip().lower() in ("gherkin", "feature", "cucumber"):
            steps = "\n".join(map(str.strip, token.content.splitlines()))
            document.blocks.append(Block("paragraph", line + 1, [steps], depth))
        elif token.type in ("fence", "code_block"):
            document.leave_out(line, token.content, CODE)
        elif token.type == "inline":
            opener, outer = tokens[index - 1], tokens[index - 2]
            text, lead, struck = _inline(token.children or [])
            document.leave_out(line, struck, STRUCK_OUT)
            if opener.type in ("th_open", "td_open"):
                cells.append(text)
            elif opener.type == "heading_open":
                document.blocks.append(Block("heading", line, [text], int(opener.tag[1])))
            elif outer.type == "list_item_open":
                document.blocks.append(Block("item", line, [re.sub(r"^\[[ xX]\] ", "", text)], depth, lead, outer.info))
            else:
                document.blocks.append(Block("paragraph", line, [text], depth, lead))
    return document


def _without_hidden(text: str) -> str:
    def blank(hidden: re.Match[str]) -> str:
        return "\n" * hidden[0].count("\n")

    # Up to the last comment's end only: each start without one would be searched to the end of the file.
    closed, end, rest = _FRONT_MATTER.sub(blank, text).rpartition("-->")
    return _COMMENT.sub(blank, closed + end) + rest


def _inline(children: list[Token]) -> tuple[str, str, str]:
    """The text, its bold start, and what is struck out of it."""
    text, lead, struck, striking, bold_from = "", "", "", 0, -1
    for child in children:
        if child.type in ("s_open", "s_close"):
            striking += child.nesting
        elif child.type == "strong_open":
            bold_from = len(text)
        elif child.type == "strong_close" and bold_from == 0:
            lead = text
        elif child.type in ("softbreak", "hardbreak"):
            text += "\n"
        elif child.type in ("text", "code_inline") and striking:
            struck += child.content + " "
        elif child.type == "text":
            text += _LAYOUT.sub("", _BREAK.sub("\n", child.content))
        elif child.type == "code_inline":
            text += child.content
    return text.strip(), lead.strip(), struck
