import csv
import io
import zipfile

import openpyxl
import pytest

from surveyor.reports.sheets import CONTINUED, Sheet, as_csv, as_xlsx

FORMULAS = ["=1+1", "+1", "-1+2", "@SUM(A1)", "\t=1", " =1", "＝1", "'tis"]
NUMBERS = ["007", "1.10", "3-1", "1e5", "12:30", "50%", "DEC-01", "1234567890123456789", "TRUE", "#N/A"]
HARMLESS = ["R-1", "4711", 'Größe; 日本, "a"\nb', "3 users can sign in", "Maybe"]


def sheet(*rows):
    return Sheet("One", {"ID": 9, "Text": 9}, rows)


def from_csv(table):
    return list(csv.reader(io.StringIO(as_csv(table).decode("utf-8-sig"), newline="")))[1:]


def from_xlsx(table):
    rows = list(openpyxl.load_workbook(io.BytesIO(as_xlsx([table])))["One"].iter_rows(min_row=2))
    assert {cell.data_type for row in rows for cell in row if cell.value} == {"s"}
    return [[cell.value or "" for cell in row] for row in rows]


def test_in_xlsx_every_cell_is_the_text_that_it_was():
    rows = [[text, text] for text in (*FORMULAS, *NUMBERS, *HARMLESS)]
    assert from_xlsx(sheet(*rows)) == rows


def test_in_csv_what_a_spreadsheet_would_take_for_something_else_is_marked():
    rows = [["R-1", text] for text in (*FORMULAS, *NUMBERS, *HARMLESS)]
    assert [row[1] for row in from_csv(sheet(*rows))] == [*(f"'{text}" for text in (*FORMULAS, *NUMBERS)), *HARMLESS]


@pytest.mark.parametrize("read", [from_csv, from_xlsx])
def test_control_characters_are_shown(read):
    assert read(sheet(["R-1", "a\0b\x1b[0m\r\x0b\x9b\ud800\uffff"])) == [["R-1", "a␀b␛[0m␍␋���"]]


@pytest.mark.parametrize("read", [from_csv, from_xlsx])
@pytest.mark.parametrize("text", ["word " * 14_000, "😀" * 20_000], ids=["words", "pairs"])
def test_a_long_cell_goes_on_below(read, text):
    *long, last = read(sheet(["R-1", text], ["R-2", "short"]))
    assert ("".join(row[1] for row in long), last) == (text, ["R-2", "short"])
    assert [row[0] for row in long] == ["R-1", *[CONTINUED] * (len(long) - 1)]
    assert max(len(row[1].encode("utf-16-le")) for row in long) <= 2 * 32_767


def test_a_formula_does_not_begin_where_a_long_cell_goes_on():
    assert [row[1][:2] for row in from_csv(sheet(["R-1", "=" * 40_000]))] == ["'=", "'="]


def test_what_looks_like_a_characters_code_is_escaped_for_excel():
    with zipfile.ZipFile(io.BytesIO(as_xlsx([sheet(["R-1", "a_x0041_"])]))) as book:
        assert any(b"a_x005F_x0041_" in book.read(name) for name in book.namelist())
