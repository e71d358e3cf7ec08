import io
import zipfile

import pytest
from documents import pdf, reading, save, text_at, word, workbook

from surveyor.core.errors import InputError
from surveyor.core.formats import delimited, excel, guards
from surveyor.core.formats import pdf as pdf_reader

PAGE = text_at(60, 500, "A guest can pay.")
OFFICE_97 = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(100)
ALIASES = "a0: &a0 [" + "x" * 1000 + "]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
LOCKED = pdf(PAGE).replace(b"/Root", b"/ID [(a)(a)] /Encrypt <</Filter /Standard /V 1 /R 2 /P -1 /O (o) /U (u)>> /Root")


def zipped(name, text):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return data.getvalue()


def refusal(file):
    with pytest.raises(InputError) as raised:
        reading(file)
    assert file.name in raised.value.message
    return raised.value.message


CASES = [
    ("r.doc", OFFICE_97, "Save it as .docx"),
    ("r.xlsx", OFFICE_97, "has a password"),
    ("r.docx", b"version https://git-lfs.github.com/spec/v1", "git lfs pull"),
    ("r.docx", b"A guest can pay.", "is damaged, or is not a Word document"),
    ("r.xlsx", zipped("a.txt", "a"), "is damaged, or is not an Excel workbook"),
    ("r.pdf", pdf(PAGE)[:200], "is damaged, or is not a PDF"),
    ("r.pdf", LOCKED, "has a password"),
    ("r.pdf", pdf("q 500 0 0 700 40 60 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"), "is a scan"),
    ("r.reqifz", zipped("a.txt", "a"), "holds no .reqif"),
    ("r.reqif", "<REQ-IF>\n<A>", "line 2"),
    ("r.xml", "<project/>", "not ReqIF"),
    ("r.reqif", '<!DOCTYPE r [<!ENTITY a "b">]><REQ-IF>&a;</REQ-IF>', "declares XML entities"),
    ("r.docx", zipped("word/document.xml", '<!DOCTYPE r [<!ENTITY a "b">]><r/>'), "declares XML entities"),
    ("r.yaml", "a: b\n c: d: e", "line 2"),
    ("r.feature", "Feature: a\nScenario: b\nGiven c\nwhat", "line 4: this line cannot stand here"),
    ("r.yaml", ALIASES, "aliases"),
    ("r.yaml", "&a [*a]", "nested"),
    ("r.yaml", "[" * 101 + "]" * 101, "nested"),
    ("r.md", "> " * 200 + "A guest can pay.", "nested"),
    ("r.html", "<div>" * 200 + "A guest can pay.", "nested"),
    ("r.html", "<font>" * 3000 + "A guest can pay.", "nested"),
    ("r.reqif", "<REQ-IF>" + "<a>" * 300, "nested"),
]


@pytest.mark.parametrize(("name", "content", "cause"), CASES, ids=[f"{case[0]} {case[2]}" for case in CASES])
def test_a_file_is_refused_with_its_cause(tmp_path, name, content, cause):
    assert cause in refusal(save(tmp_path, name, content))


def test_what_unpacks_to_too_much_is_refused(tmp_path, monkeypatch):
    for module in (guards, pdf_reader):
        monkeypatch.setattr(module, "MAX_UNPACKED_BYTES", 10_000)
    assert "unpacks" in refusal(word(tmp_path, lambda document: document.add_paragraph("A guest can pay.")))
    assert "unpacks" in refusal(save(tmp_path, "r.pdf", pdf(PAGE + " " * 20_000)))


def test_too_many_rows_or_pages_are_refused(tmp_path, monkeypatch):
    for module, limit in ((delimited, "MAX_ROWS"), (excel, "MAX_ROWS"), (pdf_reader, "MAX_PAGES")):
        monkeypatch.setattr(module, limit, 2)
    assert "2 rows" in refusal(save(tmp_path, "r.csv", "A guest can pay.\n" * 5))
    assert "2 rows" in refusal(workbook(tmp_path, Sheet=[["A guest can pay."]] * 5))
    assert "2 pages" in refusal(save(tmp_path, "r.pdf", pdf(PAGE, PAGE, PAGE)))


def test_a_file_that_a_document_refers_to_is_not_opened(tmp_path):
    outside = save(tmp_path, "outside.dtd", '<!ENTITY a "A guest can pay.">').as_uri()
    reqif = f'<!DOCTYPE r SYSTEM "{outside}"><REQ-IF><SPEC-OBJECT IDENTIFIER="a" LONG-NAME="&a;"/></REQ-IF>'
    page = f'<!DOCTYPE html SYSTEM "{outside}"><p>&a;</p><iframe src="{outside}"></iframe>'
    for name, text in (("r.reqif", reqif), ("r.html", page)):
        assert "guest can pay" not in refusal(save(tmp_path, name, text))
