import zipfile

import pytest
from documents import reading, said, save

from surveyor.core.errors import InputError
from surveyor.tasks.review.reader import requirement_files

PAY, BOOK = "A guest can pay.", "A guest can book."


@pytest.mark.parametrize(
    "text",
    [
        f"- id: K-1\n  text: {PAY}\n- id: K-2\n  text: >\n    A guest\n    can book.\n",
        f"K-1: {PAY}\nK-2: {BOOK}\n",
        f"- K-1: {PAY}\n- 'K-2: {BOOK}'\n",
        f"title: Cafe\nversion: 1\nrequirements:\n  K-1: {{description: {PAY}}}\n  K-2: {{statement: {BOOK}}}\n",
        f"id: K-1\ntext: {PAY}\n---\nid: K-2\ntext: {BOOK}\n",
        f"name: Cafe\ndescription: Guests will like it\nrequirements:\n- {{id: K-1, text: {PAY}}}\n- K-2: {BOOK}\n",
        f"epics:\n- name: Guests\n  stories:\n  - {{key: K-1, story: {PAY}}}\n  - {{key: K-2, story: {BOOK}}}\n",
        f"- &first {{id: K-1, text: {PAY}}}\n- {{<<: *first, id: K-2, text: {BOOK}}}\n",
    ],
)
def test_yaml_in_its_usual_shapes(tmp_path, text):
    assert said(save(tmp_path, "r.yaml", text)) == [("K-1", PAY), ("K-2", BOOK)]


def test_yaml_keeps_fields_lines_and_ids_as_typed(tmp_path):
    text = f"""\
guests:
  - id: 1.10
    text: {PAY}
    tags: [money]
    acceptance_criteria:
      - By card
      - given: a bill
        then: it is paid
    children:
      - {{id: 1.11, text: {BOOK}, depends_on: [1.10]}}
"""
    first, second = reading(save(tmp_path, "r.yml", text)).requirements
    assert (first.id, first.area, first.tags) == ("1.10", "guests", ["money"])
    assert first.criteria == ["By card.", "Given a bill, Then it is paid."]
    assert (second.source.line, second.parent, second.references) == (10, "1.10", ["1.10"])


def test_doorstop_has_the_id_in_the_files_name(tmp_path):
    (one,) = reading(save(tmp_path, "REQ001.yml", "active: true\nlinks:\n- SYS001: abc\nref: ''\ntext: Bills.\n"))[0]
    assert (one.id, one.text, one.references) == ("REQ001", "Bills.", ["SYS001"])


FEATURE = """\
@cafe
Feature: Paying
  Background:
    Given a bill

  @req:PAY-1 @US-7
  Scenario: By card
    When I pay
    Then it is closed

  @US-7
  Scenario Outline: Tips
    When I tip <tip>
    Examples:
      | tip |
      | 5   |

  Scenario: Later
"""


def test_each_scenario_is_a_requirement(tmp_path):
    found = reading(save(tmp_path, "r.feature", FEATURE))
    card, tips = found.requirements
    assert (card.id, card.source.line, card.text) == ("PAY-1", 7, "Given a bill, when I pay, then it is closed.")
    assert (card.title, card.area, card.tags[0], card.references) == ("By card", "Paying", "cafe", ["US-7"])
    assert (tips.id[:2], tips.criteria) == ("R-", ["When I tip 5."])
    assert [(one.source.line, one.reason) for one in found.skipped] == [(18, "The scenario has no steps.")]


def test_gherkin_in_markdown(tmp_path):
    text = "# Feature: Paying\n\n## Scenario: K-1 By card\n* When I pay\n* Then it is closed\n"
    assert said(save(tmp_path, "r.feature.md", text)) == [("K-1", "When I pay, then it is closed.")]


def spec_object(name, **values):
    held = "".join(
        f"<ATTRIBUTE-VALUE-XHTML><DEFINITION><R>{key}</R></DEFINITION><THE-VALUE><x:div>{text}</x:div></THE-VALUE>"
        "</ATTRIBUTE-VALUE-XHTML>"
        for key, text in values.items()
    )
    return f'<SPEC-OBJECT IDENTIFIER="{name}"><VALUES>{held}</VALUES></SPEC-OBJECT>'


def place(name, below=""):
    return f"<SPEC-HIERARCHY><OBJECT><R>{name}</R></OBJECT><CHILDREN>{below}</CHILDREN></SPEC-HIERARCHY>"


REQIF = f"""\
<REQ-IF xmlns="http://www.omg.org/spec/ReqIF/20110401/reqif.xsd" xmlns:x="http://www.w3.org/1999/xhtml">
<D IDENTIFIER="i" LONG-NAME="ReqIF.ForeignID"/><D IDENTIFIER="t" LONG-NAME="ReqIF.Text"/>
<D IDENTIFIER="c" LONG-NAME="ReqIF.ChapterName"/>
{spec_object("_b", i="K-2", t="A bill shall show:<x:ul><x:li>tax</x:li><x:li>total</x:li></x:ul>")}
{spec_object("_a", i="K-1", t=PAY)}
{spec_object("_h", c="Guests")}
<SPEC-RELATION><SOURCE><R>_a</R></SOURCE><TARGET><R>_b</R></TARGET></SPEC-RELATION>
<SPECIFICATION><CHILDREN>{place("_h", place("_a", place("_b")))}</CHILDREN></SPECIFICATION>
</REQ-IF>"""


@pytest.mark.parametrize("name", ["r.reqif", "r.xml", "r.reqifz"])
def test_reqif(tmp_path, name):
    file = save(tmp_path, name, REQIF)
    if name.endswith("z"):
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr("inner.reqif", REQIF)
    assert [(r.id, r.source.line, r.area, r.parent, r.references, r.text) for r in reading(file).requirements] == [
        ("K-1", 5, "Guests", "", ["K-2"], PAY),
        ("K-2", 4, "Guests", "K-1", [], "A bill shall show: tax; total"),
    ]


def test_a_folder_gives_every_format_and_nothing_that_is_not_a_document(tmp_path):
    wanted = ["a.csv", "b.docx", "c.feature", "d.reqifz", "old.xls", "sub/e.YAML"]
    for name in [*wanted, "b.doc", "~$b.docx", ".git/x.md", "e2e/x.feature", "surveyor.yaml", "logo.png", "pom.xml"]:
        save(tmp_path, name, "")
    for pattern in (".", "**/*"):
        assert [file.relative_to(tmp_path).as_posix() for file in requirement_files([pattern], tmp_path)] == wanted
    assert len(requirement_files(["e2e/*.feature", ".git"], tmp_path)) == 2


def test_a_file_without_requirements_among_others_is_named(tmp_path):
    found = reading(
        save(tmp_path, "a.md", ""), save(tmp_path, "api.yaml", "openapi: 3.1.0"), save(tmp_path, "b.md", PAY)
    )
    assert [one.source.path for one in found.skipped] == ["a.md", "api.yaml"]
    with pytest.raises(InputError, match="OpenAPI"):
        reading(tmp_path / "api.yaml")


def test_a_mapping_without_its_text_is_named(tmp_path):
    found = reading(save(tmp_path, "r.yaml", f"- {{id: K-1, tags: [a]}}\n- {{id: K-2, text: {BOOK}}}\n"))
    assert ([one.id for one in found.requirements], [one.words for one in found.skipped]) == (["K-2"], ["K-1"])
