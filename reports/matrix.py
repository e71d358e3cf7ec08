"""The traceability matrix as sheets: a row for each requirement, a row for each link, and the orphans."""

import zipfile
from pathlib import Path

from ..core.matrix import LINK_KINDS, Link, Matrix, Row
from .sheets import CREATOR, Sheet, as_csv, as_xlsx

SUFFIXES = (".csv", ".xlsx")
_MATRIX = {"ID": 14, "Requirement": 60, "Source": 24, "Area": 18, "Parent": 12, "Determination": 16, "Basis": 12}
_MATRIX |= {"Reason": 45, "Gaps": 45, "Stale": 45} | dict.fromkeys(LINK_KINDS.values(), 50)
_LINK = {"Kind": 14, "Name": 50, "About": 60, "Place": 45}


def exported(matrix: Matrix, suffix: str) -> bytes:
    """A CSV file has room for the first sheet only."""
    first = Sheet("Matrix", _MATRIX, [_cells(row) for row in matrix.requirements])
    if suffix == ".csv":
        return as_csv(first)
    links = [
        [row.id, *_link_cells(link), link.state, link.stale, "\n".join(link.via)]
        for row in matrix.requirements
        for link in row.links
    ]
    orphans = [[*_link_cells(orphan), orphan.requirement, orphan.reason] for orphan in matrix.orphans]
    return as_xlsx(
        [
            first,
            Sheet("Links", {"ID": 14} | _LINK | {"State": 14, "Stale": 45, "Via": 30}, links),
            Sheet("Orphans", _LINK | {"Names": 14, "Reason": 45}, orphans),
        ]
    )


def is_export(path: Path) -> bool:
    """Whether Surveyor made this file."""
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as book, book.open("docProps/core.xml") as properties:
                return f">{CREATOR}</".encode() in properties.read(10_000)
        heading = as_csv(Sheet("", _MATRIX, [])).rstrip()
        with path.open("rb") as file:
            return file.read(len(heading)) == heading
    except (OSError, KeyError, zipfile.BadZipFile):
        return False


def stale_causes(row: Row) -> list[str]:
    """Evidence is stale only through its result, and is not told of again."""
    return list(dict.fromkeys(link.stale for link in row.stale if link.kind != "evidence"))


def label(link: Link) -> str:
    """A link in one line, without its state."""
    if link.kind == "evidence":
        return f"{link.path} ({link.title})"
    if link.kind == "scenario":
        return f"{link.place} {link.name}"
    placed = link.path and link.kind not in ("idea", "test", "result")
    return link.name + f": {link.title}" * bool(link.title) + f" ({link.place})" * bool(placed)


def _cells(row: Row) -> list[str]:
    own = [row.id, row.text, str(row.source), row.area, row.parent, row.determination, row.basis, row.reason]
    lists = [[gap.message for gap in row.gaps], stale_causes(row)]
    lists += [[f"[{link.state}] {label(link)}" for link in row.of(kind)] for kind in LINK_KINDS]
    return [*own, *map("\n".join, lists)]


def _link_cells(link: Link) -> list[str]:
    return [link.kind, link.name, link.title, link.place]
