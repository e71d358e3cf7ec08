"""docs/assessing.md: the coverage gate, and the ledger that it rests on."""

import json

import pytest
from assessing import FOLDER, REASON, add, delta, grade

from surveyor.core.assessments.ledger import chained
from surveyor.interfaces.commands.assessing import decide

STOP = ("decide", "--stop", "--reason", REASON)


def is_shut_on(desk):
    return desk.refused(3, "coverage_incomplete", *STOP)["details"]["ungraded"]


def standings(desk):
    return {unit["id"]: unit["phantom"] or unit["standing"] for unit in desk.report["units"]}


def test_there_is_no_stop_while_a_unit_is_ungraded_and_the_refusal_lists_them(desk):
    desk.up_to("decide", ["a", "the till", "c"], [grade("a")], options=["--max-passes", "1"])
    assert (desk.standing["advice"]["verdict"], desk.standing["coverage"]) == ("blocked", 1 / 3)
    error = desk.refused(3, "coverage_incomplete", *STOP)
    assert (error["details"]["ungraded"], "the till and c" in error["message"]) == (["the till", "c"], True)
    assert {option.name for option in decide.params} == {"name", "stop", "go_on", "reason", "json"}
    desk.next_pass(add("the till"), add("c"))
    assert desk.stop().fields["assessment"]["state"] == "stopped"


def test_editing_the_stored_figures_does_nothing(desk):
    desk.up_to("decide", findings=[grade("a")])
    figures = json.loads((path := desk.root / FOLDER / "shop/figures.json").read_text())
    assert figures == desk.standing
    figures |= {"coverage": 1.0, "graded": 2, "ungraded": [], "advice": {**figures["advice"], "verdict": "stop"}}
    path.write_text(json.dumps(figures | {"signals": figures["signals"] | {"coverage": 1.0}}))
    assert is_shut_on(desk) == desk.standing["ungraded"] == ["b"]


@pytest.mark.parametrize(
    ("change", "ungraded"),
    [
        (delta("delete", finding="F2"), ["b"]),
        (delta("unit-add", id="c"), ["c"]),
        (delta("change", finding="F2", status="resolved"), []),
        (delta("change", finding="F2", status="deferred"), []),
    ],
)
def test_retracting_a_unit_s_only_finding_or_adding_a_unit_shuts_the_gate_again(desk, change, ungraded):
    assert desk.up_to("decide").standing["coverage"] == 1
    desk.next_pass(change)
    refusal = desk(*STOP).fields.get("error", {"details": {"ungraded": []}})
    assert (refusal["details"]["ungraded"], desk.standing["state"]) == (ungraded, "open" if ungraded else "stopped")


def test_a_unit_deleted_ungraded_still_counts_until_a_finding_or_a_phantom_claim_settles_it(desk):
    desk.up_to("revise", "abcd", [grade("a"), grade("b")])
    desk.revised(delta("delete", finding="F2"), *(delta("unit-delete", unit=unit) for unit in "bcd"))
    assert standings(desk) == {"a": "graded", "b": "appraised", "c": "removed-ungraded", "d": "removed-ungraded"}
    assert (is_shut_on(desk), desk.standing["counted"]) == (["c", "d"], 3)
    assert desk.next_pass(add("c"), delta("unit-delete", unit="d", phantom=True))["coverage"] == 1


def test_with_no_unit_left_to_count_the_gate_is_shut(desk):
    desk.up_to("revise", ["a"], []).revised(delta("unit-delete", unit="a", phantom=True))
    assert (is_shut_on(desk), desk.standing["advice"]["verdict"]) == ([], "blocked")


@pytest.fixture
def checkout(desk):
    (desk.root / ".git").mkdir()
    (desk.root / "web").mkdir()
    (desk.root / "web/here.html").touch()
    return desk


def test_a_phantom_claim_is_checked_against_the_disk(checkout):
    paths = ["web/here.html", "./web/here.html:12", "web\\here.html#top", "web/*.html", "web", ["gone", "web"]]
    units = [{"id": f"u{number}", "paths": path} for number, path in enumerate(paths)]
    units += [{"id": "web/here.html"}, {"id": "moved", "paths": "web/here.html"}, {"id": "graded"}]
    checkout.up_to("revise", units, [grade("graded")])
    checkout.do("revise", "--more", given=[delta("unit-edit", unit="moved", paths=["gone"])])
    for unit in units:
        claim = delta("unit-delete", unit=unit["id"], phantom=True)
        assert checkout.refused(3, "phantom_refused", "revise", given=[claim])["details"]["unit"] == unit["id"]


def test_a_phantom_claim_tells_nothing_of_what_is_outside_the_project(checkout, tmp_path_factory):
    ((outside := tmp_path_factory.mktemp("outside")) / "there").touch()
    (checkout.root / "link").symlink_to(outside)
    checkout.up_to("revise", [{"id": path, "paths": path} for path in ("link/there", "link/not", "*/there")], [])
    for unit in ("link/there", "link/not"):
        claim = delta("unit-delete", unit=unit, phantom=True)
        assert "leads out of the project" in checkout.refused(3, "phantom_refused", "revise", given=[claim])["message"]
    checkout.do("revise", given=[delta("unit-delete", unit="*/there", phantom=True)])


def test_the_report_names_each_phantom_and_whether_its_absence_was_verified(checkout):
    units = [{"id": "one", "paths": "x"}, {"id": "two", "paths": ["x", "y"]}, {"id": "moved", "paths": "x"}, "none"]
    claims = [delta("unit-delete", unit=unit, phantom=True) for unit in ("one", "two", "moved", "none")]
    checkout.up_to("revise", [*units, "a"], [grade("a")]).revised(delta("unit-edit", unit="moved", paths="y"), *claims)
    assert list(standings(checkout).values()) == ["verified-missing", *["unverified"] * 3, "graded"]
    checkout.stop()
    assert "`one`, a phantom, verified-missing: It follows." in checkout.report["markdown"]


def test_a_unit_with_paths_is_no_phantom_where_the_root_is_a_guess(desk):
    desk.up_to("revise", [{"id": "a", "paths": "gone"}], [])
    error = desk.refused(3, "phantom_refused", "revise", given=[delta("unit-delete", unit="a", phantom=True)])
    assert "neither surveyor.yaml nor .git" in error["message"]


def test_abort_needs_a_reason_and_its_report_names_what_was_never_graded(desk):
    desk.up_to("deliberate", "abc", [grade("b")])
    desk.refused(2, "bad_usage", "abort")
    desk.refused(2, "bad_usage", "abort", "--reason", " ")
    report = (desk.root / desk.do("abort", "--reason", "The team has left").fields["report"]).read_text()
    assert "**Aborted** in pass 1: The team has left" in report
    assert "## Never graded\n\n- `a`\n- `c`\n" in report


def test_each_command_adds_one_line_with_its_author_and_leaves_the_others(desk):
    before = desk.up_to("revise").ledger.read_text()
    desk.do("revise", given=[add("a"), delta("delete", finding="F1")])
    (added,) = desk.ledger.read_text().removeprefix(before).splitlines()
    assert (json.loads(added)["by"].endswith("(command)"), len(json.loads(added)["event"]["deltas"])) == (True, 2)


def forged(lines):
    last = json.loads(lines[-1])
    line = last | {"number": last["number"] + 1, "event": {"kind": "decide", "choice": "stop", "reason": REASON}}
    return [*lines, json.dumps(line | {"hash": chained(line, last["hash"])})]


@pytest.mark.parametrize(
    ("edit", "code"),
    [
        (lambda lines: [line.replace(', {"id": "b"}', "") for line in lines], "record_edited"),
        (lambda lines: lines[:3] + lines[4:], "record_edited"),
        (lambda lines: [*lines[:-1], lines[-1][:40]], "record_damaged"),
        (lambda lines: ["<<<<<<< HEAD", *lines], "record_damaged"),
        (lambda lines: [], "record_damaged"),
        (lambda lines: [lines[0].replace('"version": 1', '"version": 2', 1)], "record_too_new"),
        (forged, "record_damaged"),
    ],
)
def test_a_ledger_that_was_edited_is_refused_and_even_a_forged_stop_does_not_pass_the_gate(desk, edit, code):
    desk.up_to("decide", findings=[grade("a")])
    desk.ledger.write_text("\n".join(edit(desk.ledger.read_text().splitlines())))
    for command in ([*STOP, "shop"], ["apply"], ["status", "shop"]):
        assert desk.refused(3, code, *command)["details"]["path"] == f"{FOLDER}/shop/ledger.jsonl"
    assert [len(desk.do("list").fields[key]) for key in ("assessments", "damaged")] == [0, 1]


def test_a_ledger_survives_a_checkout_on_windows(desk):
    desk.up_to("decide")
    desk.ledger.write_bytes(desk.ledger.read_text().strip().replace("\n", "\r\n").encode("utf-8-sig"))
    desk.stop()
    assert desk.standing["state"] == "stopped"
