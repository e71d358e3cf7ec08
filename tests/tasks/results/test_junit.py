from datetime import UTC, datetime

import pytest

from surveyor.core.results import Run, Verdict
from surveyor.reports.junit import junit_report

FAILS, ERRS, SKIPS = '<failure message="no row"/>', '<error message="no database"/>', "<skipped/>"
TEARDOWN = '<error message="failed on teardown with &quot;OSError&quot;"/>'
GO = '<properties><property name="go.version" value="go1.24"/></properties>'


def cases(*bodies):
    return "".join(f'<testcase classname="cart" name="adds">{body}</testcase>' for body in bodies)


@pytest.mark.parametrize(
    ("attributes", "body", "expected"),
    [
        ("", "<system-out>failure</system-out><warning>old</warning>", ("passed", 1)),
        ("", FAILS * 3, ("failed", 1)),
        ("", SKIPS + FAILS, ("failed", 1)),
        ("", FAILS + ERRS, ("errored", 1)),
        ("", FAILS + "<rerunFailure/><rerunError/>", ("failed", 3)),
        ("", "<rerunFailure/>", ("failed", 2)),
        ("", "<flakyFailure/><flakyError/>", ("flaky", 3)),
        ('status="run"', "", ("passed", 1)),
        ('status="passed"', FAILS, ("failed", 1)),
        ('status="notrun" result="suppressed"', "", ("skipped", 1)),
        ('status="FAILED"', "", ("failed", 1)),
        ('status="run" result="interrupted"', "", ("errored", 1)),
        ('ignored="true"', "", ("skipped", 1)),
    ],
)
def test_one_case(outcomes, attributes, body, expected):
    assert outcomes(f'<testsuite><testcase name="adds" {attributes}>{body}</testcase></testsuite>') == [expected]


@pytest.mark.parametrize(
    ("suite", "body", "expected"),
    [
        ('name="pytest"', cases("", "", ""), [("flaky", 3)]),
        ('name="pytest"', cases("", "", FAILS), [("failed", 3)]),
        ('name="pytest"', cases("", FAILS, TEARDOWN), [("failed", 2)]),
        ('name="pytest"', cases("", TEARDOWN), [("errored", 2)]),
        ('name="pytest"', cases("", SKIPS), [("skipped", 2)]),
        ('name="pytest"', cases("") + '<testcase time="0.000"/>', [("passed", 1), ("errored", 1)]),
        ('name="shop/cart"', GO + cases(FAILS, "", ""), [("flaky", 3)]),
        ('name="cart"', cases(FAILS, ERRS, ""), [("flaky", 3)]),
        ('name="cart"', cases(FAILS, FAILS), [("failed", 2)]),
        ('name="cart" tests="1"', cases("", FAILS), [("failed", 2)]),
        ('name="cart"', cases("", ""), [("passed", 1), ("passed", 1)]),
        ('name="cart"', cases("", FAILS, ""), [("passed", 1), ("failed", 1), ("passed", 1)]),
        ('name="cart"', cases(FAILS, SKIPS), [("failed", 1), ("skipped", 1)]),
        ('name="rspec"', cases(FAILS, ""), [("failed", 1), ("passed", 1)]),
        ("", f'<testcase name="a" failure="">{FAILS}</testcase><testcase name="a"/>', [("failed", 1), ("passed", 1)]),
        ("", f"<testcase>{FAILS}</testcase><testcase/>", [("failed", 1), ("passed", 1)]),
        ("", f'<testcase name="a" line="1">{FAILS}</testcase><testcase name="a"/>', [("failed", 1), ("passed", 1)]),
    ],
)
def test_a_name_that_comes_twice(outcomes, suite, body, expected):
    assert outcomes(f"<testsuites><testsuite {suite}>{body}</testsuite></testsuites>") == expected


def test_a_guess_at_a_rerun_is_owned_up_to_and_jest_needs_none(read, outcomes):
    suite = f'<testsuite name="cart">{cases(FAILS, "")}</testsuite>'
    assert "share a name" in read(suite).warnings[0]
    assert outcomes(f'<testsuites name="jest tests">{suite}</testsuites>') == [("failed", 1), ("passed", 1)]


def test_two_pytest_runs_in_one_file_are_not_a_flake(outcomes):
    suite = f'<testsuite name="pytest">{cases("")}</testsuite>'
    assert outcomes(f"<testsuites>{suite * 2}</testsuites>") == [("passed", 1), ("passed", 1)]


def test_playwright_projects_are_different_tests(read):
    suites = [
        f'<testsuite name="a.spec.ts" hostname="{project}"><testcase classname="a.spec.ts" name="adds">{body}'
        "</testcase></testsuite>"
        for project, body in (("webkit", FAILS), ("firefox", ""))
    ]
    found = read(f'<testsuites id="" name="">{"".join(suites)}</testsuites>')
    assert [(test.name, test.status) for test in found.tests] == [
        ("[webkit] › a.spec.ts › adds", "failed"),
        ("[firefox] › a.spec.ts › adds", "passed"),
    ]


def test_cases_are_found_at_any_depth_and_named_without_repeats(read):
    found = read(
        r"""<j:testsuites xmlns:j="urn:x"><testcase name="at the root"/>
        <testsuite name="all">
        <testsuite name="App\CartTest"><testcase classname="App.CartTest" name="adds"/></testsuite>
        <testsuite name="Cart"><j:testcase classname="empties" name="Cart empties" time="1,234.5"/></testsuite>
        <testsuite name="Tax-20250101120000"><testcase classname="Tax" name="rounds" time="0,5"/></testsuite>
        </testsuite></j:testsuites>"""
    )
    assert [(test.name, test.seconds) for test in found.tests] == [
        ("at the root", 0),
        ("App.CartTest › adds", 0),
        ("Cart empties", 1234.5),
        ("Tax › rounds", 0.5),
    ]


def test_a_suite_that_fails_outside_its_tests_is_not_green(outcomes):
    assert outcomes(f"<testsuite>{cases('')}{ERRS}</testsuite>") == [("passed", 1), ("errored", 1)]


def test_totals_are_not_trusted_and_a_difference_is_told(read):
    found = read(f'<testsuites><testsuite tests="9" failures="2">{cases("")}</testsuite></testsuites>')
    assert [test.status for test in found.tests] == ["passed"]
    assert ["say 9 tests" in found.warnings[0], "speak of failures" in found.warnings[1]] == [True, True]
    assert read(f'<testsuite tests="2" failures="2">{cases(FAILS + "<rerunFailure/>")}</testsuite>').warnings == []


def test_surveyors_own_report_is_read(outcomes):
    verdicts = [
        Verdict(id="R-1", text="Adds.", determination="verified", basis="evidence", reason="Seen."),
        Verdict(id="R-2", text="Saves.", determination="failed", basis="fault", reason="Lost."),
    ]
    run = Run(id="1", started=datetime.now(UTC), url="http://127.0.0.1/", seed=1, requirements=verdicts)
    assert outcomes(junit_report(run)) == [("passed", 1), ("failed", 1)]
