"""What every format is read into: a flat run of headings, paragraphs, list items and table rows."""

from dataclasses import dataclass, field
from typing import Literal

from ..record import Source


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
