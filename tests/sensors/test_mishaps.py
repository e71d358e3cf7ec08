"""Trouble in the middle of a test gives no verdict. `scripts/try_faults.py` tries whole runs."""

import os
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing

import pytest
from apps.server import serve
from rig import Project

from surveyor.core.config import load_config
from surveyor.core.files import write_text
from surveyor.sensors.browser import chromium
from surveyor.sensors.support import tab as tabs
from surveyor.sensors.support import traffic, views
from surveyor.sensors.support.scene import Scene, Suite
from surveyor.sensors.support.settings import Settings
from surveyor.sensors.support.steps import Job
from surveyor.sensors.support.trouble import Unreachable
from surveyor.tasks.automate.scaffold import scaffold
from surveyor.tasks.engine.suite import run_jobs

PAGE = """<a href=/data>Data</a><button onclick="load()">Load</button><p id=data></p>
<b onclick="fetch('/data').then(a => a.text()).then(said => setTimeout(() => data.textContent = said, 450))">Later</b>
<script>const load = async () => data.textContent = await (await fetch("/data")).text()</script>"""
SIGN_IN = """
from support import Form, SignInPage

class SignIn(SignInPage):
    home = ""

    def form(self):
        self.tab.open("")
        fields = {name: self.page.locator(f"[name={name}]") for name in ("username", "password")}
        return Form(self.tab, fields, lambda: self.tab.press("Enter"))
"""
TEST = """
def test_{name}(scene):
    with scene.given("she is signed in"):
        tab = scene.actor("{name}")
    with scene.attempt("she opens it"):
        seen = scene.view(tab, "{address}")
    with scene.then("she is refused, or not"):
        assert seen.refuses() is {refused}
"""
STARTING = """
import sys
from surveyor.sensors.support.application import running
from surveyor.sensors.support.settings import Settings
with running(Settings.of({"target": {"url": sys.argv[1], "reset": sys.argv[2]}})):
    pass
"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def opened(browser, tmp_path, monkeypatch):
    """A scene and a tab, on a page whose data is answered by the given function."""
    monkeypatch.setattr(traffic, "_POLLING", set())
    monkeypatch.setattr(traffic, "_READ_WAIT_S", 0.05)
    monkeypatch.setattr(views.soon, "__defaults__", (0,))

    def open_with(data):
        server = stack.enter_context(serve(lambda request: data() if request.path == "/data" else (200, PAGE)))
        settings = Settings.of({"target": {"url": server.url}, "project": tmp_path})
        scene = stack.enter_context(closing(Scene(browser, Suite(settings, tmp_path, None), Job())))
        (tab := scene.visitor()).open("")
        return scene, tab

    with ExitStack() as stack:
        yield open_with


@pytest.mark.parametrize(
    ("control", "answer", "expected"), [("a", None, False), ("button", None, True), ("button", (503, ""), False)]
)
def test_a_page_that_did_not_get_its_data_shows_neither_presence_nor_absence(opened, control, answer, expected):
    scene, tab = opened(lambda: answer)
    tab.click(tab.page.locator(control))
    with pytest.raises(Unreachable, match="data could not be loaded"), scene.then("it is there, or not"):
        assert scene.view(tab).says("the record") is expected
    with scene.then("a page that has arrived counts again"):
        assert scene.view(tab, "").says("Load")


def test_slow_data_is_waited_for(opened):
    scene, tab = opened(lambda: time.sleep(1) or (200, "the record"))
    tab.click(tab.page.locator("button"))
    assert scene.view(tab).says("the record")


def test_what_an_answer_sets_off_is_waited_for_however_late_a_look_is_heard_of(opened, monkeypatch):
    looked = threading.Event()
    _, tab = opened(lambda: looked.wait() and (200, "the record"))
    evaluate = tab.page.evaluate

    def on_a_busy_machine(script, *arguments):
        seen = evaluate(script, *arguments)
        while "busy()" in script and not seen and tab.traffic.waiting:
            looked.set()
            evaluate("0")
        return seen

    monkeypatch.setattr(tab.page, "evaluate", on_a_busy_machine)
    tab.page.locator("b").click()
    tab.settle()
    assert evaluate("data.textContent") == "the record"


def test_a_long_poll_is_waited_out_once_and_is_no_trouble(opened, monkeypatch):
    over = threading.Event()
    scene, tab = opened(lambda: over.wait() and None)
    with ExitStack() as stack:
        stack.callback(over.set)
        for seconds in (0.5, 3600):
            monkeypatch.setattr(tabs, "LOAD_S", seconds)
            with scene.then("the page can be read"):
                tab.click(tab.page.locator("button"))
                assert tab.kind() == "ready"


def test_what_is_seen_after_a_session_has_ended_neither_passes_nor_fails(tmp_path):
    sessions = set()

    def answer(request):
        if request.command == "POST":
            sessions.add(cookie := f"id={os.urandom(4).hex()}")
            return 303, "", {"Location": "/", "Set-Cookie": cookie}
        if request.path == "/too-late":
            sessions.discard(request.headers.get("Cookie"))
        if request.path != "/":
            return 403, "Forbidden"
        door = "<form method=post><input name=username><input name=password type=password><button>Sign in</button>"
        return 200, "<a href=/out>Sign out</a>" if request.headers.get("Cookie") in sessions else door

    cases = {"a": ("shut", True), "b": ("shut", False), "c": ("too-late", True), "d": ("too-late", False)}
    tests = "".join(TEST.format(name=name, address=case[0], refused=case[1]) for name, case in cases.items())
    for path, text in (scaffold() | {"e2e/pages/sign_in.py": SIGN_IN, "e2e/test_it.py": tests}).items():
        write_text(tmp_path / path, text)
    with serve(answer) as server:
        Project.at(tmp_path, server.url, "", dict.fromkeys(cases, "member"))
        jobs = {f"e2e/test_it.py::test_{name}": [Job()] for name in cases}
        outcomes = sorted(run_jobs(tmp_path, load_config(tmp_path), jobs), key=lambda outcome: outcome.test)
    assert [outcome.status for outcome in outcomes] == ["passed", "red", "blocked", "blocked"]
    assert all("ended during the test" in outcome.message for outcome in outcomes[2:])


def test_a_command_of_the_configuration_ends_when_its_starter_is_killed(tmp_path):
    os.mkfifo(line := tmp_path / "line")
    with serve(lambda request: (200, "")) as server:
        reset = f"(sleep 1; echo begun; sleep 60; echo outlived) > {line} & wait"
        with subprocess.Popen([sys.executable, "-c", STARTING, server.url, reset]) as starter, line.open() as said:
            assert said.readline() == "begun\n"
            starter.kill()
            assert said.read() == ""
