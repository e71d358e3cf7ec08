"""A page of the target tries every route to a second server, which the test also owns."""

from contextlib import closing

import pytest
from apps.server import serve, writes

from surveyor.sensors.support import Tab
from surveyor.sensors.support.settings import Credentials, Settings
from surveyor.sensors.support.tab import Browsing

EVERY_ROUTE = """async (other) => {
  const quiet = (promise) => promise.catch(() => {});
  const post = { method: "POST", body: "x", mode: "no-cors" };
  const worker = new Worker(URL.createObjectURL(new Blob([`fetch("${other}/worker", ${JSON.stringify(post)}).catch(() => {}).then(() => postMessage(1))`])));
  const socket = new WebSocket(other.replace("http", "ws") + "/socket");
  navigator.sendBeacon(`${other}/beacon`, "x");
  await Promise.all([
    new Promise((done) => { worker.onmessage = done; }),
    new Promise((done) => { socket.onopen = socket.onerror = socket.onclose = done; }),
    quiet(fetch(`${other}/fetch`, post)), quiet(fetch("/detour", post)), quiet(fetch("/own", post)),
    quiet(fetch(`${other}/read`, { mode: "no-cors" })),
  ]);
}"""  # noqa: E501


@pytest.fixture
def servers():
    with serve(lambda request: (200, "")) as other:

        def answer(request):
            return (307, "", {"Location": f"{other.url}/redirected"}) if request.path == "/detour" else (200, "<p>Hi")

        with serve(answer) as target:
            yield target, other


def attack(browser, target, other, **allowed):
    with closing(Browsing(browser, Settings.of({"target": {"url": target.url, **allowed}}))) as browsing:
        (tab := Tab(browsing)).open("")
        tab.page.evaluate(EVERY_ROUTE, other.url)
        tab.settle()
    return {path for _, path in other.received}


def test_every_route_arrives_when_both_origins_are_named(browser, servers):
    target, other = servers
    arrived = attack(browser, target, other, allow_writes=[target.url, other.url])
    assert arrived >= {"/fetch", "/worker", "/socket", "/redirected", "/read"}


def test_an_origin_that_is_not_named_gets_nothing(browser, servers):
    target, other = servers
    assert attack(browser, target, other, allow_writes=[target.url]) == set()
    assert ("POST", "/own") in target.received


def test_an_origin_that_may_be_read_gets_no_write(browser, servers):
    target, other = servers
    assert attack(browser, target, other, allow_writes=[target.url], allow_reads=[other.url]) == {"/read"}
    assert sorted(writes(target)) == [("POST", "/detour"), ("POST", "/own")]


def test_a_graphql_query_is_a_read_and_nothing_like_it_is(browser):
    bodies = {
        "query": {"query": "query Jars($n: Int) { jars(first: $n) { name } }", "variables": {"n": 2}},
        "batch": [{"query": "{ jars { name } }"}, {"query": "{ lids { size } }"}],
        "mutation": {"query": "mutation { addJar { id } }"},
        "both": {"query": "query A { jars { id } } mutation B { addJar { id } }", "operationName": "B"},
        "mixed": [{"query": "{ jars { name } }"}, {"query": "mutation { addJar { id } }"}],
        "saved": {"name": "My search", "query": "{ jars { name } }"},
        "words": {"query": "query for jam"},
    }
    send = "([path, body]) => fetch(path, { method: 'POST', body: JSON.stringify(body) }).catch(() => {})"
    with (
        serve(lambda request: (200, "<p>Hi")) as target,
        closing(Browsing(browser, Settings.of({"target": {"url": target.url}}))) as browsing,
    ):
        (tab := Tab(browsing)).open("")
        for path, body in bodies.items():
            tab.page.evaluate(send, [path, body])
    assert writes(target) == [("POST", "/query"), ("POST", "/batch")]


def test_an_allowed_write_arrives_whole_while_another_origin_may_only_be_read(browser, servers):
    arrived = []

    def answer(request):
        if request.path == "/save":
            return 307, "", {"Location": "/store"}
        if request.path == "/store":
            arrived.append((request.body, request.headers["Cookie"], request.headers["Origin"]))
            return 303, "", {"Location": "/done", "Set-Cookie": "who=renewed; HttpOnly"}
        if request.path == "/done":
            return 200, f"<p>{request.headers['Cookie']}"
        form = "<form method=post action=/save><input name=title value=é><button>Save</button></form>"
        return 200, form, {"Set-Cookie": "who=ann; HttpOnly"} if request.path == "/" else {}

    with serve(answer) as target:
        allowed = {"url": target.url, "allow_writes": [target.url], "allow_reads": [servers[1].url]}
        with closing(Browsing(browser, Settings.of({"target": allowed}))) as browsing:
            (tab := Tab(browsing)).open("")
            tab.click(tab.page.locator("button"))
            assert arrived == [("title=%C3%A9", "who=ann", target.url)]
            assert (tab.address, tab.page.inner_text("p")) == ("done", "who=renewed")


def test_the_target_itself_gets_no_write_unless_it_is_named(browser, servers):
    target, other = servers
    attack(browser, target, other)
    assert writes(target) == []


def test_signing_in_lets_through_only_what_carries_the_password(browser, servers):
    target, _ = servers
    with closing(Browsing(browser, Settings.of({"target": {"url": target.url}}))) as browsing:
        (tab := Tab(browsing)).open("")
        send = "([path, body]) => fetch(path, {method: 'POST', body}).catch(() => {})"
        with browsing.bounds.signing_in(Credentials("ann", "open sesame")):
            tab.page.evaluate(send, ["/session", "password=open+sesame"])
            tab.page.evaluate(send, ["/meanwhile", "x"])
        tab.page.evaluate(send, ["/later", "password=open+sesame"])
    assert writes(target) == [("POST", "/session")]
