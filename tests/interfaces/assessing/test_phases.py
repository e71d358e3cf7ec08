"""docs/assessing.md: the commands, the decision, lenses and the plan."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from assessing import ALL_VOICES, FOLDER, REASON, add, delta, grade

PAGE = (Path(__file__).parents[3] / "docs/assessing.md").read_text()
GOLDEN = Path(__file__).with_name("golden")
PHASES = {
    "predict": (["--churn", "0"], None),
    "survey": ([], [{"id": "a"}]),
    "appraise": ([], [grade("a")]),
    "deliberate": ([], ALL_VOICES),
    "revise": ([], []),
    "judge": ([], None),
    "decide": (["--continue"], None),
}


def test_phases_come_in_order_and_any_other_command_names_the_one_that_is_owed(desk):
    reply = desk.do("start", "shop", "--lens", "ui")
    for owed in [*PHASES, "predict", "deliberate", "revise", "judge", "decide"]:
        assert shlex.split(reply.next)[:4] == ["surveyor", "assess", owed, "shop"]
        for other in PHASES.keys() - {owed}:
            error = desk.refused(3, "out_of_order", other, *PHASES[other][0], given=PHASES[other][1])
            assert (error["details"], f"owes {owed}" in error["message"]) == ({"owed": owed}, True)
        reply = desk.do(owed, *PHASES[owed][0], given=PHASES[owed][1])
    assert (desk.standing["in_pass"], desk.standing["owed"]) == (3, "predict")


def test_with_more_the_phase_stays_owed(desk):
    desk.up_to("survey")
    batches = {
        "survey": ([{"id": "a"}], [{"id": "b"}]),
        "appraise": ([grade("a")], [grade("b")]),
        "deliberate": (ALL_VOICES[:1], ALL_VOICES[1:]),
        "revise": ([add("a")], [add("b")]),
    }
    for phase, (first, rest) in batches.items():
        assert desk.do(phase, "--more", given=first).fields["assessment"]["owed"] == phase
        desk.do(phase, given=rest)
    judged = desk.do("judge").fields["assessment"]
    assert (judged["graded"], judged["findings"]["could"], judged["signals"]["voices"]) == (2, 4, 4)


def test_without_a_name_a_command_acts_on_the_open_assessment_last_touched(desk):
    desk.refused(3, "nothing_open", "status")
    for name in ("one", "two", "three"):
        desk.do("start", name, "--lens", "docs")
    desk.do("predict", "one", "--churn", "1")
    desk.do("status", "two")
    assert desk.do("abort", "--reason", "No").fields["assessment"]["name"] == "one"
    assert desk.standing["name"] == "three"
    assert (listed := desk.do("list").fields["assessments"]) == desk.do().fields["assessments"]
    assert [(one["name"], one["state"]) for one in listed] == [("one", "aborted"), ("three", "open"), ("two", "open")]
    desk.do("abort", "--reason", "No")
    desk.do("abort", "--reason", "No")
    assert (desk.standing["name"], desk.report["assessment"]["name"]) == ("two", "two")
    desk.refused(3, "nothing_open", "judge")
    desk.refused(2, "unknown_assessment", "status", "four")


@pytest.mark.parametrize("closing", [["decide", "--stop"], ["abort"]])
def test_a_closed_assessment_can_be_read_and_not_changed(desk, closing):
    desk.up_to("decide").do(*closing, "--reason", REASON)
    for phase, (options, given) in (PHASES | {"abort": (["--reason", "Again"], None)}).items():
        desk.refused(3, "assessment_closed", phase, "shop", *options, given=given)
    assert desk.do("status", "shop").fields["assessment"]["owed"] is None
    assert desk.report["markdown"] == (desk.root / FOLDER / "shop/report.md").read_text()


def test_skipping_deliberation_needs_a_reason(desk):
    desk.up_to("deliberate")
    desk.refused(2, "reason_needed", "deliberate", "--skip", "  ")
    desk.refused(2, "reason_needed", "deliberate", given=[])
    desk.do("deliberate", "--skip", "Nobody is here")
    assert desk.revised()["signals"]["voices"] == 0
    assert "Deliberation was skipped: Nobody is here" in desk.report["markdown"]


def test_deciding_against_the_advice_needs_twelve_characters_which_stay_in_the_report(desk):
    assert desk.up_to("decide").standing["advice"]["verdict"] == "continue"
    for reason in ("", "Eleven long", "Too          few"):
        desk.refused(2, "reason_needed", "decide", "--stop", "--reason", reason)
    assert desk.do("decide", "--stop", "--reason", "Twelve, just").fields["assessment"]["outcome"] == "overridden"
    assert "**Stopped against the advice** after 1 pass: Twelve, just" in desk.report["markdown"]


def test_a_stop_on_the_advice_has_its_basis_and_going_on_instead_takes_a_reason(desk):
    desk.up_to("decide").next_pass()
    assert desk.next_pass()["advice"]["basis"] == "converged"
    desk.refused(2, "reason_needed", "decide", "--continue")
    assert desk.do("decide", "--stop").fields["assessment"]["outcome"] == "converged"


def test_after_escalate_either_decision_takes_a_reason(desk):
    desk.up_to("revise").revised(delta("change", finding="F1", score=1))
    assert desk.next_pass(delta("change", finding="F1", score=3))["advice"]["verdict"] == "escalate"
    for choice in ("--stop", "--continue"):
        desk.refused(2, "reason_needed", "decide", choice)
    assert desk.stop().fields["assessment"]["outcome"] == "overridden"


def test_the_limits_on_passes_are_those_of_start(desk):
    desk.refused(2, "bad_usage", "start", "x", "--lens", "ui", "--min-passes", "3", "--max-passes", "2")
    desk.refused(2, "bad_usage", "start", "x", "--lens", "ui", "--max-passes", "0")
    assert desk.up_to("decide", options=["--max-passes", "1"]).standing["advice"]["basis"] == "budget"
    desk.do("start", "usual", "--lens", "ui")
    started = json.loads((desk.root / FOLDER / "usual/ledger.jsonl").read_text())["event"]
    assert (started["min_passes"], started["max_passes"]) == (2, 6)


def test_each_lens_is_as_the_manual_says_and_start_survey_and_status_show_it_whole(desk):
    table = re.findall(r"^\| `(\w+)` \| (\w+) \| (\d+) \|$", PAGE, re.MULTILINE)
    assert len(table) == 7
    for name, unit, count in table:
        replies = [desk.do("start", name, "--lens", name), desk.do("predict", "--churn", "0")][:1]
        for reply in (*replies, desk.do("survey", given=[{"id": "a"}]), desk.do("status")):
            lens, text = reply.fields["lens"], "\n".join(reply.lines)
            assert (lens["unit"], len(lens["dimensions"]), len(set(lens["rungs"]))) == (unit, int(count), 5)
            assert all(words in text for words in (*lens["dimensions"], *lens["dimensions"].values(), *lens["rungs"]))
    assert "ui" in desk.refused(2, "unknown_lens", "start", "x", "--lens", "../ui")["message"]


def test_the_manual_s_rubric_is_a_lens_and_the_assessment_keeps_its_own_copy(desk):
    (rubric := desk.root / "my rubric.md").write_text(re.search(r"```markdown\n(.*?)```", PAGE, re.DOTALL)[1])
    desk.do("start", "pager", "--rubric", rubric.name)
    rubric.write_text("Gone")
    lens = desk.do("status").fields["lens"]
    assert (list(lens["dimensions"]), lens["rungs"][4]) == (["action", "noise"], "Rehearsed")
    assert lens["guidance"] == "Whatever else a reviewer should know."


FINDINGS = [
    grade("a", title="A <b>loose</b> | `end`", evidence=["a.html:1", "[x](javascript:y)\n# No heading"]),
    grade("b", severity="must", score=1, effort="s", suggestion="Mend it.", detail="All of it."),
    grade("a", severity="should", dimension="forms"),
    grade("c", severity="note"),
    grade("c", severity="must", title="Mended since"),
    grade("c", severity="must", title="Never true"),
]


@pytest.fixture
def assessed(desk):
    (desk.root / "a.html").write_text("<p>")
    desk.up_to("revise", [{"id": "a", "title": "The cart", "paths": "a.html"}, "b", "c", "d"], FINDINGS)
    mended = delta("change", finding="F5", status="resolved")
    desk.revised(mended, delta("delete", finding="F6"), delta("unit-delete", unit="d", phantom=True))
    return desk


def planned(reply):
    return [(work["unit"]["id"], [one["id"] for one in work["findings"]]) for work in reply.fields["plan"]]


def test_the_plan_has_open_findings_by_unit_with_their_evidence_and_changes_nothing_else(assessed):
    assessed.stop()
    before = assessed.files()
    reply = assessed.do("apply")
    assert planned(reply) == [("b", ["F2"]), ("a", ["F3", "F1"])]
    assert assessed.files() == before | {reply.fields["path"]: (assessed.root / reply.fields["path"]).read_bytes()}
    for name in ("plan", "report"):
        written = re.sub(r"by \S+ \(command\)", "by me", (assessed.root / FOLDER / f"shop/{name}.md").read_text())
        assert written == (GOLDEN / f"{name}.md").read_text()
    assert planned(assessed.do("apply", "--severity", "must")) == [("b", ["F2"])]
    assert planned(assessed.do("apply", "--severity", "note"))[-1] == ("c", ["F4"])


def test_an_open_assessment_allows_only_the_dry_run_which_writes_nothing_and_an_aborted_one_neither(assessed):
    assessed.refused(3, "out_of_order", "apply")
    before = {path: path.is_file() and path.read_bytes() for path in assessed.root.rglob("*")}
    assert "- [ ] **F2, must** It is blank" in assessed.do("apply", "--dry-run").lines
    assert {path: path.is_file() and path.read_bytes() for path in assessed.root.rglob("*")} == before
    assessed.do("abort", "--reason", "No")
    assessed.refused(3, "assessment_closed", "apply")
    assessed.refused(3, "assessment_closed", "apply", "--dry-run")


def test_a_phase_s_command_imports_no_prefect_and_prints_one_document(desk):
    script = "import sys; sys.modules['prefect'] = None; from surveyor.interfaces.cli import main; main()"
    desk.up_to("survey", name="Écrans à voir")
    command = [sys.executable, "-c", script, "assess", "survey", "--json"]
    done = subprocess.run(command, cwd=desk.root, input='{"id": "ü"}'.encode("utf-16"), capture_output=True, check=True)
    document = json.loads(done.stdout)
    assert (document["ok"], document["assessment"]["ungraded"]) == (True, ["ü"])
    assert document["next"] == "surveyor assess appraise 'Écrans à voir' --from FILE"
