"""PDF: the lines and ruled tables of each page. A block's line counts the lines of text on its page."""

import io
import logging
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

import pdfplumber
from pdfminer.ascii85 import ascii85decode
from pdfminer.pdfdocument import PDFPasswordIncorrect
from pdfplumber.utils.exceptions import PdfminerException

from ..files import read_bytes, tidy
from .blocks import Document
from .columns import Layout, Strip, Word, by_line, is_bold
from .guards import MAX_FILE_BYTES, MAX_PAGES, MAX_UNPACKED_BYTES, parsing, too_large, unreadable
from .typeset import Line, reflow

_UNMAPPED = re.compile(r"\(cid:\d+\)|[\x00-\x08]")
_MARGIN = 0.12
_SPELT_OUT = re.compile(rb"[!-z\s]*+~>")
_MAX_LAYERS = 8

logging.getLogger("pdfminer").setLevel(logging.ERROR)  # It warns of every oddity in a font or a colour.


def read(path: Path) -> Document:
    data = read_bytes(path, MAX_FILE_BYTES)
    _check_streams(data, path)
    lines: list[Line] = []
    pictures: list[int] = []
    layout = Layout()
    with parsing(path, "a PDF"), _open(data, path) as file:
        if len(file.pages) > MAX_PAGES:
            raise too_large(path, f"has over {MAX_PAGES:,} pages")
        for page in file.pages:
            found = list(_lines(page, layout))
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
        is_picture = b"/Image" in data[max(0, start - 400) : start]  # Those are never unpacked.
        spelt_out = None if is_picture else _SPELT_OUT.match(data, start, end)
        unpacked = _unpacked_size(spelt_out[0] if spelt_out else view[start:end], spelt_out=bool(spelt_out))
        size += 0 if is_picture else unpacked
        if max(size, unpacked) > MAX_UNPACKED_BYTES:
            raise too_large(path, f"unpacks to over {MAX_UNPACKED_BYTES:,} bytes")


def _unpacked_size(stream: bytes | memoryview, *, spelt_out: bool) -> int:
    """Up to one byte more than is allowed. A stream may be in ASCII85, and packed several times over."""
    size = 0
    with suppress(zlib.error, ValueError):
        stream = ascii85decode(bytes(stream)) if spelt_out else stream
        for _ in range(_MAX_LAYERS):
            stream = zlib.decompressobj().decompress(stream, MAX_UNPACKED_BYTES + 1)
            if (size := max(size, len(stream))) > MAX_UNPACKED_BYTES:
                break
    return size


def _open(data: bytes, path: Path) -> Any:
    try:
        return pdfplumber.open(io.BytesIO(data))
    except PdfminerException as error:
        if isinstance(error.args[0], PDFPasswordIncorrect):
            raise unreadable(path, "has a password. Save a copy without one.") from None
        raise


def _lines(page: Any, layout: Layout) -> Iterator[Line]:
    words = [word for word in page.extract_words(x_tolerance_ratio=0.15, return_chars=True) if _is_level(word)]
    dots = [curve for curve in page.curves if max(curve["width"], curve["height"]) < 6][:500]
    number = 1
    for strip in layout.strips(page, words):
        yield _line(page, number, strip, dots)
        number += max(len(by_line(cell)) for cell in strip.cells)


def _is_level(word: Word) -> bool:
    """Slanted words are watermarks, and upright ones labels in figures."""
    along, across = word["chars"][0]["matrix"][:2]
    return abs(across) < 0.2 * abs(along)


def _text(words: list[Word]) -> str:
    return tidy(_UNMAPPED.sub("\ufffd", " ".join(word["text"] for word in words)))


def _line(page: Any, number: int, strip: Strip, dots: list[Any]) -> Line:
    words = strip.words
    top, bottom = min(word["top"] for word in words), max(word["bottom"] for word in words)
    plain = next((n for n, word in enumerate(words) if not is_bold(word)), len(words))
    # Browsers draw their bullets.
    bullet = "• " * any(top < dot["top"] < bottom and 0 < words[0]["x0"] - dot["x1"] < 15 for dot in dots)
    return Line(
        page=page.page_number,
        number=number,
        text=bullet + re.sub("^\ufffd ", "• ", _text(words)),
        lead=_text(words[:plain]),
        size=Counter(round(word["chars"][0]["size"]) for word in words).most_common(1)[0][0],
        left=words[0]["x0"],
        right=words[-1]["x1"],
        top=top,
        bottom=bottom,
        in_margin=bottom < page.height * _MARGIN or top > page.height * (1 - _MARGIN),
        cells=["\n".join(map(_text, by_line(cell))) for cell in strip.cells if len(strip.cells) > 1],
        opens_table=strip.opens_table,
    )
