"""Lines on pages back into headings, paragraphs, items and tables."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from itertools import pairwise

from .blocks import Block, Document
from .markers import Indents, is_marked, leans_on

_PAGE_NUMBER = re.compile(r"(page )?[-– ]*(\d+|[ivx]+)( ?(of|/|-) ?\d+)?[-– ]*", re.IGNORECASE)
_CONTENTS = re.compile(r"(?:\. ?){5}\s*[\divx][\divx -]*$")
_FINISHED = re.compile(r"[.!?:][\"”’)]?$|\([A-Z]\)$")
_LABEL = re.compile(r"\[?[A-Z][\w.-]*\d\]?(?::|\.? [A-Z]| [-–] )")
_NEED = re.compile(r"\b(shall|must|can|should|want)\b")
_MAX_HEADING_WORDS = 16


@dataclass(frozen=True)
class Line:
    """A line of text, or a row of a table."""

    page: int
    number: int
    text: str
    lead: str
    size: int
    left: float
    right: float
    top: float
    bottom: float
    in_margin: bool
    cells: list[str]
    opens_table: bool

    @property
    def part(self) -> str:
        return f"page {self.page}"

    @property
    def bold(self) -> bool:
        return self.lead == self.text


def reflow(lines: list[Line]) -> Document:
    document, indents = Document(), Indents(tolerance=8)
    body = _without_furniture(lines, document)
    measure = _Measure(body)
    groups: list[list[Line]] = []
    for line in body:
        if groups and measure.continues(groups[-1], line):
            groups[-1].append(line)
        else:
            groups.append([line])
    header: list[str] = []
    for group in groups:
        first, text = group[0], _joined([line.text for line in group])
        if first.cells:
            repeated = (
                first.cells == header and document.blocks[-1].kind == "row" and document.blocks[-1].part != first.part
            )
            if not repeated:
                _add_row(first, document.blocks)
            header = first.cells if document.blocks[-1].kind == "header_row" else header
        elif first.size in measure.heading_sizes and len(text.split()) <= _MAX_HEADING_WORDS:
            level = measure.heading_sizes.index(first.size) + 1
            document.blocks.append(Block("heading", first.number, [text], level, part=first.part))
        else:
            lead = text if all(line.bold for line in group) else first.lead
            document.blocks.append(indents.block(first.left, first.number, text, lead, first.part))
    return document


def _without_furniture(lines: list[Line], document: Document) -> list[Line]:
    """Without page numbers, the table of contents, and what is repeated at the same height in the margins."""

    def place(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), round(line.top / 6)

    pages: dict[tuple[str, int], set[int]] = defaultdict(set)
    for line in lines:
        if line.in_margin and not line.cells:
            pages[place(line)].add(line.page)

    def repeats(line: Line) -> bool:
        # Requirements at the foot of a few pages may differ only in their numbers.
        like_text = _starts_anew(line.text) or len(line.text.split()) > 10 or _FINISHED.search(line.text)
        enough = 0.8 * lines[-1].page if like_text else min(4, lines[-1].page / 2)
        is_text = _NEED.search(line.text[:40]) or (line.text[:1].islower() and _FINISHED.search(line.text))
        return len(pages.get(place(line), ())) >= max(2, enough) and not is_text

    body = []
    for line in lines:
        if _CONTENTS.search(line.text):
            document.leave_out(line.number, line.text, "It is in the table of contents.", line.part)
        elif repeats(line):
            if line.page == min(pages[place(line)]) and not _PAGE_NUMBER.fullmatch(line.text):
                document.leave_out(line.number, line.text, "It is a running header or footer.", line.part)
        elif not (line.in_margin and _PAGE_NUMBER.fullmatch(line.text)):
            body.append(line)
    return body


def _starts_anew(text: str) -> bool:
    return is_marked(text) or bool(_LABEL.match(text))


class _Measure:
    """How the document's ordinary text is set."""

    def __init__(self, lines: list[Line]) -> None:
        sizes = Counter[int]()
        for line in lines:
            sizes[line.size] += len(line.text)
        size = max(sizes, key=lambda one: sizes[one], default=0)
        self.heading_sizes = sorted((one for one in sizes if one > size + 1), reverse=True)
        text = [line for line in lines if not line.cells and line.size == size]
        # A line that starts in lower case goes on from the one above, and so shows the spacing within a paragraph.
        wrapped = [(a, b) for a, b in pairwise(text) if a.page == b.page and b.top > a.top and b.text[0].islower()]
        pitches = sorted(b.top - a.top for a, b in wrapped)
        self._pitch = pitches[len(pitches) // 2] / size if pitches and size else 1.3
        rights = sorted(a.right for a, _ in wrapped)
        self._edge = rights[len(rights) // 2] if rights else max((line.right for line in text), default=0)

    def continues(self, group: list[Line], line: Line) -> bool:
        above = group[-1]
        if line.cells or above.cells:
            return False
        if line.size != above.size and {line.size, above.size} & {*self.heading_sizes}:
            return False
        unfinished = not _FINISHED.search(above.text)
        # A line that ends although the next word would have fitted was ended on purpose.
        full = above.right + len(line.text.split()[0]) * line.size * 0.6 + 2 * line.size >= self._edge
        if _starts_anew(line.text) and not (unfinished and full and leans_on(above.text)):
            return False
        if line.page != above.page or line.top < above.top:
            return unfinished and not above.bold and (line.text[0].islower() or (full and not line.bold))
        if line.top - above.top > self._pitch * line.size * 1.2 + 1:
            return False
        if line.text[0].islower() or above.size in self.heading_sizes:
            return True
        hangs = line.left > group[0].left + line.size and _starts_anew(group[0].text)
        return (full or (hangs and unfinished)) and (line.bold or not above.bold) and not line.lead.endswith(":")


def _joined(lines: list[str]) -> str:
    """A hyphen at the end of a line is kept, since it may be the word's own."""
    return re.sub(r"(?<=\w-)\n(?=\w)", "", "\n".join(lines)).replace("\n", " ")


def _add_row(line: Line, blocks: list[Block]) -> None:
    """A table goes on from the page before, and so does a row whose first cell is empty there, or all but one are."""
    cells = [re.sub(r"(?<=\w-)\n(?=\w)", "", cell) for cell in line.cells]
    above = blocks[-1] if blocks else None
    goes_on = above and above.kind in ("header_row", "row") and (above.part != line.part or not line.opens_table)
    if above and goes_on and len(above.cells) == len(cells):
        if (
            not cells[0]
            and above.cells[0]
            and above.kind == "row"
            and (above.part != line.part or sum(map(bool, cells)) == 1)
        ):
            blocks[-1] = replace(above, cells=[f"{a}\n{b}".strip() for a, b in zip(above.cells, cells, strict=True)])
        else:
            blocks.append(Block("row", line.number, cells, part=line.part))
    else:
        blocks.append(Block("header_row" if line.opens_table else "row", line.number, cells, part=line.part))
