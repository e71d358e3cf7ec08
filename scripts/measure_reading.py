"""How the time to read requirements grows with their number, in each format.

    python scripts/measure_reading.py

Prints the CPU seconds for 1,000 and for 10,000 requirements, the best of up to three runs, and their ratio.
It needs Chromium, to print the PDF.
"""

import html
import shutil
import tempfile
import time
from pathlib import Path

import docx
import openpyxl
from playwright.sync_api import sync_playwright

from surveyor.tasks.review.reader import read_requirements

SIZES = (1_000, 10_000)
LINES = {
    ".md": ("", "- {0}: {1}\n", ""),
    ".txt": ("", "{1}\n", ""),
    ".csv": ("ID,Requirement\n", '{0},"{1}"\n', ""),
    ".html": ("<table><tr><th>ID<th>Requirement", "<tr><td>{0}<td>{1}\n", "</table>"),
    ".yaml": ("requirements:\n", "- id: {0}\n  text: {1}\n", ""),
    ".feature": ("Feature: Invoices\n", "Scenario: {0} Adding\nThen {1}\n", ""),
    ".reqif": ("<REQ-IF>", '<SPEC-OBJECT IDENTIFIER="{0}" LONG-NAME="{1}"/>\n', "</REQ-IF>"),
}


def write(file: Path, count: int) -> None:
    rows = [(f"INV-{n}", f"A clerk can add invoice {n}, and it appears in the list of invoices.") for n in range(count)]
    if file.suffix in LINES:
        start, line, end = LINES[file.suffix]
        file.write_text(start + "".join(line.format(*row) for row in rows) + end)
    elif file.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in [("ID", "Requirement"), *rows]:
            book.worksheets[0].append(row)
        book.save(file)
    elif file.suffix == ".docx":
        document = docx.Document()
        last = document.add_paragraph()
        for row in rows:
            last.insert_paragraph_before(": ".join(row))
        document.save(str(file))
    else:
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.set_content("".join(f"<p>{html.escape(': '.join(row))}</p>" for row in rows))
            page.pdf(path=file)


def seconds(file: Path, count: int) -> float:
    write(file, count)
    times = []
    while len(times) < 3 and sum(times) < 10:
        start = time.process_time()
        assert len(read_requirements([file], file.parent).requirements) == count
        times.append(time.process_time() - start)
    return min(times)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for suffix in (*LINES, ".xlsx", ".docx", ".pdf"):
            file = Path(folder, f"requirements{suffix}")
            seconds(file, 10)  # Loads the format's library.
            few, many = (seconds(file, count) for count in SIZES)
            print(f"{suffix:<9}{few:>7.2f}{many:>7.2f}{many / few:>7.1f}", flush=True)


if __name__ == "__main__":
    main()
