import pytest

BODIES = {"P": "", "F": "<failure/>", "S": "<skipped/>", "K": "<flakyFailure/>"}


def run(letter, suite="", inside=""):
    return f'<testsuite name="cart" {suite}>{inside}<testcase name="adds">{BODIES[letter]}</testcase></testsuite>'


@pytest.mark.parametrize(
    ("letters", "status", "trend"),
    [
        ("P", "passed", None),
        ("PPP", "passed", "stable"),
        ("FF", "failed", "failing"),
        ("PPF", "failed", "regressed"),
        ("PFPFFF", "failed", "regressed"),
        ("PFFP", "passed", "fixed"),
        ("FP", "flaky", "flaky"),
        ("PFPP", "flaky", "flaky"),
        ("KPP", "flaky", "flaky"),
        ("FFPPFFPP", "flaky", "flaky"),
        ("FFPF", "failed", "flaky"),
        ("PFSP", "flaky", "flaky"),
        ("FS", "failed", None),
        ("SS", "skipped", None),
    ],
)
def test_what_a_history_says(read, letters, status, trend):
    (test,) = read(*map(run, letters)).tests
    assert (test.status, test.trend) == (status, trend)


def test_nothing_is_fixed_while_the_commit_is_the_same(read):
    commit = '<properties><property name="commit" value="abc"/></properties>'
    assert read(*(run(letter, inside=commit) for letter in "FFP")).tests[0].status == "flaky"


def test_files_are_ordered_by_their_dates_if_all_have_one(read):
    late, early = run("F", 'timestamp="2025-03-01T09:00:00"'), run("P", 'timestamp="2025-03-01T10:00:00+02:00"')
    (test,) = read(late, early).tests
    assert ([one.status for one in test.history], test.file[-4:]) == (["passed", "failed"], "run0")
    assert read(late, run("P")).tests[0].status == "flaky"


def test_namesakes_in_different_source_files_are_different_tests(outcomes):
    shards = run("F", 'file="/ci/1/a.cy.js"'), run("P", 'file="/ci/2/b.cy.js"')
    assert outcomes(*shards) == [("failed", 1), ("passed", 1)]
    assert outcomes(shards[0], run("P", 'file="/ci/2/a.cy.js"')) == [("flaky", 2)]
