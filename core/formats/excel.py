"""Excel workbooks: each visible sheet as one table, with the values that Excel last showed."""

import re
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from pathlib import Path
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock

from ..files import tidy
from .blocks import STRUCK_OUT, Document
from .guards import MAX_ROWS, parsing, read_archive, too_large, unreadable

_MAX_CELLS = 10_000_000
_PADDED = re.compile(r'(?P<prefix>(?:"[^"]*"|\\.)*)(?P<digits>0+)(?:\.(?P<decimals>0+))?')
_UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")


def read(path: Path) -> Document:
    document = Document(tabular=True)
    with parsing(path, "an Excel workbook"):
        data = read_archive(path)
        book = load_workbook(data, read_only=True, data_only=True, keep_links=False, rich_text=True)
        for sheet in book.worksheets:
            part = f"sheet {sheet.title}" * (len(book.worksheets) > 1)
            if sheet.sheet_state == "visible":
                document.add_table(_rows(sheet, part, document, path), part)
            else:
                document.leave_out(1, sheet.title, "The sheet is hidden.", part)
        if _has_uncalculated(zipfile.ZipFile(data)):
            if not any(block.kind == "row" for block in document.blocks):
                raise unreadable(path, "has formulas that were never calculated. Open it in Excel, and save it.")
            document.leave_out(1, "formulas", "They were never calculated. Open the file in Excel, and save it.")
    return document


def _rows(sheet: Any, part: str, document: Document, path: Path) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # Some programs declare too few rows, and some a million empty ones.
    room = _MAX_CELLS
    for number, row in enumerate(sheet.iter_rows(), 1):
        room -= len(row) or 1
        if len(document.blocks) > MAX_ROWS or room < 0:
            raise too_large(path, f"has over {MAX_ROWS:,} rows, or a sheet with over {_MAX_CELLS:,} cells")
        cells = [_shown(cell) for cell in row]
        document.leave_out(number, " ".join(struck for _, struck in cells), STRUCK_OUT, part)
        yield number, [text and tidy(text.replace("_x000D_", "\r")) for text, _ in cells]


def _shown(cell: Any) -> tuple[str, str]:
    """A cell's text, and what is struck out of it."""
    value = cell.value
    if value is None or cell.data_type == "e":
        return "", ""
    struck = bool(cell.font and cell.font.strike)
    if isinstance(value, CellRichText):
        runs = [(str(run), bool(run.font.strike) if isinstance(run, TextBlock) else struck) for run in value]
        return "".join(text for text, out in runs if not out), "".join(text for text, out in runs if out)
    text = _formatted(value, cell.number_format or "")
    return ("", text) if struck else (text, "")


def _formatted(value: object, number_format: str) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    if padded := _PADDED.fullmatch(number_format):  # Ids are often numbers, shown as "REQ-"000 or 0.00.
        decimals = len(padded["decimals"] or "")
        width = len(padded["digits"]) + decimals + bool(decimals)
        return re.sub(r'["\\]', "", padded["prefix"]) + f"{value:0{width}.{decimals}f}"
    return f"{value:.15g}"


def _has_uncalculated(archive: zipfile.ZipFile) -> bool:
    sheets = (name for name in archive.namelist() if name.startswith("xl/worksheets/"))
    return any(_UNCALCULATED.search(archive.read(name)) for name in sheets)
