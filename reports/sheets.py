"""Tables as CSV and xlsx, in which people's text stays text: never a formula, a number or a date, and never cut off."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

MAX_CELL = 32_000
"""In UTF-16 units, as it is written. Excel holds 32,767."""
CONTINUED = "(continued)"
CREATOR = "Surveyor"
_PICTURES = {code: 0x2400 + code for code in range(0x20) if chr(code) not in "\t\n"} | {0x7F: 0x2421}
_UNWRITABLE = re.compile("[\x80-\x9f\ud800-\udfff\ufffe\uffff]")
_CODE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
"""Excel reads _x0041_ as a character's code, unless the first underscore is itself given by its code."""
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|['\t\n]")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_CONVERTED = re.compile(
    rf"(?![1-9]\d{{0,10}}$)"
    rf"(?:[$€£(]?[.,]?\d[\d .,:/-]*(?:e[+-]?\d+|[%)]|[ap]m?|{_MONTH}[\d /-]*)?|{_MONTH}[ ./-]?\d[\d ,/-]*)"
    r"|true|false|#(?:N/A|NAME\?|[A-Z/0]+!)",
    re.I,
)
"""What a spreadsheet would show otherwise than it was written. A plain whole number comes to no harm."""


@dataclass(frozen=True)
class Sheet:
    name: str
    columns: dict[str, int]
    """Each heading, with its width in characters."""
    rows: Sequence[Sequence[str]]

    def lines(self) -> Iterator[list[str]]:
        """A cell that is too long goes on in the rows below."""
        yield list(self.columns)
        for row in self.rows:
            for number, parts in enumerate(zip_longest(*(_pieces(_visible(cell)) for cell in row), fillvalue="")):
                yield [parts[0] or CONTINUED * bool(number), *parts[1:]]


def as_csv(sheet: Sheet) -> bytes:
    """CSV has no types, so a cell that would be taken for anything but text gets an apostrophe before it."""
    text = io.StringIO()
    rows = (["'" * _needs_mark(cell) + cell for cell in line] for line in sheet.lines())
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel reads it in the system's code page.


def as_xlsx(sheets: Sequence[Sheet]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font, NamedStyle
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    book.properties.creator = CREATOR
    for name, bold in (("heading", True), ("text", False)):
        font, alignment = Font(name="Calibri", size=11, bold=bold), Alignment(vertical="top", wrap_text=True)
        book.add_named_style(NamedStyle(name, font=font, alignment=alignment, number_format="@"))

    def cell(page: Any, text: str, style: str) -> Any:
        made = WriteOnlyCell(page, _CODE.sub("_x005F_", text))
        made.data_type, made.style = "s", style
        return made

    for sheet in sheets:
        page, number = book.create_sheet(sheet.name), 0
        page.freeze_panes = "B2"
        for column, width in enumerate(sheet.columns.values(), 1):
            page.column_dimensions[get_column_letter(column)].width = width
        for number, line in enumerate(sheet.lines(), 1):
            page.append([cell(page, text, "text" if number > 1 else "heading") if text else None for text in line])
        page.auto_filter.ref = f"A1:{get_column_letter(len(sheet.columns))}{number}"
    book.save(data := io.BytesIO())
    return data.getvalue()


def _needs_mark(cell: str) -> bool:
    return bool(_FORMULA.match(cell) or _CONVERTED.fullmatch(cell.strip()))


def _visible(text: str) -> str:
    """A control character, which XML cannot hold, is shown by its picture, such as ␛."""
    return _UNWRITABLE.sub("\ufffd", text.replace("\r\n", "\n").translate(_PICTURES))


def _pieces(text: str) -> Iterator[str]:
    while text:
        piece = text[:MAX_CELL]
        while len(_CODE.sub("_x005F_", piece).encode("utf-16-le")) > 2 * MAX_CELL:
            piece = piece[: len(piece) // 2]
        yield piece
        text = text[len(piece) :]
