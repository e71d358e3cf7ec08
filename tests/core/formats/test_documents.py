from documents import pdf, reading, said, save, text_at, word
from docx.oxml import parse_xml

from surveyor.core.formats import read_document

PAY, BOOK = "A guest can pay.", "A guest can book."
NS = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def test_word_headings_lists_and_tables(tmp_path):
    def write(document):
        document.add_heading("Guests", 1)
        document.add_paragraph("K-1: A bill shall show:")
        document.add_paragraph("the tax", "List Bullet")
        document.add_paragraph().add_run("Kitchen").bold = True
        table = document.add_table(3, 2)
        for cell, text in zip(table._cells, ["ID", "Requirement", "Orders", "", "K-2", BOOK], strict=True):
            cell.text = text
        table.cell(1, 0).merge(table.cell(1, 1))
        document.add_table(1, 1).cell(0, 0).text = f"K-3: {PAY}"

    assert [(r.id, r.source.line, r.area, r.text) for r in reading(word(tmp_path, write)).requirements] == [
        ("K-1", 2, "Guests", "A bill shall show: the tax"),
        ("K-2", 9, "Orders", BOOK),
        ("K-3", 11, "Kitchen", PAY),
    ]


def test_word_is_read_with_its_changes_accepted(tmp_path):
    runs = """<w:r><w:rPr><w:vanish/></w:rPr><w:t>SR1</w:t></w:r><w:r><w:t>A guest can </w:t></w:r>
        <w:del><w:r><w:delText>never </w:delText></w:r></w:del><w:r><w:rPr><w:strike/></w:rPr><w:t>book</w:t></w:r>
        <w:ins><w:r><w:t>pay.</w:t></w:r></w:ins>"""
    content = parse_xml(f"<w:sdt {NS}><w:sdtContent><w:p>{runs}</w:p></w:sdtContent></w:sdt>")
    found = reading(word(tmp_path, lambda document: document.element.body.insert(0, content)))
    assert [(r.id, r.text) for r in found.requirements] == [("SR1", PAY)]
    assert [one.words for one in found.skipped] == ["never", "book"]


def test_ids_that_word_counts_are_worked_out(tmp_path):
    def write(document):
        levels = "".join(
            f'<w:lvl w:ilvl="{n}"><w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{text}"/></w:lvl>'
            for n, (style, text) in enumerate([("decimalZero", "FR-%1"), ("lowerLetter", "FR-%1%2")])
        )
        numbering = document.part.numbering_part.element
        numbering.append(parse_xml(f'<w:abstractNum {NS} w:abstractNumId="90">{levels}</w:abstractNum>'))
        numbering.append(parse_xml(f'<w:num {NS} w:numId="90"><w:abstractNumId w:val="90"/></w:num>'))
        for level in (0, 1, 1, 0, 1):
            listed = f'<w:numPr {NS}><w:ilvl w:val="{level}"/><w:numId w:val="90"/></w:numPr>'
            document.add_paragraph(PAY)._p.get_or_add_pPr().append(parse_xml(listed))

    assert [name for name, _ in said(word(tmp_path, write))] == ["FR-01", "FR-01a", "FR-01b", "FR-02", "FR-02a"]


def test_html_inside_a_table_that_lays_out_the_page(tmp_path):
    text = f"""<html><head><script>"It shall not be read."</script></head><body><nav>You must sign in.</nav>
<table><tr><td>Menu<td><h2>Guests</h2>
<ul><li><p><b>K-1</b>: A guest <del>never</del> can
pay.</p></ul>
<table><tr><th>Area<th>ID<th>Requirement
<tr><td rowspan=2>Tables<td>K-2<td>{BOOK}
<tr><td>K-3<td><p>A bill shall show:</p><ul><li>tax &amp; tip</ul></table></table></html>
<p>K-4: {PAY}<br>K-5: {BOOK}<p hidden>K-6: {PAY}"""
    assert [(r.id, r.source.line, r.text) for r in reading(save(tmp_path, "r.html", text)).requirements][:4] == [
        ("K-1", 3, PAY),
        ("K-2", 6, BOOK),
        ("K-3", 7, "A bill shall show: tax & tip"),
        ("K-4", 8, PAY),
    ]
    assert said(tmp_path / "r.html")[4:] == [("K-5", BOOK)]


def page(number, *lines):
    return text_at(60, 810, "Cafe specification") + "".join(lines) + text_at(290, 30, f"Page {number} of 2")


def test_a_pdf_paragraph_goes_on_past_the_footer_and_the_header(tmp_path):
    first = page(
        1,
        text_at(60, 760, "Guests . . . . . . . . . . 1"),
        text_at(60, 700, "3 Guests", 16),
        text_at(60, 680, f"3.1.1 {PAY}"),
        text_at(60, 668, "3.1.2 The system shall print a bill that shows the total and the non-"),
        text_at(60, 656, "taxable part of it, for every table in the room and on the"),
    )
    file = save(tmp_path, "r.pdf", pdf(first, page(2, text_at(60, 760, "terrace."), text_at(60, 730, f"3.1.3 {BOOK}"))))
    found = reading(file)
    assert [(r.id, str(r.source), r.area) for r in found.requirements] == [
        ("3.1.1", "r.pdf:4 (page 1)", "Guests"),
        ("3.1.2", "r.pdf:5 (page 1)", "Guests"),
        ("3.1.3", "r.pdf:3 (page 2)", "Guests"),
    ]
    assert found.requirements[1].text.endswith(
        "non-taxable part of it, for every table in the room and on the terrace."
    )
    assert [one.reason for one in found.skipped] == [
        "It is a running header or footer.",
        "It is in the table of contents.",
    ]


def table(rows, ruled):
    drawn = ""
    for number, row in enumerate(rows):
        top = 700 - 30 * number
        for x, width, cell in zip((60, 120, 320), (60, 200, 60), row, strict=True):
            drawn += f"{x} {top - 30} {width} 30 re S\n" * ruled
            for n, line in enumerate(cell.split("\n")):
                drawn += text_at(x + 3, top - 12 - 11 * n, line, bold=cell in ("ID", "Requirement", "Priority"))
    return drawn


def test_a_pdf_table_with_or_without_rules_goes_on_over_the_page(tmp_path):
    first = [("ID", "Requirement", "Priority"), ("K-1", "A guest can\npay.", "High"), ("K-2", "A guest", "Low")]
    second = [("", "can book.", ""), ("K-3", PAY, "Low")]
    for ruled in (True, False):
        file = save(tmp_path, "r.pdf", pdf(page(1, table(first, ruled)), page(2, table(second, ruled))))
        assert [(r.id, r.text, r.priority) for r in reading(file).requirements] == [
            ("K-1", PAY, "High"),
            ("K-2", BOOK, "Low"),
            ("K-3", PAY, "Low"),
        ]


def test_two_columns_are_read_one_after_the_other(tmp_path):
    lines = [text_at(60 + 260 * (n // 3), 700 - 24 * (n % 3), f"K-{n}: {PAY}") for n in range(6)]
    assert said(save(tmp_path, "r.pdf", pdf("".join(lines)))) == [(f"K-{n}", PAY) for n in range(6)]


def test_a_scanned_page_among_others_is_named(tmp_path):
    scan = "q 500 0 0 700 40 60 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
    ((block, reason),) = read_document(save(tmp_path, "r.pdf", pdf(text_at(60, 500, PAY), scan))).left_out
    assert (block.part, "scan" in reason) == ("page 2", True)
