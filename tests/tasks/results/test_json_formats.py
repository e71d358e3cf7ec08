import pytest

from surveyor.core.errors import InputError


def ctrf(*tests):
    return {"results": {"tool": {"name": "any"}, "tests": [{"name": "adds"} | test for test in tests]}}


def tries(*statuses):
    return [{"status": status} for status in statuses]


def playwright(*tests, errors=()):
    inner = {"title": "cart", "specs": [{"title": "adds", "tests": list(tests)}]}
    return {"config": {}, "suites": [{"title": "a.spec.ts", "specs": [], "suites": [inner]}], "errors": list(errors)}


@pytest.mark.parametrize(
    ("test", "expected"),
    [
        ({"status": "passed", "retries": 0, "message": None}, ("passed", 1)),
        ({"status": "pending"}, ("skipped", 1)),
        ({"status": "other"}, ("errored", 1)),
        ({"status": "failed", "retries": 2, "flaky": True}, ("failed", 3)),
        ({"status": "passed", "retries": 2}, ("flaky", 3)),
        ({"status": "passed", "flaky": True}, ("flaky", 1)),
        ({"status": "passed", "retries": 1, "retryAttempts": tries("failed")}, ("flaky", 2)),
        ({"status": "passed", "retries": 1, "retryAttempts": tries("failed", "passed")}, ("flaky", 2)),
        ({"status": "passed", "retryAttempts": tries("failed", "passed")}, ("flaky", 2)),
        ({"status": "passed", "retryAttempts": tries("failed")}, ("flaky", 2)),
        ({"status": "passed", "retries": 1, "flaky": True, "retryAttempts": tries("passed")}, ("passed", 2)),
    ],
)
def test_a_ctrf_test(outcomes, test, expected):
    assert outcomes(ctrf(test)) == [expected]


def test_ctrf_entries_are_attempts_only_by_their_id(outcomes):
    both = tries("failed", "passed")
    assert outcomes(ctrf(*both)) == [("failed", 1), ("passed", 1)]
    assert outcomes(ctrf(*(test | {"testId": "7"} for test in both))) == [("flaky", 2)]


@pytest.mark.parametrize(
    ("document", "key"),
    [
        (ctrf({"status": "passed"}, {"status": "green"}), "results.tests.1.status"),
        (ctrf({}), "results.tests.0.status"),
        ({"reportFormat": "CTRF", "results": {"summary": {"tests": 3}}}, "results.tests"),
        (playwright({"status": "expected"}), "suites.0.suites.0.specs.0.tests.0.results"),
    ],
)
def test_a_test_that_cannot_be_read_refuses_the_file(read, document, key):
    with pytest.raises(InputError) as refused:
        read(document)
    assert (refused.value.code, refused.value.details["key"]) == ("results_invalid", key)


@pytest.mark.parametrize(
    ("expected_status", "outcome", "attempts", "expected"),
    [
        ("passed", "expected", ["passed"], "passed"),
        ("passed", "flaky", ["timedOut", "failed", "passed"], "flaky"),
        ("passed", "unexpected", ["failed", "interrupted"], "failed"),
        ("passed", None, ["timedOut"], "failed"),
        ("passed", "expected", ["failed"], "failed"),
        ("passed", "expected", ["skipped", "passed"], "passed"),
        ("failed", "expected", ["failed"], "passed"),
        ("failed", "unexpected", ["passed"], "failed"),
        ("skipped", "skipped", ["skipped"], "skipped"),
    ],
)
def test_a_playwright_test(outcomes, expected_status, outcome, attempts, expected):
    test = {"expectedStatus": expected_status, "status": outcome, "results": tries(*attempts)}
    assert outcomes(playwright(test)) == [(expected, len(attempts))]


def test_a_playwright_run_that_broke_off_is_not_green(read):
    tests = [
        {"projectName": "webkit", "status": "expected", "results": tries("passed")},
        {"projectName": "firefox", "status": "skipped", "results": []},
    ]
    found = read(playwright(*tests, errors=[{"message": "Timed out waiting 60s for the test suite to run"}]))
    assert [(test.name, test.status) for test in found.tests] == [
        ("[webkit] › a.spec.ts › cart › adds", "passed"),
        ("[firefox] › a.spec.ts › cart › adds", "skipped"),
        ("(outside any test)", "errored"),
    ]
    assert "1 of the skipped tests should have run" in found.warnings[0]
