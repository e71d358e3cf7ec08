"""Word documents as they read with all changes accepted. A block's line is the number of its paragraph."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE

from ..files import tidy
from .blocks import STRUCK_OUT, Block, Document, as_lines
from .guards import parsing, read_archive
from .markers import paragraph_or_item
from .numbering import Numbering, W, value

_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_CHARACTERS = {f"{W}tab": "\t", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
_PLAIN_NUMBER = re.compile(r"\(?(\d+|[A-Za-z]{1,2}|[ivxIVX]+)[.)]?")
_HIDDEN_ID = re.compile(r"[A-Za-z][\w.-]*\d\s*")
_MAX_STYLES = 20


def read(path: Path) -> Document:
    with parsing(path, "a Word document"):
        return _Reader(docx.Document(read_archive(path))).read()


def _within(element: Any, *tags: str) -> Iterator[Any]:
    """The outermost elements with these tags, through content controls, links and other wrappers."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag != _FALLBACK:  # A second copy of a text box, for older versions of Word.
            yield from _within(child, *tags)


def _is_on(run: Any, *properties: str) -> bool:
    return any(value(run, f"rPr/{name}") not in (None, "0", "false", "off") for name in properties)


class _Reader:
    def __init__(self, file: Any) -> None:
        self._body = file.element.body
        self._styles = {style.get(f"{W}styleId"): style for style in file.styles.element.findall(f"{W}style")}
        parts = [link.target_part for link in file.part.rels.values() if link.reltype == RELATIONSHIP_TYPE.NUMBERING]
        self._numbering = Numbering(parts[0].element if parts else None)
        self._document = Document()
        self._count = 0

    def read(self) -> Document:
        self._flow(self._body, self._document)
        return self._document

    def _flow(self, container: Any, into: Document) -> None:
        for element in _within(container, f"{W}p", f"{W}tbl"):
            if element.tag == f"{W}tbl":
                self._table(element, into)
                continue
            if block := self._paragraph(element):
                into.blocks.append(block)
            for box in _within(element, f"{W}txbxContent"):
                self._flow(box, into)

    def _table(self, table: Any, into: Document) -> None:
        rows = [list(_within(row, f"{W}tc")) for row in _within(table, f"{W}tr")]
        if all(len(row) == 1 for row in rows):  # A frame around text.
            for (cell,) in rows:
                self._flow(cell, into)
        else:
            into.add_table((self._count + 1, [text for cell in row for text in self._cell(cell)]) for row in rows)

    def _cell(self, cell: Any) -> list[str]:
        """Its text, and an empty one for each further column that it spans."""
        self._flow(cell, content := Document())
        blocks = content.blocks
        if len(blocks) == 1 and not blocks[0].text:  # A column of ids that Word counts.
            return [blocks[0].number]
        return [as_lines(blocks), *[""] * (min(int(value(cell, "tcPr/gridSpan") or 1), 63) - 1)]

    def _paragraph(self, paragraph: Any) -> Block | None:
        self._count += 1
        styles = self._styles_of(paragraph)
        names = [(value(style, "name") or "").lower() for style in styles]
        text, lead = self._text(paragraph, bold=any(_is_on(style, "b") for style in styles))
        if value(paragraph, "pPr/rPr/del") is not None and not text:
            return None
        label, depth = self._label(paragraph, styles)
        if any(name.startswith(("toc ", "table of figures")) for name in names):
            self._document.leave_out(self._count, text, "It is in the table of contents.")
            return None
        if not text and not label:
            return None
        if level := _heading_level(paragraph, styles, names):
            return Block("heading", self._count, [f"{label or ''} {text}".strip()], level)
        if label is None:
            return paragraph_or_item(self._count, text, lead=lead)
        if plain := _PLAIN_NUMBER.fullmatch(label):
            return Block("item", self._count, [text], depth + 1, lead, plain[1])
        if label:  # Such as 3.1.2 or REQ-7, by which people refer to it.
            return Block("paragraph", self._count, [f"{label} {text}".strip()], 0, f"{label} {lead}".strip())
        # "List Bullet 2" is a list of its own, whose one level is indented further.
        nested = re.fullmatch(r"list \w+ (\d)", names[0]) if names else None
        return Block("item", self._count, [text], int(nested[1]) if nested else depth + 1, lead)

    def _styles_of(self, paragraph: Any) -> list[Any]:
        """Its style, and those that this is based on."""
        styles, name = [], value(paragraph, "pPr/pStyle")
        while name in self._styles and len(styles) < _MAX_STYLES:
            styles.append(self._styles[name])
            name = value(styles[-1], "basedOn")
        return styles

    def _label(self, paragraph: Any, styles: list[Any]) -> tuple[str | None, int]:
        name = _inherited("pPr/numPr/numId", paragraph, styles) or ""
        depth = _inherited("pPr/numPr/ilvl", paragraph, styles)
        level = int(depth) if depth else self._numbering.depth_of(name, value(paragraph, "pPr/pStyle") or "")
        return self._numbering.next(name, level), level

    def _text(self, paragraph: Any, *, bold: bool) -> tuple[str, str]:
        """The text and its bold start."""
        text = lead = struck = hidden = ""
        for run in _within(paragraph, f"{W}r", f"{W}del", f"{W}moveFrom"):
            if run.tag == f"{W}del":
                deleted = "".join(part.text or "" for part in run.iter(f"{W}delText"))
                self._document.leave_out(self._count, deleted, "It is deleted, as a tracked change.")
            if run.tag != f"{W}r":
                continue
            words = "".join((part.text or "") if part.tag == f"{W}t" else _CHARACTERS.get(part.tag, "") for part in run)
            if _is_on(run, "strike", "dstrike"):
                struck += words
            elif _is_on(run, "vanish"):
                hidden += words
            else:
                if not text and _HIDDEN_ID.fullmatch(hidden):  # Where requirements tools keep their ids.
                    text, hidden = f"{hidden.strip()} ", ""
                if lead == text and (bold or _is_on(run, "b") or not words.strip()):
                    lead += words
                text += words
        self._document.leave_out(self._count, struck, STRUCK_OUT)
        self._document.leave_out(self._count, hidden, "It is hidden text.")
        return tidy(text).strip(), tidy(lead).strip()


def _inherited(path: str, paragraph: Any, styles: list[Any]) -> str | None:
    return next((found for one in (paragraph, *styles) if (found := value(one, path)) is not None), None)


def _heading_level(paragraph: Any, styles: list[Any], names: list[str]) -> int:
    if outline := _inherited("pPr/outlineLvl", paragraph, styles):
        return (int(outline) + 1) % 10  # Level 9 is body text.
    named = (re.fullmatch(r"heading (\d)|title", name) for name in names)
    return next((int(found[1] or 1) for found in named if found), 0)
