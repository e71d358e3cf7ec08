import pytest

from surveyor.core.observations import ABANDONED, FENCED, Observation
from surveyor.sensors.notebook import Notebook
from surveyor.tasks.explore.charters.anomalies import classify

SITE = "https://shop.example.com"


def request(path, status=200, method="GET", resource="data", **more):
    url = path if "://" in path else SITE + path
    return {"type": "network_request", "url": url, "status": status, "method": method, "resource": resource} | more


def page(path, status=200, **more):
    return request(path, status, resource="document", **more)


def said(level, text, **more):
    return {"type": "console_message", "level": level, "text": text} | more


def anomalies(*events):
    notebook = Notebook()
    for at, event in enumerate([page("/"), *events]):
        notebook.add(Observation(at=at * 10, **event) if "at" not in event else Observation(**event))
    return classify(notebook.close(), slow_after_ms=1000)


LINKED = {"page": f"{SITE}/"}
GATE = [page("/orders", 302, redirect=f"{SITE}/login", **LINKED), page("/login")]
CASES = {
    "one slow answer": ([request("/a", took_ms=1500)], "low slow-response"),
    "slow again and again": ([request(f"/a/{n}", took_ms=1500) for n in (1, 2)], "medium slow-response"),
    "a very slow page": ([page("/a", took_ms=6000)], "high slow-response"),
    "a slow picture": ([request("/a.png", resource="media", took_ms=9000)], "low slow-response"),
    "a long poll": ([request("/a", 0, took_ms=30_000, failure=ABANDONED)], ""),
    "a logged error": ([said("error", "odd")], "low console-error"),
    "an exception": ([said("uncaught", "odd")], "medium console-error"),
    "another site's exception": ([said("uncaught", "odd", url="https://ads.test/a.js")], "low console-error"),
    "an exception of our making": (
        [request("https://cdn.test/a.js", 0, resource="code", failure=FENCED), said("uncaught", "$ is not defined")],
        "low console-error",
    ),
    "an exception that empties the page": (
        [page("/a", blank=True), said("uncaught", "odd")],
        "high console-error, medium unexpected-state",
    ),
    "a warning, and the browser's echo": ([said("warning", "odd"), said("error", "Failed to load resource: 404")], ""),
    "a dead link": ([page("/a", 404, **LINKED)], "medium broken-link"),
    "a mistyped address": ([page("/a", 404)], "low broken-link"),
    "a dead link that says 200": ([page("/a", text="Page not found", **LINKED)], "medium broken-link"),
    "a missing script": ([request("/a.js", 404, resource="code")], "medium broken-link"),
    "a missing icon": ([request("/favicon.ico", 404, resource="media")], ""),
    "a deleted record": ([page("/a/1"), request("/a/1", 204, "DELETE"), page("/a/1", 404, **LINKED)], ""),
    "a loop": ([page(f"/{n % 2}", 302, redirect=f"{SITE}/{(n + 1) % 2}") for n in range(20)], "medium broken-link"),
    "a session lost": ([request("/a"), request("/a", 401)], "medium auth-mismatch"),
    "a session ended": ([request("/a"), request("/logout", 200, "POST"), request("/a", 401)], ""),
    "a token renewed": ([request("/a", 401, signed_in=True, at=5), request("/a", at=6)], ""),
    "a wrong password": ([request("/login", 401, "POST", signed_in=True)], ""),
    "a visitor sent to sign in": (GATE, ""),
    "a user sent to sign in": ([event | {"signed_in": True} for event in GATE], "medium auth-mismatch"),
    "a link to a refusal": ([page("/a", 403, **LINKED)], "low auth-mismatch"),
    "a refusal that was asked for": ([page("/a", 403, signed_in=True)], ""),
    "a crash": ([page("/a", 500)], "high unexpected-state"),
    "a write that crashes": ([request("/a", 500, "POST")], "critical unexpected-state"),
    "our own API's crash": ([request("https://api.example.com/a", 500)], "high unexpected-state"),
    "another site's crash": ([request("https://ads.test/a", 500, "POST")], "low unexpected-state"),
    "a crash that says 200": ([page("/a", text="Something went wrong")], "medium unexpected-state"),
    "a page about errors": ([page("/a", text="Reports of server errors")], ""),
    "rejected input": ([request("/a", 422, "POST")], ""),
    "a write with no answer": ([request("/a", 0, "POST")], "low missing-evidence"),
    "a read from the cache": ([request("/a", 0)], ""),
}


@pytest.mark.parametrize("case", CASES)
def test_severity_is_earned(case):
    events, expected = CASES[case]
    assert ", ".join(f"{one.severity} {one.category}" for one in anomalies(*events) if one.key) == expected


def test_the_same_trouble_on_many_records_is_one_anomaly():
    events = [event for n in range(7) for event in (page(f"/orders/{n}", 500), said("uncaught", f"no order {n}"))]
    assert [(one.count, len(one.observations)) for one in anomalies(*events) if one.key] == [(7, 5), (7, 5)]


def test_pages_that_the_query_names_are_told_apart():
    events = [page(f"/index.php?action={name}&id={n}", 500) for n, name in enumerate(["edit", "list", "edit"])]
    assert [(one.key, one.count) for one in anomalies(*events)[:2]] == [
        ("GET /index.php?action=edit", 2),
        ("GET /index.php?action=list", 1),
    ]


def test_evidence_is_missing_unless_a_screenshot_shows_that_page():
    shot = {"type": "screenshot", "file": "a.jpg"}
    assert [one.screenshot for one in anomalies(page("/a", 500), shot)] == ["a.jpg"]
    assert anomalies(page("/a", 500), page("/b"), shot)[-1].category == "missing-evidence"
