import csv

import openpyxl
import pytest
from traced import Traced

from surveyor.core.errors import SurveyorError
from surveyor.interfaces.explaining import explain
from surveyor.interfaces.ideas import seed
from surveyor.interfaces.tracing import trace

AFTER_A_REWORDING = """\
              ID   Ideas  Scenarios  Tests  Evidence
unverified    N-1      -          -      -         -  An editor can add a memo.
failed        N-2      -          1      1         1  The title of a note must not be longer than 100 characters.
unverified    N-3      -          -      -         -  Only the owner can delete a note.

Gaps
  N-1, N-2, N-3: It has no test idea.
  N-1: It has no scenario that can be played.
  N-3: It has no scenario that can be played. No way to delete was found.

Stale
  N-1: The requirement has changed since the scenario was planned.
  N-1: The requirement has changed since its test was written.
  N-1: The requirement has changed since its last run. It said: An editor can add a note.

Results of 2031-01-01 00:00 UTC, at http://a.test
3 requirements: 0 verified, 1 failed, 2 unverified; 3 with gaps, 1 with stale links; 0 orphans"""


@pytest.fixture
def notes(tmp_path):
    return Traced.unverified(tmp_path).prove().ran("run-1")


def test_the_matrix_as_text(notes):
    notes.edit("requirements.md", "add a note", "add a memo")
    assert "\n".join(trace(notes.workspace, None, []).lines) == AFTER_A_REWORDING


def test_the_command_leads_back_from_a_test_and_exports_what_it_shows(notes):
    done = notes.surveyor("trace", "e2e/test_n_1.py", "--export", "out/m.CSV", "--export", "m.xlsx", "--json")
    assert (done.status, done.verdicts, done.json["next"]) == (0, {"N-1": "verified"}, "surveyor ideas")
    with (notes.root / "out/m.CSV").open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert (row["ID"], row["Determination"], row["Source"]) == ("N-1", "verified", "requirements.md:2")
    assert row["Evidence"] == "[present] .surveyor/runs/run-1/evidence/N-1/step-1.jpg (it holds)"
    book = openpyxl.load_workbook(notes.root / "m.xlsx")
    assert [cell.value or "" for cell in book["Matrix"][2]] == list(row.values())
    assert [cell.value for cell in book["Links"]["B"]] == ["Kind", "scenario", "test", "result", "evidence"]


@pytest.mark.parametrize("name", ["m.csv", "m.xlsx"])
def test_an_export_replaces_only_an_export(notes, name):
    path = notes.root / name
    for what in ("N-1", None):
        trace(notes.workspace, what, [path])
    openpyxl.Workbook().save(path) if name.endswith("xlsx") else path.write_text("ID,Requirement\n")
    theirs = path.read_bytes()
    with pytest.raises(SurveyorError) as refusal:
        trace(notes.workspace, None, [path])
    assert (refusal.value.code, path.read_bytes()) == ("file_in_use", theirs)


def test_bad_requests_are_refused_and_change_nothing(notes):
    (folder := notes.workspace.root / "ideas").mkdir()
    (folder / "mine.yaml").write_text("type: sad\ntitle: Try it\n")
    before = notes.files()
    requests = {
        "bad_usage": lambda: trace(notes.workspace, None, [notes.root / "m.pdf"]),
        "unknown_requirement": lambda: seed(notes.workspace, ["N-9"]),
        "idea_invalid": lambda: seed(notes.workspace, ()),
    }
    for code, request in requests.items():
        with pytest.raises(SurveyorError) as refusal:
            request()
        assert refusal.value.code == code
    assert notes.files().items() - before.items() <= {(".surveyor/.gitignore", notes.files()[".surveyor/.gitignore"])}


def test_the_matrix_and_explain_agree_that_a_failure_marked_as_expected_still_stands(notes):
    notes.edit("e2e/test_n_2.py", "def test", "@pytest.mark.xfail(strict=True)\ndef test")
    told = explain(notes.workspace, "N-2").fields
    assert (notes.row("N-2").determination, told["last"]["current"], told["stale"]) == ("failed", True, [])
