"""PDF: the lines and ruled tables of each page. A block's line counts the lines of text on its page."""

import io
import logging
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import pdfplumber
from pdfminer.pdfdocument import PDFPasswordIncorrect
from pdfplumber.utils import cluster_objects
from pdfplumber.utils.exceptions import PdfminerException

from ..files import read_bytes, tidy
from .blocks import Document
from .guards import MAX_FILE_BYTES, MAX_PAGES, MAX_UNPACKED_BYTES, parsing, too_large, unreadable
from .typeset import Line, reflow

_UNMAPPED = re.compile(r"\(cid:\d+\)|\ufffd")
_BOLD = re.compile("bold|black|heavy|cmbx", re.IGNORECASE)
_MARGIN = 0.12
Word = dict[str, Any]

logging.getLogger("pdfminer").setLevel(logging.ERROR)  # It warns of every oddity in a font or a colour.


def read(path: Path) -> Document:
    data = read_bytes(path, MAX_FILE_BYTES)
    _check_streams(data, path)
    lines: list[Line] = []
    pictures: list[int] = []
    with parsing(path, "a PDF"), _open(data, path) as file:
        if len(file.pages) > MAX_PAGES:
            raise too_large(path, f"has over {MAX_PAGES:,} pages")
        for page in file.pages:
            found = list(_lines(page))
            lines += found
            if all(line.in_margin for line in found) and (page.images or (page.curves and not found)):
                pictures.append(page.page_number)
            page.close()
    text = "".join(line.text for line in lines if line.page not in pictures)
    if not text:
        cause = "is a scan: its pages are pictures, without text." if pictures else "has no text."
        raise unreadable(path, f"{cause} Use the document that it was made from, or run OCR on it.")
    if text.count("\ufffd") > len(text) / 5:
        raise unreadable(path, "has fonts that do not say which letters they draw. Export it again, or run OCR on it.")
    document = reflow(lines)
    for number in pictures:
        document.leave_out(1, "(a picture)", "The page has no text; it may be a scan.", f"page {number}")
    return document


def _check_streams(data: bytes, path: Path) -> None:
    """The library unpacks a stream whole, whatever its size."""
    view, size = memoryview(data), 0
    for start, end in pairwise([*(found.end() for found in re.finditer(rb"(?<!end)stream\r?\n", data)), len(data)]):
        try:
            unpacked = len(zlib.decompressobj().decompress(view[start:end], MAX_UNPACKED_BYTES + 1))
        except zlib.error:
            continue
        size += 0 if b"/Image" in data[max(0, start - 400) : start] else unpacked  # Pictures are never unpacked.
        if max(size, unpacked) > MAX_UNPACKED_BYTES:
            raise too_large(path, f"unpacks to over {MAX_UNPACKED_BYTES:,} bytes")


def _open(data: bytes, path: Path) -> Any:
    try:
        return pdfplumber.open(io.BytesIO(data))
    except PdfminerException as error:
        if isinstance(error.args[0], PDFPasswordIncorrect):
            raise unreadable(path, "has a password. Save a copy without one.") from None
        raise


def _lines(page: Any) -> Iterator[Line]:
    words = [word for word in page.extract_words(x_tolerance_ratio=0.15, return_chars=True) if _is_level(word)]
    rows: list[tuple[float, list[list[Word]], bool]] = []
    for table in page.find_tables():
        cells = [[_inside(words, cell) if cell else [] for cell in row.cells] for row in table.rows]
        if sum(sum(map(bool, row)) > 1 for row in cells) and table.bbox[3] - table.bbox[1] < 0.98 * page.height:
            columns = [n for n in range(len(cells[0])) if any(row[n] for row in cells)]
            filled = [(row.bbox[1], [held[n] for n in columns]) for row, held in zip(table.rows, cells, strict=True)]
            rows += [(top, held, index == 0) for index, (top, held) in enumerate(r for r in filled if any(r[1]))]
    taken = {id(word) for _, held, _ in rows for cell in held for word in cell}
    loose = _by_line([word for word in words if id(word) not in taken])
    placed = sorted([*rows, *((line[0]["top"], [line], None) for line in loose)], key=lambda one: one[0])
    number = 1
    for _, held, opens in _in_reading_order(placed, page.width):
        yield _line(page, number, held, opens)
        number += max(len(_by_line(cell)) for cell in held)


def _is_level(word: Word) -> bool:
    """Slanted words are watermarks, and upright ones labels in figures."""
    along, across = word["chars"][0]["matrix"][:2]
    return abs(across) < 0.2 * abs(along)


def _inside(words: list[Word], box: tuple[float, float, float, float]) -> list[Word]:
    left, top, right, bottom = box
    return [
        w for w in words if top <= (w["top"] + w["bottom"]) / 2 < bottom and left <= (w["x0"] + w["x1"]) / 2 < right
    ]


def _by_line(words: list[Word]) -> list[list[Word]]:
    lines = cluster_objects(words, lambda word: (word["top"] + word["bottom"]) / 2, 4)
    return [sorted(line, key=lambda word: word["x0"]) for line in lines]


def _in_reading_order(placed: list[Any], width: float) -> list[Any]:
    """On a page with two columns of text, the left one first. A line across both ends them."""
    middle = width / 2

    def halves(held: list[list[Word]]) -> tuple[list[Word], list[Word]] | None:
        if len(held) > 1 or any(word["x0"] - 4 < middle < word["x1"] + 4 for word in held[0]):
            return None
        return [w for w in held[0] if w["x1"] < middle], [w for w in held[0] if w["x1"] > middle]

    split = [halves(held) for _, held, _ in placed]
    wordy = [sum(len(pair[side]) > 3 for pair in split if pair) for side in (0, 1)]
    if min(wordy) < 3 or split.count(None) > min(wordy) / 2:
        return placed
    ordered, right = [], []
    for one, pair in zip(placed, split, strict=True):
        if pair is None:
            ordered, right = [*ordered, *right, one], []
        else:
            ordered += [(one[0], [pair[0]], None)] * bool(pair[0])
            right += [(one[0], [pair[1]], None)] * bool(pair[1])
    return ordered + right


def _text(words: list[Word]) -> str:
    return tidy(_UNMAPPED.sub("\ufffd", " ".join(word["text"] for word in words)))


def _line(page: Any, number: int, held: list[list[Word]], opens_table: bool | None) -> Line:
    words = [word for cell in held for word in cell]
    top, bottom = min(word["top"] for word in words), max(word["bottom"] for word in words)
    plain = next((n for n, word in enumerate(words) if not _BOLD.search(word["chars"][0]["fontname"])), len(words))
    return Line(
        page=page.page_number,
        number=number,
        text=re.sub("^\ufffd ", "• ", _text(words)),
        lead=_text(words[:plain]),
        size=Counter(round(word["chars"][0]["size"]) for word in words).most_common(1)[0][0],
        left=words[0]["x0"],
        right=words[-1]["x1"],
        top=top,
        bottom=bottom,
        in_margin=bottom < page.height * _MARGIN or top > page.height * (1 - _MARGIN),
        cells=[] if opens_table is None else ["\n".join(map(_text, _by_line(cell))) for cell in held],
        opens_table=bool(opens_table),
    )
