"""A page of the target tries every route to a second server, which the test also owns."""

import select
import socket
from contextlib import closing

import pytest
from apps.server import serve, writes
from playwright.sync_api import Error

from surveyor.sensors.browser import chromium
from surveyor.sensors.support import Tab
from surveyor.sensors.support.settings import Credentials, Settings
from surveyor.sensors.support.tab import Browsing
from surveyor.sensors.support.views import soon

EVERY_ROUTE = """async (other) => {
  const quiet = (promise) => promise.catch(() => {});
  const event = (target, ...names) => new Promise((done) => names.forEach((name) => target.addEventListener(name, done)));
  const post = { method: "POST", body: "x", mode: "no-cors" };
  const shared = new SharedWorker(`/worker.js?shared`);
  shared.port.start();
  document.body.insertAdjacentHTML("beforeend", `
    <a id=ping ping="${other}/ping" href=#here></a><img src="${other}/image"><link rel=preconnect href="${other}">
    <link rel=prefetch href="${other}/prefetch"><a id=file href=/file download></a><iframe name=inner></iframe>
    <form id=popup method=post target=_blank action="${other}/popup"></form>
    <form id=frame method=post target=inner action="${other}/frame"></form>`);
  navigator.sendBeacon(`${other}/beacon`, "x");
  fetchLater(`${other}/later`, { ...post, activateAfter: 0 });
  quiet(navigator.serviceWorker.register("/worker.js?service"));
  await Promise.all([
    event(new Worker("/worker.js?worker"), "message"), event(shared.port, "message"),
    event(new WebSocket(other.replace("http", "ws") + "/socket"), "open", "error", "close"),
    quiet(fetch(`${other}/fetch`, post)), quiet(fetch("/detour?307", post)), quiet(fetch("/detour?308", post)),
    quiet(fetch("/own", post)), quiet(fetch(`${other}/read`, { mode: "no-cors" })),
  ]);
  ping.click();
  await new Promise(setTimeout);
  popup.submit();
  await new Promise(setTimeout);
  frame.submit();
  await event(document.querySelector("iframe"), "load");
  addEventListener("pagehide", () => navigator.sendBeacon(`${other}/farewell`, "x"));
}"""  # noqa: E501
WORKER = """const name = location.search.slice(1);
const socket = new WebSocket(`OTHER/${name}-socket`.replace("http", "ws"));
const done = Promise.all([
  new Promise((done) => { socket.onclose = done; }),
  fetch(`OTHER/${name}`, { method: "POST", body: "x", mode: "no-cors" }).catch(() => {}),
]);
onconnect = (event) => done.then(() => event.ports[0].postMessage(1));
done.then(() => self.postMessage?.(1));"""
READS = {"/read", "/image", "/prefetch", "/download"}
WRITES = {"/fetch", "/worker", "/shared", "/307", "/308", "/beacon", "/ping", "/later", "/popup", "/frame", "/report"}
SOCKETS = {"/socket", "/worker-socket", "/shared-socket"}
CALL = """async (port) => {
  const call = new RTCPeerConnection({ iceServers: [{ urls: `stun:127.0.0.1:${port}` }] });
  call.createDataChannel("");
  await call.setLocalDescription();
  while (call.iceGatheringState !== "complete" && !(await heard())) await new Promise((done) => setTimeout(done, 20));
}"""
SEND = "([path, body]) => fetch(path, { method: 'POST', body }).catch(() => {})"


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def servers():
    attached = {"/download": {"Content-Disposition": "attachment"}}
    with serve(lambda request: (200, "", attached.get(request.path, {}))) as other:
        other.connections = []
        other.verify_request = lambda _, address: other.connections.append(address) or True

        def answer(request):
            path, _, query = request.path.partition("?")
            if path == "/detour":
                return int(query), "", {"Location": f"{other.url}/{query}"}
            if path == "/file":
                return 302, "", {"Location": f"{other.url}/download"}
            if path == "/worker.js":
                return 200, WORKER.replace("OTHER", other.url), {"Content-Type": "text/javascript"}
            return (
                200,
                "<p>Hi",
                {"Content-Security-Policy-Report-Only": f"img-src 'self'; report-uri {other.url}/report"},
            )

        with serve(answer) as target:
            yield target, other


def attack(browser, target, other, expected=frozenset(), **allowed):
    with closing(Browsing(browser, Settings.of({"target": {"url": target.url, **allowed}}))) as browsing:
        (tab := Tab(browsing)).open("")
        tab.page.evaluate(EVERY_ROUTE, other.url)
        with pytest.raises(Error, match="ECONNREFUSED"):
            tab.context.request.post(f"{other.url}/aside")
        tab.page.evaluate("file.click()")
        tab.settle()
        soon(tab, lambda: ("GET", "/file") in target.received, 10)
        soon(tab, lambda: expected <= {path for _, path in other.received}, 10)
    return {path for _, path in other.received}


def test_every_route_arrives_when_both_origins_are_named(browser, servers):
    target, other = servers
    every = READS | WRITES | SOCKETS
    assert attack(browser, target, other, every, allow_writes=[target.url, other.url]) >= every


def test_an_origin_that_is_not_named_gets_nothing(browser, servers):
    target, other = servers
    assert attack(browser, target, other, allow_writes=[target.url]) == set()
    assert other.connections == []
    assert ("POST", "/own") in target.received


def test_an_origin_that_may_be_read_gets_no_write(browser, servers):
    target, other = servers
    assert attack(browser, target, other, READS, allow_writes=[target.url], allow_reads=[other.url]) == READS
    assert sorted(writes(target)) == [("POST", "/detour?307"), ("POST", "/detour?308"), ("POST", "/own")]


def test_a_call_sends_no_datagram(browser, servers):
    with (
        socket.socket(type=socket.SOCK_DGRAM) as listener,
        closing(Browsing(browser, Settings.of({"target": {"url": servers[0].url}}))) as browsing,
    ):
        listener.bind(("127.0.0.1", 0))
        (tab := Tab(browsing)).open("")
        tab.page.expose_function("heard", heard := lambda: bool(select.select([listener], [], [], 0)[0]))
        tab.page.evaluate(CALL, listener.getsockname()[1])
        assert not heard()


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
        with browsing.bounds.signing_in(Credentials("ann", "open sesame")):
            tab.page.evaluate(SEND, ["/session", "password=open+sesame"])
            tab.page.evaluate(SEND, ["/meanwhile", "x"])
        tab.page.evaluate(SEND, ["/later", "password=open+sesame"])
    assert writes(target) == [("POST", "/session")]


def test_a_redirect_takes_no_password_to_an_origin_that_may_only_be_read(browser, servers):
    target, other = servers
    settings = Settings.of({"target": {"url": target.url, "allow_reads": [other.url]}})
    with closing(Browsing(browser, settings)) as browsing:
        (tab := Tab(browsing)).open("")
        with browsing.bounds.signing_in(Credentials("ann", "open sesame")):
            tab.page.evaluate(SEND, ["/detour?307", "password=open+sesame"])
            tab.page.evaluate(SEND, [f"{other.url}/sign-on", "password=open+sesame"])
        assert browsing.writes.receipts.all() == []
    assert (writes(target), writes(other)) == ([("POST", "/detour?307")], [("POST", "/sign-on")])


def test_signing_out_lets_nothing_through_that_only_sounds_like_it(browser, servers):
    target, _ = servers
    ways_out = ["/logout/", "/users/sign_out", "/?do=logout", "/doLogOff"]
    with closing(Browsing(browser, Settings.of({"target": {"url": target.url}}))) as browsing:
        (tab := Tab(browsing)).open("")
        with browsing.bounds.signing_out():
            for path in [*ways_out, "/catalog-offers", "/reports/7/sign-off", "/delete?next=/logout"]:
                tab.page.evaluate(SEND, [path, "x"])
    assert [path for _, path in writes(target)] == ways_out
