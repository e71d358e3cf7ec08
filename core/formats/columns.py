"""What stands side by side on a page: the cells of tables, ruled or not, and two columns of text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from pdfplumber.utils.clustering import cluster_objects

Word = dict[str, Any]
Span = tuple[float, float]
_BOLD = re.compile("bold|black|heavy|cmbx", re.IGNORECASE)
_GUTTER = 2.5
_EDGE = 0.05  # Of a page: only running headers and footers stand there.


@dataclass
class Strip:
    """A line of text, as one cell, or the row of a table."""

    cells: list[list[Word]]
    opens_table: bool = False

    @property
    def words(self) -> list[Word]:
        return [word for cell in self.cells for word in cell]

    @property
    def top(self) -> float:
        return min(word["top"] for word in self.words)


def is_bold(word: Word) -> bool:
    return bool(_BOLD.search(word["chars"][0]["fontname"]))


def by_line(words: list[Word]) -> list[list[Word]]:
    return [sorted(line, key=lambda word: word["x0"]) for line in cluster_objects(words, _middle, 4)]


def _middle(word: Word) -> float:
    return (word["top"] + word["bottom"]) / 2


class Layout:
    """Reads pages in turn, since a table without rules may go on without its header."""

    def __init__(self) -> None:
        self._gutters: list[list[Span]] = []

    def strips(self, page: Any, words: list[Word]) -> list[Strip]:
        # A row that the page's end cuts in two has no rule there.
        sides = [edge for edge in page.vertical_edges if edge["height"] > 8]
        ends = [min(edge["top"] for edge in sides), max(edge["bottom"] for edge in sides)] if sides else []
        tables = page.find_tables({"explicit_horizontal_lines": ends})
        ruled = [row for table in tables for row in _ruled_rows(table, words)]
        taken = {id(word) for row in ruled for word in row.words}
        lines = by_line([word for word in words if id(word) not in taken])
        strips = sorted([*ruled, *self._unruled(lines, page.height)], key=lambda strip: strip.top)
        return _left_column_first(strips, page.width / 2)

    def _unruled(self, lines: list[list[Word]], height: float) -> Iterator[Strip]:
        """A bold line with wide gaps is a header. Its table lasts while the lines below leave a gutter in each gap."""
        run: list[list[Word]] = []
        has_header = False
        for line in lines:
            if not height * _EDGE < line[0]["top"] < height * (1 - _EDGE):
                yield Strip([line])
                continue
            gaps = _header_gaps(line)
            narrowed = [_without(gutter, line) for gutter in self._gutters]
            apart = bool(run) and line[0]["top"] - run[-1][0]["bottom"] > 3 * line[0]["height"]
            if not gaps and narrowed and all(narrowed) and not apart and not all(map(is_bold, line)):
                self._gutters = narrowed
                run.append(line)
                continue
            in_margin = not height * 0.07 < line[0]["top"] < height * 0.9
            if gaps or run or not in_margin:
                yield from _rows(run, self._gutters, has_header)
                run, has_header = [line] * bool(gaps), bool(gaps)
                self._gutters = self._gutters if in_margin and not gaps else gaps
            if not gaps:
                yield Strip([line])
        yield from _rows(run, self._gutters, has_header)


def _ruled_rows(table: Any, words: list[Word]) -> list[Strip]:
    def inside(left: float, top: float, right: float, bottom: float) -> list[Word]:
        return [
            word for word in words if top <= _middle(word) < bottom and left <= (word["x0"] + word["x1"]) / 2 < right
        ]

    rows = [[inside(*cell) if cell else [] for cell in row.cells] for row in table.rows]
    if not any(sum(map(bool, row)) > 1 for row in rows):  # A frame around text.
        return []
    # Shading draws edges of its own, and so thin columns that hold nothing.
    columns = [n for n in range(len(rows[0])) if any(row[n] for row in rows)]
    return [Strip([row[n] for n in columns], index == 0) for index, row in enumerate(filter(any, rows))]


def _header_gaps(line: list[Word]) -> list[list[Span]]:
    if len(line) > 15 or not all(map(is_bold, line)) or any(re.search(r"\d", word["text"]) for word in line):
        return []
    return [[(a["x1"], b["x0"])] for a, b in pairwise(line) if b["x0"] - a["x1"] > 0.8 * a["height"]]


def _without(gutter: list[Span], line: list[Word]) -> list[Span]:
    """What the line leaves free of it. A space between two words of a sentence is not free."""
    for word, after in zip(line, [*line[1:], None], strict=True):
        end = after["x0"] if after and after["x0"] - word["x1"] < 0.31 * word["height"] else word["x1"]
        pieces = [piece for a, b in gutter for piece in ((a, min(b, word["x0"])), (max(a, end), b))]
        gutter = [(a, b) for a, b in pieces if b - a >= _GUTTER]
    return gutter


def _rows(run: list[list[Word]], gutters: list[list[Span]], has_header: bool) -> list[Strip]:
    cuts = [0, *(sum(max(gutter, key=lambda span: span[1] - span[0])) / 2 for gutter in gutters), float("inf")]
    lines = [[[word for word in line if a <= word["x0"] < b] for a, b in pairwise(cuts)] for line in run]
    body = lines[has_header:]
    if not any(line[0] for line in body) or not any(any(line[1:]) for line in body):
        return [Strip([line]) for line in run]
    # A cell's lines are set closer than rows are. That matters where a short cell is centred beside a long one.
    widest = max(range(len(cuts) - 1), key=lambda n: sum(len(line[n]) for line in body))
    pitch = min((b - a for a, b in pairwise(line[widest][0]["top"] for line in body if line[widest])), default=0)
    pitch = min(pitch, 1.6 * run[-1][0]["height"])
    rows: list[list[list[Word]]] = []
    for line in body:
        above = rows[-1] if rows else None
        spaced = (
            above and line[widest] and above[widest] and line[widest][0]["top"] - above[widest][-1]["top"] > pitch + 1.5
        )
        if above and not spaced and not (line[0] and above[0] and not above[0][-1]["text"].endswith("-")):
            rows[-1] = [a + b for a, b in zip(above, line, strict=True)]
        else:
            rows.append(line)
    return [Strip(row, has_header and index == 0) for index, row in enumerate(lines[:has_header] + rows)]


def _left_column_first(strips: list[Strip], middle: float) -> list[Strip]:
    """For a page with two columns of text. A line across both ends them."""

    def halves(strip: Strip) -> tuple[list[Word], list[Word]] | None:
        if len(strip.cells) > 1 or any(word["x0"] - 4 < middle < word["x1"] + 4 for word in strip.words):
            return None
        return [word for word in strip.words if word["x1"] < middle], [w for w in strip.words if w["x1"] > middle]

    split = list(map(halves, strips))
    wordy = min(sum(len(pair[side]) > 3 for pair in split if pair) for side in (0, 1))
    if wordy < 3 or split.count(None) > wordy / 2:
        return strips
    ordered, right = [], []
    for strip, pair in zip(strips, split, strict=True):
        if pair is None:
            ordered, right = [*ordered, *right, strip], []
        else:
            ordered += [Strip([pair[0]])] * bool(pair[0])
            right += [Strip([pair[1]])] * bool(pair[1])
    return ordered + right
