"""Lanes: real pytest processes, each with its browser."""

import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from rig import Project

from surveyor.core.config import load_config
from surveyor.core.files import write_text
from surveyor.sensors.support.steps import Job
from surveyor.tasks.automate.scaffold import scaffold
from surveyor.tasks.engine.suite import run_jobs

TESTS = """\
import os
import pytest
from support import declared

def test_one(scene):
    with scene.when("it meets the other, and then writes"):
        (tab := scene.visitor()).open("meet")
        declared.send(tab, "POST save", {})

test_two = test_one

def test_crash(scene):
    with scene.when("the browser dies"):
        scene.browser.new_browser_cdp_session().send("Browser.close")
        scene.visitor().open("")

def test_after(scene):
    with scene.when("a page is opened"):
        scene.visitor().open("")

def test_exit():
    os._exit(1)

@pytest.mark.parametrize("holds", [True, False])
def test_each(holds):
    assert holds, "not this one"
"""


class OneWriter(BaseHTTPRequestHandler):
    """Like an application on SQLite, it fails a write that comes while another is under way."""

    def do_GET(self):
        if self.path == "/meet":
            self.server.meeting.wait(15)
        self.answer(200)

    def do_POST(self):
        if is_alone := self.server.writing.acquire(blocking=False):
            time.sleep(1.5)
            self.server.writing.release()
        self.server.written.append(is_alone)
        self.answer(200 if is_alone else 500)

    def answer(self, status):
        self.send_response(status)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<p>Hello")

    def log_message(self, *args):
        pass


def test_lanes_read_side_by_side_write_in_turn_and_outlive_a_crash(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), OneWriter) as server:
        server.meeting, server.writing, server.written = threading.Barrier(2), threading.Lock(), []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        Project.at(tmp_path, f"http://127.0.0.1:{server.server_port}", "").configure(
            workers=2, receipts={"ephemeral": True}
        )
        for path, text in (scaffold() | {"e2e/test_it.py": TESTS, "e2e/test_bad.py": "import nowhere"}).items():
            write_text(tmp_path / path, text)
        tests = [f"e2e/test_it.py::test_{name}" for name in ("one", "two", "crash", "after", "each", "gone")]
        jobs = {test: [Job()] for test in [*tests, "e2e/test_bad.py::test_bad", "e2e/test_it.py::test_exit"]}
        outcomes = list(run_jobs(tmp_path, load_config(tmp_path), jobs, sociable=tests[:2]))
        server.shutdown()

    assert server.written == [True, True]
    assert {one.test.partition("::test_")[2]: (one.status, one.message) for one in outcomes} == {
        "one": ("passed", ""),
        "two": ("passed", ""),
        "crash": ("blocked", "the browser crashed"),
        "after": ("passed", ""),
        "each": ("blocked", "not this one"),
        "gone": ("blocked", "pytest did not run the test: it was not found"),
        "bad": ("blocked", "pytest did not run the test: ModuleNotFoundError: No module named 'nowhere'"),
        "exit": ("blocked", "pytest did not run the test: it ended, or stalled, without a result"),
    }
