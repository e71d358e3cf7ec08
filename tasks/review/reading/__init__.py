"""Finding the requirements in one file, whatever its format."""

from pathlib import Path

from ....core.formats import Document, read_document
from ....core.formats.guards import check_kind, too_deep, unreadable
from .entries import Haul
from .files import READABLE, YAML
from .mappings import read_mappings
from .prose import read_prose, runs
from .rows import NO_TEXT
from .tables import Overflow, read_table


def read_file(path: Path) -> Haul:
    name = path.name.lower()
    if name.endswith(YAML):
        check_kind(path, READABLE)
        return read_mappings(path)
    if name.endswith((".feature", ".feature.md")):
        from .features import read_features

        check_kind(path, READABLE)
        return read_features(path)
    document = read_document(path)
    haul = _read_sheets(document, path) if document.tabular else read_prose(document.blocks)
    explained = {(block.part, block.line) for block, _ in document.left_out}
    haul.skipped = [(at, why) for at, why in haul.skipped if why != NO_TEXT or (at.part, at.line) not in explained]
    haul.skipped += document.left_out
    return haul


def _read_sheets(document: Document, path: Path) -> Haul:
    haul, separated = Haul(), path.suffix.lower() in (".csv", ".tsv", ".txt")
    for rows in runs(document.blocks):
        try:
            found = read_table(rows, haul, "", tabular=True, separated=separated)
        except Overflow as error:
            cause = f"has more cells at line {error.row.line} than its header. Put text with a separator in quotes."
            raise unreadable(path, cause, line=error.row.line) from None
        except RecursionError:  # From HTML in a cell.
            raise too_deep(path) from None
        if not found:
            reason = "The table has no column of requirements. Name one “Requirement”."
            haul.skipped.append((rows[0], reason if rows[1:] else "There is no row below it."))
    if len({entry.at.part for entry in haul.entries}) > 1:
        for entry in haul.entries:
            entry.area = entry.area or entry.at.part.removeprefix("sheet ")
    return haul
