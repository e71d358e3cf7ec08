"""docs/assessing.md: input, deltas, and two commands at once."""

import json
import os
import socket
import subprocess

import pytest
from assessing import Desk, add, delta, grade
from rig import PASSWORD, SURVEYOR

from surveyor.core.assessments.events import Predict
from surveyor.core.assessments.ledger import Ledger
from surveyor.core.errors import RefusedError
from surveyor.tasks.assess.book import Book

UNITS = [{"id": "Panier d’été", "title": "結帳 👩‍💻", "paths": ["mes pages/été.html"]}, {"id": "b"}]
LIST = json.dumps(UNITS, ensure_ascii=False, indent=1)
LINES = "\n\n".join(map(json.dumps, UNITS))


@pytest.mark.parametrize(
    "data", [LIST.encode(), LIST.replace("\n", "\r\n").encode("utf-8-sig"), LINES.encode("utf-16")]
)
def test_a_list_or_lines_from_a_file_or_standard_input_and_unicode_and_spaces_survive(desk, data):
    (desk.root / "my units.json").write_bytes(data)
    for name, options, given in (("Écrans à voir", ["--from", "my units.json"], None), ("画面 2", [], data)):
        desk.up_to("survey", name=name).do("survey", name, *options, given=given)
        report = desk.do("report", name).fields
        assert (report["assessment"]["name"], report["units"][0]) == (name, report["units"][0] | UNITS[0])
        assert report["assessment"]["ungraded"] == ["Panier d’été", "b"]


def test_bad_input_exits_2_names_its_cause_and_writes_nothing(desk):
    desk.up_to("survey")
    (desk.root / "folder").mkdir()
    (desk.root / "large.json").write_text(" " * 2_000_001)
    for options, given, code, cause in [
        ([], LIST[:-9].encode(), "input_invalid", "cut off"),
        ([], b'[{"id": "a"},', "input_invalid", "cut off"),
        ([], b"id: a", "input_invalid", "not JSON"),
        ([], b'{"id": "a", "id": "b"}', "input_invalid", "id is given twice"),
        ([], b"[" * 100_000, "input_invalid", "nested"),
        ([], b" \n", "input_invalid", "is empty"),
        ([], b"\x00\x01", "unreadable_file", "not plain text"),
        ([], b" " * 2_000_001, "file_too_large", "2,000,000"),
        (["--from", "large.json"], None, "file_too_large", "2,000,000"),
        (["--from", "folder"], None, "unreadable_file", "directory"),
        (["--from", "none.json"], None, "unreadable_file", "none.json"),
        ([], [], "empty_inventory", "screen"),
        ([], ["a"], "input_invalid", "Item 1"),
        ([], [{"id": "a"}, {"id": " "}], "input_invalid", "Item 2: id"),
        ([], [{"id": "\u200b"}], "input_invalid", "empty"),
        ([], [{"id": "a\nNEXT: b"}], "input_invalid", "one line"),
        ([], [{"id": "\x1b[2J"}], "input_invalid", "control"),
        ([], b'{"id": "\\ud800"}', "input_invalid", "Item 1: id"),
        ([], [{"id": "a", "path": "x"}], "input_invalid", "Did you mean paths?"),
        ([], [{"id": "a", "graded": True}], "input_invalid", "graded is unknown"),
        ([], [{"id": "a", "paths": "x/../../y"}], "input_invalid", "inside"),
        ([], [{"id": "a", "paths": "/y"}], "input_invalid", "inside"),
        ([], [{"id": "a"}, {"id": "a"}], "id_taken", "Item 2"),
        ([], [{"id": number} for number in range(10_001)], "too_many_units", "10,000"),
    ]:
        assert cause in desk.refused(2, code, "survey", *options, given=given)["message"]


def test_a_finding_must_name_a_unit_a_dimension_and_evidence_and_keep_to_its_scales(desk):
    desk.up_to("appraise", ["cart"])
    assert "Did you mean cart?" in desk.refused(2, "unknown_unit", "appraise", given=[grade("card")])["message"]
    desk.refused(2, "unknown_dimension", "appraise", given=[grade("cart"), grade("cart", dimension="smell")])
    wrong = {"score": [0, 6, True, 2.5, None], "confidence": [1.1, float("nan")], "severity": ["high"]}
    for key, values in (wrong | {"evidence": [[], " ", None], "effort": ["xxl"]}).items():
        for value in values:
            assert key in desk.refused(2, "input_invalid", "appraise", given=[grade("cart", **{key: value})])["message"]


def test_numbers_as_other_tools_write_them_and_pasted_output_are_understood(desk):
    desk.up_to("deliberate", findings=[grade("a", score=2.0, confidence="0.5", evidence="\x1b[31mred\x1b[0m\r\nline")])
    (found,) = desk.report["findings"]
    assert (found["score"], found["confidence"], found["evidence"]) == (2, 0.5, ["red\nline"])


def test_a_start_that_is_refused_leaves_nothing_in_the_folder(desk):
    for name in ("../up", "a/b", "a\\b", "/tmp", ".", "..", ".git", "C:", "", " ", "a\nb", "x" * 61):
        desk.refused(2, "name_invalid", "start", name, "--lens", "ui")
    front = "---\nname: n\nunit: u\nenumerate: e\ndimensions: {d: q}\nrungs: [1, 2, 3, 4]\n---\n"
    for text, cause in [("# Rubric\n", "no front matter"), (front[:-5], "no front matter"), (front, "rungs")]:
        (desk.root / "rubric.md").write_text(text)
        assert cause in desk.refused(2, "lens_invalid", "start", "x", "--rubric", "rubric.md")["message"]
    desk.refused(2, "unreadable_file", "start", "x", "--rubric", ".")
    desk.refused(2, "bad_usage", "start", "x")
    assert [path.name for path in desk.root.iterdir()] == ["rubric.md"]
    desk.do("start", "Été", "--lens", "ui")
    for name in ("Été", "E\u0301TE\u0301"):
        desk.refused(2, "name_taken", "start", name, "--lens", "ui")


def test_a_batch_applies_as_a_whole_or_not_at_all(desk):
    desk.up_to("revise")
    good = [add("a"), delta("change", finding="F1", score=1), delta("unit-add", id="c")]
    before = desk.report
    for bad, code in [
        (add("nowhere"), "unknown_unit"),
        (delta("delete", finding="F9"), "unknown_finding"),
        (delta("delete", finding="F1", reason=" "), "input_invalid"),
        ({"op": "delete", "finding": "F1"}, "input_invalid"),
        (delta("erase", finding="F1"), "input_invalid"),
        (delta("change", finding="F1", score=1), "input_invalid"),
        (delta("change", finding="F1", status="retracted"), "input_invalid"),
        (delta("change", finding="F1", title="Only an edit does that"), "input_invalid"),
        (delta("edit", finding="F1", score=2), "input_invalid"),
        (delta("unit-edit", unit="a", id="z"), "input_invalid"),
    ]:
        assert desk.refused(2, code, "revise", given=[*good, bad, add("b")])["details"]["item"] == 4
    assert desk.report == before
    assert [one["id"] for one in desk.do("revise", given=good).fields["added"]] == ["F3"]


def test_each_delta_does_its_own_part_and_is_kept_with_its_reason(desk):
    prose = {"title": "New", "detail": "More", "suggestion": "Do", "evidence": ["x", "y"]}
    weights = {"score": 1, "severity": "must", "confidence": 1, "effort": "xl", "status": "deferred"}
    deltas = [delta("edit", finding="F1", **prose), delta("change", finding="F1", **weights)]
    deltas += [delta("unit-edit", unit="b", title="Bee", paths=["b.html"])]
    desk.up_to("revise").revised(*deltas)
    report = desk.report
    assert report["findings"][0] == report["findings"][0] | prose | weights
    assert (report["units"][1]["title"], report["units"][1]["paths"]) == ("Bee", ["b.html"])
    assert [{key: one[key] for key in one.keys() - {"by"}} for one in report["passes"][0]["deltas"]] == deltas


def test_ids_are_never_reused_and_a_retracted_finding_stays_as_it_is(desk):
    desk.up_to("revise").do("revise", "--more", given=[delta("delete", finding="F2"), delta("unit-delete", unit="b")])
    desk.refused(2, "id_taken", "revise", given=[delta("unit-add", id="b")])
    desk.refused(2, "unknown_unit", "revise", given=[add("b")])
    desk.refused(2, "unknown_finding", "revise", given=[delta("change", finding="F2", status="open")])
    desk.do("revise", given=[add("a")])
    found = [(one["id"], one["status"]) for one in desk.report["findings"]]
    assert (found, "(retracted) **F2" in desk.report["markdown"]) == (
        [("F1", "open"), ("F2", "retracted"), ("F3", "open")], True,
    )  # fmt: skip


def test_known_secrets_are_taken_out_of_what_a_reviewer_writes(tmp_path):
    desk = Desk.at(tmp_path, "http://127.0.0.1:9", "", {"olivia": "owner"})
    desk.up_to("deliberate", findings=[grade("a", evidence=f"Signed in with {PASSWORD}")])
    assert desk.report["findings"][0]["evidence"] == ["Signed in with [secret]"]
    assert "tr0ub4dor" not in desk.ledger.read_text()


def test_of_two_racing_commands_exactly_one_wins(desk):
    """The first is held between its check and its write, by a mirror that does not answer until the second is done."""
    desk.up_to("predict")
    with socket.create_server(("127.0.0.1", 0)) as mirror:
        mirror.settimeout(120)
        address = {"SURVEYOR_MIRROR_URL": f"postgresql://127.0.0.1:{mirror.getsockname()[1]}/none"}
        (desk.root / "surveyor.yaml").write_text(
            "{version: 1, target: {url: 'http://127.0.0.1:9'}, assess: {mirror_seconds: 600}}"
        )
        command = [SURVEYOR, "assess", "predict", "--churn", "1"]
        first = subprocess.Popen(command, cwd=desk.root, env=os.environ | address, stdout=subprocess.DEVNULL)
        with mirror.accept()[0]:
            second = desk("predict", "--churn", "2")
    assert (first.wait(), second.status) == (0, 3)
    assert [one["prediction"]["churn"] for one in desk.report["passes"]] == [1]


def test_a_command_that_read_before_the_winner_wrote_loses_too(desk):
    slow = Book(Ledger.read(desk.up_to("predict").workspace, "shop"), str)
    desk.do("predict", "--churn", "1")
    before = desk.kept()
    with pytest.raises(RefusedError, match="Another command changed shop first"):
        slow.record(Predict(churn=2), "somebody")
    assert desk.kept() == before
