import unicodedata

import pytest
from documents import reading, said, save, workbook
from openpyxl.styles import Font

from surveyor.core.errors import InputError

PAY, BOOK = "A guest can pay, in a café.", "A guest can book."
BOTH = [("K-1", PAY), ("K-2", BOOK)]
CLEAN = f'ID,Requirement,Priority\nK-1,"{PAY}",High\nK-2,{BOOK},Low\n'


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        f"ID\tRequirement\nK-1\t{PAY}\nK-2\t{BOOK}\n".encode("utf-16"),
        f"Requirements;;\nStatus;Draft;\n;;\nID;Requirement;\nK-1;{PAY};\n;;\nK-2;{BOOK};\n".encode("cp1252"),
        f"sep=|\nID|Requirement\nK-1|{PAY}\nK-2|{BOOK}\n",
        f'ID,Requirement\nK-1,"{PAY}"\nID,Requirement\nK-2,{BOOK}\n',
        f'ID, Requirement\nK-1, "{PAY}"\nK-2, {BOOK}\n',
        f"K-1;{PAY}\nK-2;{BOOK}\n",
        f"Kennung;Wortlaut\nK-1;{PAY}\nK-2;{BOOK}\n",
        f"#;Requirement;Description\n1;K-1;{PAY}\n2;K-2;{BOOK}\n",
        f"Reference;Req. No.;Requirement;Description\nAnn;K-1;Paying;{PAY}\nAnn;K-2;Booking;{BOOK}\n",
        f"Requirement\nK-1: {PAY}\nK-2: {BOOK}\n",
        f"Version;ID;Description\n1.0;K-1;{PAY}\n1.1;K-2;{BOOK}\n",
        f"req_id;requirementText\nGuests;\nK-1;{PAY}\nK-2;{BOOK}\n",
    ],
)
def test_a_sheet_as_people_save_it_reads_the_same(tmp_path, saved):
    assert said(save(tmp_path, "r.csv", saved)) == BOTH


def test_quotation_marks_that_are_only_text_stay(tmp_path):
    text = '"Save" shall store it.'
    assert said(save(tmp_path, "r.tsv", f"ID\tText\nK-1\t{text}\nK-2\t{BOOK}\n"))[0] == ("K-1", text)


@pytest.mark.parametrize("row", [f'K-1,"{PAY}', f"K-1,{PAY}"])
def test_a_row_that_would_lose_or_swallow_words_is_refused_with_its_line(tmp_path, row):
    with pytest.raises(InputError) as raised:
        reading(save(tmp_path, "r.csv", f"ID,Text\nK-0,{BOOK}\n{row}\nK-2,{BOOK}\n"))
    assert (raised.value.code, raised.value.details["line"]) == ("unreadable_file", 3)


def test_a_table_of_something_else_is_refused(tmp_path):
    with pytest.raises(InputError, match="no column of requirements"):
        reading(save(tmp_path, "r.csv", "id,name,email\n1,Will Ng,will@example.org\n2,Ann May,ann@example.org\n"))


def test_jira(tmp_path):
    text = """\
Summary,Issue key,Issue id,Issue Type,Status,Labels,Labels,Description,Parent,Outward issue link (Blocks)
Billing,B-1,101,Epic,Open,,,,,
Export,B-2,102,Story,Open,tax,csv,"h3. User Story
As a clerk, I want to export {{invoices}}.

*Acceptance Criteria:*
# It has a [header|http://example.org]
# It is _sorted_",101,B-3
"As a clerk, I want to void one",B-3,103,Story,Open,,,Only unpaid ones.,101,B-4
Crash on save,B-4,104,Bug,Open,,,It should not crash.,,
Fax,B-5,105,Story,Won't Do,,,A clerk can fax.,,
"""
    found = reading(save(tmp_path, "r.csv", text))
    epic, export, void = found.requirements
    assert (epic.kind, export.parent, export.references, export.tags) == ("epic", "B-1", ["B-3"], ["tax", "csv"])
    assert export.text == "As a clerk, I want to export invoices. It has a header. It is sorted."
    assert (void.text, void.source.line, void.references) == (
        "As a clerk, I want to void one. Only unpaid ones.",
        9,
        [],
    )
    assert [(one.words, one.reason) for one in found.skipped] == [
        ("B-4 Crash on save", "Its type is Bug."),
        ("B-5 Fax", "Its status is Won't Do."),
    ]


def test_azure_devops(tmp_path):
    text = """\
ID,Work Item Type,Title 1,Title 2,State,Tags,Description,Acceptance Criteria,Parent
"7","Feature","Billing",,"New",,,,
8,User Story,,Export,New,"tax; csv","<p>As a clerk,&nbsp;I want R&amp;D bills.</p>","<div>One<br>Two</div>",7
"9","User Story",,"Tags","New",,"A <b> in a title shall be shown.",,7
"""
    _, export, tags = reading(save(tmp_path, "r.csv", text)).requirements
    assert (export.id, export.title, export.parent, export.tags) == ("8", "Export", "7", ["tax", "csv"])
    assert (export.statement, export.criteria) == ("As a clerk, I want R&D bills.", ["One.", "Two."])
    assert tags.text == "A <b> in a title shall be shown."


def test_a_story_in_three_columns_with_a_criterion_a_row(tmp_path):
    text = "ID;As a;I want to;So that;Acceptance criteria\nS-1;guest;pay;I can go;By card\n;;;;In cash\n"
    assert said(save(tmp_path, "r.csv", text)) == [
        ("S-1", "As a guest, I want to pay, so that I can go. By card. In cash.")
    ]


def test_a_card_is_one_requirement(tmp_path):
    card = "| ID | {} |\n|-|-|\n| Title | Guests |\n| Description | {} |\n| Priority | High |\n\n"
    other = "| Version | Date | Description |\n|-|-|-|\n| 1 | May | Guests can now pay |\n"
    found = reading(save(tmp_path, "r.md", "".join(card.format(*one) for one in BOTH) + other)).requirements
    assert [(r.id, r.text, r.title, r.priority) for r in found] == [(*one, "Guests", "High") for one in BOTH]


def test_a_workbook(tmp_path):
    def edit(book):
        book["Old"].sheet_state = "hidden"
        book["Guests"]["B7"].font = Font(strike=True)
        book["Cooks"]["A2"].number_format = '"C-"000'

    file = workbook(
        tmp_path,
        edit,
        Cover=[["Title", "Cafe"], ["Version", 2]],
        Guests=[["Cafe"], [], ["ID", "Requirement"], ["Paying"], ["K-1", PAY], [2.0, BOOK], ["K-3", "It shall go."]],
        Cooks=[["No.", "Description"], [7, "Orders are listed."]],
        Terms=[["Term", "Description"], ["Tip", "What a guest can add."]],
        Old=[["ID", "Requirement"], ["K-1", PAY]],
    )
    found = reading(file)
    assert [(r.id, r.area, str(r.source)) for r in found.requirements] == [
        ("K-1", "Paying", "r.xlsx:5 (sheet Guests)"),
        ("2", "Paying", "r.xlsx:6 (sheet Guests)"),
        ("C-007", "Cooks", "r.xlsx:2 (sheet Cooks)"),
    ]
    assert {(one.source.part[6:], one.reason[:19]) for one in found.skipped} == {
        ("Cover", "The table has no co"),
        ("Guests", "It is above the tab"),
        ("Guests", "It is struck out."),
        ("Terms", "The table has no co"),
        ("Old", "The sheet is hidden"),
    }


def test_formulas_without_values_are_named(tmp_path):
    file = workbook(tmp_path, Sheet=[["ID", "Text"], ['="K-"&ROW()', PAY]])
    assert "never calculated" in reading(file).skipped[0].reason


def test_a_sheet_saved_as_text_is_still_a_sheet(tmp_path):
    text = unicodedata.normalize("NFD", f"ID\tRequirement\tPriority\nK-1\t{PAY}\tHigh\nK-2\t{BOOK}\tLow\n")
    assert said(save(tmp_path, "r.txt", text.encode("utf-16"))) == BOTH
