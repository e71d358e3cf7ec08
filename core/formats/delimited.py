"""CSV and TSV, with whichever separator the file really has."""

import csv
import io
import re
from collections import Counter
from itertools import islice
from pathlib import Path

from ..files import read_text
from .blocks import Document
from .guards import MAX_FILE_BYTES, MAX_ROWS, too_large, unreadable

_SEPARATORS = "\t;,|"
_NO_SEPARATOR = "\x1f"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[ \t;,]*\n', re.IGNORECASE)
_SAMPLE_ROWS = 100


def read(path: Path) -> Document:
    text = read_text(path, MAX_FILE_BYTES)
    csv.field_size_limit(MAX_FILE_BYTES)
    if hint := _EXCEL_HINT.match(text):
        text, separator = text[hint.end() - 1 :], hint[1]
    else:
        separator = _separator(text)
    document = Document(tabular=True)
    document.add_table(_rows(text, separator, path))
    return document


def _separator(text: str) -> str:
    """The one that gives most rows the same number of cells. `csv.Sniffer` is misled by titles and by prose."""

    def fit(separator: str) -> tuple[int, int]:
        sample = list(islice(filter(None, csv.reader(io.StringIO(text), delimiter=separator)), _SAMPLE_ROWS))
        rows = [row for row in sample if len(row) > 1]
        # In a single column of sentences, every comma has a space after it and no row is a header.
        if all(
            row[1].startswith(" ") and (len(row[0].split()) > 2 or len(" ".join(row).split()) > 3 * len(row))
            for row in rows
        ):
            return 0, 0
        width, count = Counter(map(len, rows)).most_common(1)[0]
        return count + 2 * sum(not row[1].startswith(" ") for row in rows), width

    fits = {separator: fit(separator) for separator in _SEPARATORS}
    best = max(fits, key=lambda separator: fits[separator])
    return best if fits[best][0] else _NO_SEPARATOR


def _rows(text: str, separator: str, path: Path) -> list[tuple[int, list[str]]]:
    reader, line, rows = csv.reader(io.StringIO(text), delimiter=separator, strict=True, skipinitialspace=True), 1, []
    try:
        for cells in reader:
            if any(cells):
                rows.append((line, cells))
            if len(rows) > MAX_ROWS:
                raise too_large(path, f"has over {MAX_ROWS:,} rows")
            line = reader.line_num + 1
    except csv.Error:
        rows = _line_by_line(text, separator)
        if len({len(cells) for _, cells in rows if len(cells) > 1}) > 1 or not rows:
            cause = f"has a quotation mark that is not closed, or not doubled, in the row that starts at line {line}."
            raise unreadable(path, cause, line=line) from None
    return rows


def _line_by_line(text: str, separator: str) -> list[tuple[int, list[str]]]:
    """For a file with quotation marks that are only text, as in `"Save" stores it`. Nothing, if one is left open."""
    filled = ((number, line.rstrip("\n")) for number, line in enumerate(io.StringIO(text), 1) if line.strip())
    lines = list(islice(filled, MAX_ROWS + 1))  # With one more, the file is refused.
    if any(line.count('"') % 2 for _, line in lines):
        return []
    mark = re.escape(separator)
    cell = re.compile(rf'{mark} *(?:"((?:[^"]|"")*)" *(?={mark}|$)|([^{mark}]*))')
    return [
        (number, [plain or quoted.replace('""', '"') for quoted, plain in cell.findall(separator + line)])
        for number, line in lines
    ]
