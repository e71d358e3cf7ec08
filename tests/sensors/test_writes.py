"""Each write of a real browser and its receipt."""

import json
import threading
from contextlib import ExitStack, closing

import pytest
from apps.server import serve, writes

from surveyor.sensors.browser import chromium
from surveyor.sensors.support import Item, declared
from surveyor.sensors.support import receipts as store
from surveyor.sensors.support.acting import Play
from surveyor.sensors.support.pages import writing
from surveyor.sensors.support.receipts import Receipts
from surveyor.sensors.support.scene import Scene, Suite
from surveyor.sensors.support.settings import Settings
from surveyor.sensors.support.steps import Job
from surveyor.sensors.support.trouble import Blocked, InDoubt, Unreachable
from surveyor.sensors.support.views import soon

FORM = """<form method=post action="/save?token=abc123"><label>Name <input name=name></label><button>Save</button>
</form><a href=/next id=next>Next</a>"""
POST = "fetch('%s', { method: 'POST', body: 'x' })"


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


class Site:
    """Answers with `pages`, and notes the receipts that were on disk when each write came."""

    def __init__(self, browser, project, stack):
        self._browser, self._project, self._stack = browser, project, stack
        self.pages, self.on_disk = {"/": (200, FORM)}, []
        self.server = stack.enter_context(serve(self._answer))
        self.writable = [self.server.url]
        (project / "steps.json").write_text(json.dumps({"templates": {"name": "{marker}"}, "avoid": []}))
        self.receipts = Receipts(self._settings())

    def _settings(self, **receipts):
        target = {"url": self.server.url, "allow_writes": self.writable}
        return Settings.of({"target": target, "project": self._project, "receipts": receipts})

    def _answer(self, request):
        if request.command != "GET":
            self.on_disk.append([one.act for one in self.receipts.all() if one.state == "attempting"])
        return self.pages.get(request.path.partition("?")[0], (200, "<p>Done"))

    def scene(self, **receipts):
        scene = Scene(self._browser, Suite(self._settings(**receipts), self._project, None), Job())
        self._stack.enter_context(closing(scene))
        play, tab = Play(scene, str(self._project / "steps")), scene.visitor()
        with scene.given("the form is open"):
            play.go(tab, "/")
        return scene, play, tab

    def save(self, value, **receipts):
        scene, play, tab = self.scene(**receipts)
        with closing(scene), scene.when("it is saved"):
            play.fill(tab, value, name="Name")
            play.click(tab, name="Save")
        return scene

    @property
    def states(self):
        return [(one.act, one.state, one.in_doubt) for one in self.receipts.all()]


@pytest.fixture
def site(browser, tmp_path, monkeypatch):
    monkeypatch.setattr(store, "under_ci", lambda: False)
    with ExitStack() as stack:
        yield Site(browser, tmp_path, stack)


def test_a_receipt_is_on_disk_before_its_write_arrives_and_holds_nothing_that_was_sent(site):
    site.pages["/save"] = 307, "", {"Location": "/store"}
    site.save("open sesame")
    assert site.on_disk == [["POST /save"], ["POST /store"]]
    assert site.states == [("POST /save", "failed", False), ("POST /store", "applied", False)]
    stored = "".join(path.read_text() for path in site.receipts.folder.rglob("*.json"))
    assert "sesame" not in stored
    assert "abc123" not in stored


def test_a_write_whose_receipt_cannot_be_stored_is_not_sent(site, tmp_path):
    with pytest.raises(Blocked, match="its receipt cannot be stored"):
        site.save("{name}", store="steps.json")
    assert writes(site.server) == []


def test_a_doubt_about_anothers_record_blocks_the_same_act_until_it_is_superseded(site):
    site.pages["/save"] = None
    with pytest.raises(InDoubt, match="got no answer") as first:
        site.save("Plain")
    (doubt,) = site.receipts.in_doubt()
    assert doubt.command in str(first.value)
    del site.pages["/save"]
    site.server.received.clear()
    with pytest.raises(InDoubt, match=f"was not sent.*--supersede {doubt.id}"):
        site.save("Plain")
    assert writes(site.server) == []
    site.receipts.supersede(doubt.id, "It is not there")
    assert not site.save("Plain").writes.may_repeat
    assert len(writes(site.server)) == 1


def test_a_pop_ups_write_is_waited_for_and_in_doubt_if_no_answer_comes(site, monkeypatch):
    released = threading.Event()
    with serve(lambda request: released.wait(30) and None) as silent:
        site.writable.append(silent.url)
        site.pages["/"] = 200, f"<form method=post action={silent.url} target=_blank><button>Save</button></form>"
        scene, _, tab = site.scene()
        monkeypatch.setattr("surveyor.sensors.support.tab.LOAD_S", 1)
        with pytest.raises(InDoubt, match="got no answer"), scene.when("it is saved"), writing(tab, by_request=False):
            tab.click(tab.page.locator("button"))
            soon(tab, lambda: silent.received, 10)
            tab.settle()
        released.set()
    assert [one.detail for one in site.receipts.in_doubt()] == ["no answer came"]


def test_a_doubt_about_a_sample_blocks_that_sample_and_no_other(site):
    site.pages["/save"] = 502, ""
    scene, play, tab = site.scene()
    for _ in range(2):
        with pytest.raises(InDoubt, match="surveyor receipts --check"), scene.when("it is saved"):
            play.go(tab, "/")
            play.fill(tab, "{name}", name="Name")
            play.click(tab, name="Save")
    assert len(writes(site.server)) == 1
    assert [one.markers for one in site.receipts.in_doubt()] == [[play.values.of("{name}")]]
    scene.close()
    del site.pages["/save"]
    assert site.save("{name}").writes.may_repeat


def test_a_beacon_or_a_request_that_a_navigation_cuts_off_raises_no_doubt(site):
    released = threading.Event()
    with serve(lambda request: released.wait(30) and None) as slow:
        site.pages |= {"/seen": None, "/telemetry": None}
        site.writable.append(slow.url)
        scene, _, tab = site.scene()
        tab.page.expose_function("arrived", lambda: bool(slow.received))
        tab.page.evaluate(f"""next.onclick = async (event) => {{
          event.preventDefault();
          navigator.sendBeacon("/seen", "x"); {POST % "/telemetry"}; {POST % f"{slow.url}/late"};
          while (!(await arrived()));
          location = "/next";
        }}; 0""")
        tab.click(tab.page.locator("#next"))
        scene.close()
        released.set()
    assert [state[1:] for state in site.states] == [("unknown", False)] * 3
    assert scene.writes.trouble == []


def test_under_ci_only_a_write_to_anothers_record_needs_a_setting(site, monkeypatch):
    monkeypatch.setattr(store, "under_ci", lambda: True)
    with pytest.raises(Blocked, match=r"receipts\.ephemeral"):
        site.save("Plain")
    assert writes(site.server) == []
    site.save("{name}")
    site.save("Plain", ephemeral=True)
    assert [one.foreign for one in site.receipts.all()] == [False, True]


def test_what_stands_beside_a_control_or_in_a_declaration_says_whose_record_it_is(site):
    scene, play, tab = site.scene()
    name = play.values.of("{name}")
    row = "<tr><td>{}<td><form method=post action=/{}><button>Delete</button></form>"
    site.pages["/list"] = 200, f"<table>{row.format(name, 1)}{row.format('Pears', 2)}"
    with scene.when("both are deleted, in both ways"):
        for holding in ("{name}", "Pears"):
            play.go(tab, "/list")
            play.click(tab, name="Delete", within="row", holding=holding)
        known = {"jar": Item({"name": name}, address=f"{site.server.url}/3")}
        declared.send(tab, "DELETE /{jar.id}", known)
        declared.send(tab, "DELETE /4", known)
    told = {one.act: one.foreign for one in site.receipts.all()}
    assert told == {"POST /1": False, "POST /2": True, "DELETE /3": False, "DELETE /4": True}


def test_a_check_does_no_action_that_writes_and_what_its_pages_send_is_told(site):
    site.pages["/counted"] = 200, f"<script>{POST % '/views'}</script>"
    scene, _, tab = site.scene()
    with scene.then("it is shown"):
        tab.open("counted")
    assert (scene.steps[-1]["unasked"], scene.writes.may_repeat) == (["POST /views"], False)
    with pytest.raises(Blocked, match="a check only reads"), scene.then("it can be deleted"):
        declared.send(tab, "DELETE /4", {})
    assert writes(site.server) == [("POST", "/views")]


def test_a_load_that_has_written_is_not_tried_again(site):
    written = "<script>const call = new XMLHttpRequest(); call.open('POST', '/views', false); call.send()</script>"
    site.pages["/busy"] = 503, written
    _, _, tab = site.scene()
    with pytest.raises(Unreachable, match="not tried again, since it sent “POST /views”"):
        tab.open("busy")
    assert writes(site.server) == [("POST", "/views")]


def test_reloading_the_answer_to_a_form_does_not_send_it_again(site):
    _, _, tab = site.scene()
    tab.click(tab.page.get_by_text("Save"))
    tab.reload()
    assert [method for method, path in site.server.received if path.startswith("/save")] == ["POST", "GET"]


def test_on_a_page_with_a_socket_the_act_has_the_receipt(site, monkeypatch):
    released = threading.Event()
    with serve(lambda request: released.wait(30) and None) as silent:
        site.writable.append(silent.url)
        site.pages["/"] = 200, f"<button>Save</button><script>new WebSocket('ws{silent.url[4:]}')</script>"
        _, play, tab = site.scene()
        soon(tab, lambda: tab.traffic.has_socket, 10)
        play.click(tab, name="Save")
        monkeypatch.setattr(store, "under_ci", lambda: True)
        with pytest.raises(Blocked, match=r"receipts\.ephemeral"):
            play.click(tab, name="Save")
        released.set()
    assert site.states == [("use a socket on /", "applied", False)]


def test_a_write_whose_server_dies_on_a_kept_connection_is_in_doubt(site):
    """The browser tries a new connection by itself, and tells only that this one was refused."""

    def answer(request):
        request.protocol_version, request.close_connection = "HTTP/1.1", request.command == "POST"
        if request.command == "GET":
            return 200, f"<link rel=icon href=data:,>{FORM}"
        server.shutdown()
        return server.socket.close()

    with serve(answer) as server:
        site.writable.append(server.url)
        site.pages["/"] = 302, "", {"Location": server.url}
        with pytest.raises(InDoubt):
            site.save("Plain")
    assert (len(writes(server)), [state[1:] for state in site.states]) == (1, [("unknown", True)])
