"""Small files of each format, made in the tests."""

import zlib

import docx
import openpyxl

from surveyor.tasks.review.reader import read_requirements


def save(folder, name, content):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


def reading(*files):
    return read_requirements(list(files), files[0].parent)


def said(*files):
    return [(one.id if not one.id.startswith("R-") or len(one.id) < 8 else "", one.text) for one in reading(*files)[0]]


def workbook(folder, edit=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    edit(book)
    book.save(folder / "r.xlsx")
    return folder / "r.xlsx"


def word(folder, write):
    document = docx.Document()
    write(document)
    document.save(folder / "r.docx")
    return folder / "r.docx"


def text_at(x, y, words, size=10, bold=False):
    return f"BT /{'B' if bold else 'R'} {size} Tf {x} {y} Td ({words}) Tj ET\n"


def pdf(*pages):
    """Each page is its drawing commands, or the filters and the bytes of its stream."""
    fonts = "".join(
        f"/{name} <</Type /Font /Subtype /Type1 /BaseFont /{font}>>"
        for name, font in (("R", "Helvetica"), ("B", "Helvetica-Bold"))
    )
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [b"<</Type /Catalog /Pages 2 0 R>>", f"<</Type /Pages /Kids [{kids}] /Count {len(pages)}>>".encode()]
    for page in pages:
        filters, stream = ("/FlateDecode", zlib.compress(page.encode())) if isinstance(page, str) else page
        box = "/MediaBox [0 0 595 842]"
        content = f"/Contents {len(objects) + 2} 0 R /Resources <</Font <<{fonts}>>>>"
        objects.append(f"<</Type /Page /Parent 2 0 R {box} {content}>>".encode())
        objects.append(b"<</Length %d /Filter %s>>\nstream\n%s\nendstream" % (len(stream), filters.encode(), stream))
    data, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    return data + table + b"trailer\n<</Root 1 0 R /Size %d>>\nstartxref\n%d\n%%%%EOF\n" % (len(objects) + 1, len(data))
