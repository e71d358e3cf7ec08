import pytest

from surveyor.tasks.results.causes import why
from surveyor.tasks.results.records import Failure


@pytest.mark.parametrize(
    ("message", "trace", "expected"),
    [
        ("", "", "No message is given."),
        ("Failed", "=== RUN   TestAdd\n    cart_test.go:12: no row\n--- FAIL: TestAdd (0.00s)", "no row"),
        ("", 'Traceback (most recent call last):\n  File "a.py", line 1\n    go()\nOSError: full', "OSError: full"),
        ("collection failure", "a.py:1: in <module>\n    import b\nE   ImportError: no b", "ImportError: no b"),
        ('failed on setup with "OSError: full"', "", "OSError: full"),
        ("No context", "x.Wrapped: No context\n\tat a.B.c(B.java:3)\nCaused by: x.Refused: db", "x.Refused: db"),
        (
            "",
            "App\\CartTest::testAdds with data set #1\nFailed asserting that 1 is 2.",
            "Failed asserting that 1 is 2.",
        ),
        ("", "  ● Test suite failed to run\n\n    Cannot find module 'b'", "Cannot find module 'b'"),
        (
            "a.spec.ts:3:1 adds",
            "  [one] › a.spec.ts:3:1 › adds ──\n\n  Test timeout of 9ms exceeded.\n  - waiting for getByText('Add')",
            "Test timeout of 9ms exceeded. · waiting for getByText('Add')",
        ),
        (
            "",
            "Error: expect(received).toBe(expected)\n\nExpected: 2\nReceived: 3\n    at a.js:1:1",
            "expect(received).toBe(expected) · Expected: 2 · Received: 3",
        ),
        ("No way in with password=hunter2", "", "No way in with password=[secret]"),
    ],
)
def test_the_line_that_says_why(message, trace, expected):
    assert why(Failure(message, trace)).message == expected


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("connect ECONNREFUSED 127.0.0.1:5432", "connect ECONNREFUSED 127.0.0.1:41877", True),
        ("Order 17 not found", "Order 2301 not found", True),
        ("assert <Cart at 0x7f01> is None", "assert <Cart at 0x7fe2> is None", True),
        ("expected /orders/17 within 501ms", "expected /orders/9 within 2.5 s", True),
        ("The server answered 404", "The server answered 500", False),
        ("expected 2 but was 3", "expected 7 but was 0", False),
        ("KeyError: 'price'", "KeyError: 'owner'", False),
    ],
)
def test_which_failures_share_a_cause(one, other, same):
    assert (why(Failure(one)).key == why(Failure(other)).key) is same


def test_a_bare_assertion_is_told_by_its_place():
    trace = "at org.junit.Assert.fail(Assert.java:9)\nat shop.Cart.{}"
    adds, saves = (why(Failure("expected true", trace.format(at))) for at in ("a(Cart.java:4)", "b(Cart.java:8)"))
    assert (adds.message, adds.key == saves.key) == ("expected true (Cart.java:4)", False)
