"""HTML, also as Word and Confluence export it. No script is run, and nothing is loaded."""

import re
from pathlib import Path
from typing import Any

from lxml import etree  # pyright: ignore[reportAttributeAccessIssue]

from ..files import read_text, tidy
from .blocks import CODE, STRUCK_OUT, Block, Document, as_lines
from .guards import MAX_DEPTH, MAX_FILE_BYTES, parsing
from .markers import paragraph_or_item

_UNSEEN = frozenset({"head", "script", "style", "template", "noscript", "svg", "nav", "select", "iframe"})
_LISTS = frozenset({"ul", "ol", "dl", "menu", "dir"})
_BLOCKS = re.compile(
    "p|div|[uod]l|menu|dir|li|d[td]|h[1-6r]|section|article|main|header|footer|aside|blockquote|center|address|form"
    "|fieldset|figure|figcaption|details|summary|caption|table|t[rdh]|pre|body"
)
_HIDDEN = re.compile(r"display:\s*none", re.IGNORECASE)
_STRUCK = re.compile(r"text-decoration[\w-]*:[^;]*line-through", re.IGNORECASE)
_MAX_SPAN = 50


def read(path: Path) -> Document:
    text = read_text(path, MAX_FILE_BYTES)
    with parsing(path, "HTML"):
        return parse(text)


def parse(text: str) -> Document:
    """Raises `RecursionError` beyond the limit on nesting."""
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True, remove_pis=True, huge_tree=True)
    # What follows an early end tag is shown by a browser, and dropped by the parser.
    root = etree.fromstring(re.sub(r"(?i)</(?:body|html)\s*>", "", text).encode() or b" ", parser)
    if any(error.level == etree.ErrorLevels.FATAL for error in parser.error_log):
        raise RecursionError
    document = Document()
    if root is not None:
        etree.strip_tags(root, "font")  # Often left open, hundreds deep.
        _Flow(document, document).read(root, 0)
    return document


def plain_lines(markup: str) -> str:
    """A fragment, such as a tracker's field, as lines of text."""
    return as_lines(parse(markup).blocks)


class _Flow:
    """Gathers text until an element starts a new block."""

    def __init__(self, into: Document, whole: Document) -> None:
        self._into, self._whole = into, whole
        self._text = self._lead = ""
        self._line = self._bold = self._heading = 0
        self._counts: list[int | None] = []
        self._item = False

    def read(self, element: Any, depth: int) -> None:
        self._content(element, depth)
        self._flush()

    def _content(self, element: Any, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise RecursionError
        self._add(element.text, element)
        for child in element:
            self._element(child, depth + 1)
            self._add(child.tail, child)

    def _element(self, element: Any, depth: int) -> None:
        tag, style, line = element.tag, element.get("style", ""), element.sourceline or 1
        if tag in _UNSEEN:
            return
        if _BLOCKS.fullmatch(tag):
            self._flush()
        if tag in ("s", "del", "strike") or _STRUCK.search(style):
            self._whole.leave_out(line, "".join(element.itertext()), STRUCK_OUT)
        elif element.get("hidden") is not None or _HIDDEN.search(style):
            self._whole.leave_out(line, "".join(element.itertext()), "It is hidden.")
        elif tag == "pre":
            self._whole.leave_out(line, "".join(element.itertext()), CODE)
        elif tag == "br":
            self._break()
        elif tag == "table" and (rows := _data_rows(element)):
            self._table(rows, depth)
        else:
            self._ordinary(element, depth)

    def _ordinary(self, element: Any, depth: int) -> None:
        tag = element.tag
        if tag in _LISTS:
            start = element.get("start", "")
            self._counts.append((int(start[:9]) - 1 if start.isdecimal() else 0) if tag == "ol" else None)
        elif tag in ("li", "dt"):
            self._item = True
            if self._counts and self._counts[-1] is not None:
                self._counts[-1] += 1
        elif re.fullmatch("h[1-6]", tag):
            self._heading = int(tag[1])
        self._bold += tag in ("b", "strong")
        self._content(element, depth)
        self._bold -= tag in ("b", "strong")
        if _BLOCKS.fullmatch(tag):
            self._flush()
            self._heading = self._heading if tag in ("p", "div") else 0
            self._item = self._item and tag not in ("li", "dt")
        if tag in _LISTS:
            self._counts.pop()

    def _add(self, text: str | None, near: Any) -> None:
        words = re.sub(r"\s+", " ", tidy(text or ""))
        if not self._text.strip():
            self._line = near.sourceline or 1
        if self._lead == self._text and (self._bold or not words.strip()):
            self._lead += words
        self._text += words

    def _break(self) -> None:
        if self._text.rstrip(" ").endswith("\n"):  # Two in a row are a new paragraph.
            self._flush()
        else:
            self._text += "\n"

    def _flush(self) -> None:
        text = "\n".join(" ".join(line.split()) for line in self._text.strip().split("\n"))
        lead, self._text, self._lead = " ".join(self._lead.split()), "", ""
        if not text:
            return
        if self._heading:
            block = Block("heading", self._line, [text], self._heading)
        elif self._item:
            number = self._counts[-1] if self._counts else None
            block = Block("item", self._line, [text], len(self._counts) or 1, lead, str(number or ""))
        elif self._counts:
            block = Block("paragraph", self._line, [text], len(self._counts), lead)
        else:
            block = paragraph_or_item(self._line, text, lead=lead)
        self._into.blocks.append(block)
        self._item = False

    def _table(self, rows: list[Any], depth: int) -> None:
        spanned: dict[int, int] = {}  # For a column, the first row that is free of a cell from above.
        table = []
        for index, row in enumerate(rows):
            cells: list[str] = []
            for cell in row.xpath("td|th"):
                while spanned.get(len(cells), 0) > index:
                    cells.append("")
                _Flow(content := Document(), self._whole).read(cell, depth + 1)
                for text in [as_lines(content.blocks), *[""] * (_span(cell, "colspan") - 1)]:
                    spanned[len(cells)] = index + _span(cell, "rowspan")
                    cells.append(text)
            table.append((row.sourceline or 1, cells))
        self._into.add_table(table)


def _data_rows(table: Any) -> list[Any]:
    """Nothing for a table that only lays out the page."""
    rows = table.xpath("tr|*[not(self::table)]/tr")
    has_header = any(row.find("th") is not None for row in rows)
    holds_page = not has_header and table.xpath(".//table|.//h1|.//h2")
    return [] if holds_page or all(len(row.xpath("td|th")) < 2 for row in rows) else rows


def _span(cell: Any, name: str) -> int:
    return min(int(span[:9]), _MAX_SPAN) if (span := cell.get(name, "")).isdecimal() else 1
