"""What every format is read into: a flat run of headings, paragraphs, list items and table rows."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from ..record import Source

STRUCK_OUT = "It is struck out."
CODE = "It is code."


@dataclass(frozen=True)
class Block:
    kind: Literal["heading", "paragraph", "item", "header_row", "row"]
    line: int
    """The line of a text file or of a PDF's page, the row of a sheet, or the paragraph of a Word document."""
    cells: list[str]
    """One text, or one for each cell of a table's row. Line breaks inside are kept."""
    level: int = 0
    """A heading's level, or how deep in lists an item is."""
    lead: str = ""
    """Bold words that the block starts with."""
    number: str = ""
    """The number that a list gives an item."""
    part: str = ""
    """The page or sheet, where the file has several."""

    @property
    def text(self) -> str:
        return " ".join(" ".join(self.cells).split())

    def source(self, path: str) -> Source:
        return Source(path=path, line=self.line, part=self.part)


@dataclass
class Document:
    blocks: list[Block] = field(default_factory=list)
    left_out: list[tuple[Block, str]] = field(default_factory=list)
    """What the file holds but does not say, such as struck-out text, each with the reason."""
    tabular: bool = False
    """Whether the file is nothing but rows, as a sheet or an export is."""

    def add_table(self, rows: Iterable[tuple[int, list[str]]], part: str = "") -> None:
        """Rows with their lines. Empty ones are dropped, and the first of the rest is taken for the header."""
        filled = ((line, cells) for line, cells in rows if any(map(str.strip, cells)))
        for index, (line, cells) in enumerate(filled):
            self.blocks.append(Block("row" if index else "header_row", line, [*map(str.strip, cells)], part=part))

    def leave_out(self, line: int, text: str, reason: str, part: str = "") -> None:
        if text.strip():
            self.left_out.append((Block("paragraph", line, [text], part=part), reason))


def as_lines(blocks: Iterable[Block]) -> str:
    """Blocks as the text of one cell."""
    return "\n".join("- " * (block.kind == "item") + " ".join(block.cells) for block in blocks)
