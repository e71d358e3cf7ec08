"""The proved suite against an application that has since changed."""

import pytest

from surveyor.sensors.reach import served_in


@pytest.mark.parametrize(
    ("fault", "broken", "spared"),
    [("new project lost", "B-5", "B-6"), ("any name goes", "B-6", "B-5"), ("all may read", "B-4", "B-1")],
)
def test_a_defect_fails_its_own_requirement_and_no_other(project, board, fault, broken, spared):
    board.faults.add(fault)
    verdicts = project.run(broken, spared)
    assert (verdicts[broken].determination, verdicts[broken].change) == ("failed", "defect")
    assert verdicts[spared].determination != "failed"


def test_a_refusal_is_not_believed_while_nobody_can_do_the_thing(project, board):
    board.faults.add("new project lost")
    verdict = project.run("B-6")["B-6"]
    assert (verdict.determination, verdict.basis) == ("unverified", "blocked")


def test_a_hidden_button_is_no_refusal(project, board):
    board.faults.add("delete unguarded")
    verdict = project.run("B-2")["B-2"]
    assert verdict.determination == "failed"
    folder = max((project.workspace.root / "runs").iterdir())
    has_pages = {path: bool(served_in([folder / path]).requests) for path in verdict.outcome.traces}
    assert {("-again/" in path, has) for path, has in has_pages.items()} == {(False, False), (True, True)}


def test_a_broken_locator_is_not_a_defect(project, board):
    board.faults.add("button renamed")
    verdict = project.run("B-5")["B-5"]
    assert (verdict.determination, verdict.change) == ("unverified", "implementation")


def test_nothing_is_verified_or_failed_on_a_dead_server(project, board):
    board.faults.add("nothing there")
    assert {(one.determination, one.change) for one in project.run("B-1", "B-4", "B-5").values()} == {
        ("unverified", "environment")
    }


def test_a_write_without_an_answer_is_indeterminate_and_sent_once(project, board):
    board.faults.add("write unanswered")
    assert project.run("B-5")["B-5"].determination == "indeterminate"
    assert board.received.count(("POST", "/projects/new")) == 1


def test_a_reworded_requirement_loses_its_test(project):
    project.edit("requirements.md", "The owner can sign in.", "The owner cannot sign in.")
    assert project.run("B-1")["B-1"].basis == "stale"


@pytest.mark.sweep
def test_workers_that_end_each_other_s_sessions_hide_no_defect_and_raise_no_alarm(project, board):
    board.faults |= {"one session each", "delete unguarded", "all may read"}
    project.configure(workers=3)
    verdicts = {name: verdict.determination for name, verdict in project.run().items()}
    assert [verdicts[name] for name in ("B-2", "B-3", "B-4")] == ["failed"] * 3
    assert [verdicts[name] for name in ("B-5", "B-6")] == ["verified"] * 2
    assert verdicts["B-1"] != "failed"
