"""Requirements in tables: finding the header, what each column holds, and whether the table is about them at all."""

from collections.abc import Callable, Iterator

from ....core.formats import Block
from .cues import is_title, obliges, ranked_role, role_of, states_a_need
from .entries import Haul
from .labels import Labels, looks_like_id
from .rows import WORDING, Row

_ROWS_ABOVE_HEADER = 30
_WEAK_ID = 3  # From this rank on, a column such as "Reference" may hold something else.
_DESCRIPTION = 3  # The rank of a name that the text column of any table may have.


class Overflow(Exception):
    """A row has cells beyond the header's last."""

    def __init__(self, row: Block) -> None:
        self.row = row


def read_table(rows: list[Block], haul: Haul, area: str, *, tabular: bool, separated: bool = False) -> bool:
    """Adds the table's requirements to the haul. False, with nothing added, if it is about something else."""
    labels = Labels(cell for row in rows for cell in row.cells[:2])
    if cards := _cards(rows):
        for card in cards:
            card.read(haul, area, labels)
        return True
    parts = [(above, _Table(header, body, tabular)) for above, header, body in _parts(rows)]
    if not any(table.holds_requirements() for _, table in parts):
        return False
    for above, table in parts:
        haul.skipped += [(row, "It is above the table's header.") for row in above]
        if separated:
            table.check_widths()
        if table.holds_requirements():
            table.read(haul, area, labels)
        else:
            haul.skipped += [(row, "It is not in a table of requirements.") for row in table.rows]
    return True


def _filled(row: Block) -> list[str]:
    return [cell for cell in row.cells if cell]


def _is_need(cell: str) -> bool:
    """A few words are not enough: "Will" and "May" are also names, and "Must" is a priority."""
    return len(cell.split()) > 3 and states_a_need(cell)


def _header_score(row: Block) -> int:
    """How many kinds of column the row names. Nothing, if it reads like data."""
    cells = _filled(row)
    if not any(role_of(cell) in (*WORDING, "id") for cell in cells[:200]):
        return 0
    if any(len(cell.split()) > 3 and obliges(cell) and not role_of(cell) for cell in cells):
        return 0
    return len({role_of(cell) for cell in cells} - {""})


def _parts(rows: list[Block]) -> Iterator[tuple[list[Block], list[str], list[Block]]]:
    """The rows above a header, the header, and the rows below it. A sheet may hold several tables."""
    first_need = next((n for n, row in enumerate(rows[:_ROWS_ABOVE_HEADER]) if _is_data(row)), _ROWS_ABOVE_HEADER)
    scores = [(_header_score(row), len(_filled(row)), -n) for n, row in enumerate(rows[:first_need])]
    score, _, place = max(scores, default=(0, 0, 0))
    if score:
        above, header, start = rows[:-place], rows[-place].cells, 1 - place
    elif first_need and not any(looks_like_id(cell) or cell.isdigit() or states_a_need(cell) for cell in rows[0].cells):
        # A header in words of its own: the first row that is as wide as any before the data.
        place = max(range(min(first_need, len(rows))), key=lambda n: (len(_filled(rows[n])), -n))
        above, header, start = rows[:place], rows[place].cells, place + 1
    else:
        above, header, start = [], [], 0
    body: list[Block] = []
    for row in rows[start:]:
        if row.cells == header:
            continue
        if all(len(cell) < 40 for cell in row.cells) and _header_score(row) >= max(2, len(_filled(row)) * 0.6):
            yield above, header, body
            above, header, body = [], row.cells, []
        else:
            body.append(row)
    yield above, header, body


def _is_data(row: Block) -> bool:
    cells = _filled(row)
    return len(cells) > 1 and any(_is_need(cell) and not role_of(cell) for cell in cells)


def _cards(rows: list[Block]) -> list[Row]:
    """A table with the names down its side holds one requirement, or one for each time that the first name comes."""
    named = [role_of(row.cells[0]) for row in rows]
    if len(set(named) - {""}) < 2 or sum(map(bool, named)) < len(rows) * 0.4 or len(_filled(rows[-1])) > 4:
        return []
    titled = looks_like_id(rows[0].cells[0])
    if any(role == "id" and role_of(row.cells[1 % len(row.cells)]) for row, role in zip(rows, named, strict=True)):
        return []
    if not {"text", "wish"} & {*named} or max(map(_header_score, rows)) > 2:
        return []
    if not (titled or "id" in named or any(obliges(cell) for row in rows for cell in row.cells[1:2])):
        return []
    cards: list[tuple[Block, list[tuple[str, str]]]] = [(rows[0], [])]
    opening = next(filter(None, named))
    for row, role in zip(rows, named, strict=True):
        if role == opening and any(held == role for held, _ in cards[-1][1]) and role != "text":
            cards.append((row, []))
        cells = _filled(row)
        if row is rows[0] and titled:
            cards[-1][1].extend(zip(("id", "title"), cells, strict=False))
        elif role:
            cards[-1][1].extend((role_of(name), value) for name, value in zip(cells[::2], cells[1::2], strict=False))
        elif row is not rows[0]:  # Such as a use case's steps: part of what is required.
            cards[-1][1].append(("text" if states_a_need(row.text) else "notes", ": ".join(cells)))
    return [Row(at, values) for at, values in cards]


class _Table:
    def __init__(self, header: list[str], rows: list[Block], tabular: bool) -> None:
        width = max((len(row.cells) for row in rows), default=0)
        self._header, self._tabular, self.rows = header, tabular, rows
        self._ranked = [ranked_role(name) for name in [*header, *[""] * width][:width]]
        self._columns: list[list[str]] = [[] for _ in range(width)]
        for row in rows:
            for column, cell in zip(self._columns, row.cells, strict=False):
                column.extend(filter(None, [cell]))
        self._settle_ids()
        self._settle_text()

    def _with(self, *roles: str) -> list[int]:
        return [n for n, (role, _) in enumerate(self._ranked) if role in roles and self._columns[n]]

    def _share(self, column: int, test: Callable[[str], object]) -> float:
        sample = self._columns[column][:500]
        return sum(bool(test(cell)) for cell in sample) / max(len(sample), 1)

    def _distinct(self, column: int) -> bool:
        return len(set(self._columns[column])) >= 0.7 * len(self._columns[column])

    def _settle_ids(self) -> None:
        for n in self._with("id"):
            wordy = self._share(n, lambda cell: len(cell.split()) > 3) > 0.5
            if wordy or (self._ranked[n][1] >= _WEAK_ID and not self._distinct(n) and n):
                self._ranked[n] = "", 0
        if any(self._ranked[n][1] < _WEAK_ID + 1 for n in self._with("id")):
            return
        for n in self._with("", *WORDING)[:3]:
            numbered = not self._header and n == 0 and self._share(n, lambda cell: cell[0].isdigit() and len(cell) < 16)
            if len(self._columns) > 1 and self._distinct(n) and max(self._share(n, looks_like_id), numbered) >= 0.6:
                self._ranked[n] = "id", 0
                return

    def _settle_text(self) -> None:
        """Where no column that is named for the text states needs, another may."""
        if any(self._share(n, _is_need) for n in self._with(*WORDING)) or self._with("wish"):
            return
        unnamed = self._with("")
        test = _is_need if self._tabular or self._with("id") else obliges
        best = max(unnamed, key=lambda n: self._share(n, test) * len(self._columns[n]), default=None)
        if best is not None and self._share(best, test) >= 0.5:
            self._ranked = [("title", 9) if role == "text" else (role, rank) for role, rank in self._ranked]
            self._ranked[best] = "text", _DESCRIPTION
        elif self._tabular and self._with("id", "alias") and not self._with(*WORDING):
            wordy = [n for n in unnamed if self._share(n, lambda cell: sum(map(str.islower, cell.split())) > 3) > 0.5]
            for n in sorted(wordy, key=lambda n: -sum(map(len, self._columns[n])))[:1]:
                self._ranked[n] = "text", _DESCRIPTION

    def holds_requirements(self) -> bool:
        wording, ids = self._with(*WORDING), self._with("id", "alias")
        if not wording:
            return False
        if self._with("wish") or any(self._share(n, obliges) >= 0.3 for n in wording):
            return True
        coded = any(self._share(n, looks_like_id) > 0.5 for n in ids)
        # A list of revisions has a version and no ids; a list of risks or tests has ids, and says so early on.
        if any(role == "other" and (rank or not coded) for role, rank in self._ranked[: 3 if ids else None]):
            return False
        texts = self._with("text")
        if any(self._ranked[n][1] < _DESCRIPTION for n in texts) or self._with("criteria"):
            return True
        if any(self._share(n, _is_need) >= 0.5 for n in wording) and (ids or self._tabular):
            return True
        if self._tabular:
            return bool(ids and (texts or coded or self._with("type", "alias")))
        return bool(coded and texts)

    def check_widths(self) -> None:
        """In separated text, an unquoted separator moves the rest of a sentence out of its column."""
        for row in self.rows if self._header else ():
            if any(row.cells[len(self._header) :]):
                raise Overflow(row)

    def read(self, haul: Haul, area: str, labels: Labels) -> None:
        wiki = any(name.lower() == "issue key" or name.lower().startswith("custom field") for name in self._header)
        has_ids, above = bool(self._with("id")), None
        for at in self.rows:
            row, cells = Row(at, self._values(at), wiki=wiki), _filled(at)
            wording = any(row.held[role] for role in WORDING)
            if above and not wording and row.held["criteria"] and row.first("id") in ("", above.id):
                above.write(row.first("criteria"), "criteria")
            elif len(cells) == 1 < len(self._header) and self._is_section(cells[0], row, has_ids):
                area, above = " ".join(cells[0].split()), None
            else:
                if not wording and len(cells) == 1 and states_a_need(cells[0]):  # In a cell that spans the table.
                    row = Row(at, [("text", cells[0])])
                above = row.read(haul, area, labels)

    def _values(self, row: Block) -> Iterator[tuple[str, str]]:
        for n in sorted((n for n, cell in enumerate(row.cells) if cell), key=lambda n: self._ranked[n][1]):
            role, cell = self._ranked[n][0], row.cells[n]
            lacks_to = (
                role == "wish" and " to" in self._header[n].lower() and not cell.lower().startswith(("to ", "i "))
            )
            yield role, "to " * lacks_to + cell

    @staticmethod
    def _is_section(cell: str, row: Row, has_ids: bool) -> bool:
        alone_in_text = bool(row.held["text"] or row.held["title"])
        return is_title(cell, 8) and not looks_like_id(cell) and not cell.isdigit() and (has_ids or not alone_in_text)
