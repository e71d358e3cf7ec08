"""Real npm packages and a real browser, against applications as they are and as they should not be."""

import json
import shutil

from apps.lobby import TOTP, Lobby
from apps.server import serve, writes
from rig import PASSWORD
from suites import Automated, left_behind, play

from surveyor.core.scenarios import Scenarios
from surveyor.sensors.support.secrecy import spellings

TWO_STEPS = """\
class SignIn(SignInPage):
    home = ""

    def form(self):
        self.tab.open("")
        return Form(self.tab, {"username": self.page.get_by_label("Email")}, send=lambda: self.tab.press("Enter"))
"""
GREETED = """\
def test_it(scene):
    with scene.given("ann is signed in"):
        ann = scene.actor("ann")
    with scene.then("a new window greets her"):
        assert scene.view(ann.afresh(), "rota").says("Hello, ann")
"""
SHOWN = """\
def test_it(scene):
    with scene.then("its worker has tried"):
        assert scene.view(scene.visitor(), "busy").says("Tried")
"""
OPENS = """\
def test_it(scene):
    with scene.given("ann is signed in"):
        ann = scene.actor("ann")
    with scene.attempt("she opens it"):
        seen = scene.view(ann, "{}")
    with scene.then("she sees no secret"):
        assert {}seen.says("Secret")
"""
ONE_STEP = TWO_STEPS.replace('"Email")', '"Email"), "password": self.page.get_by_label("Password")')
BUSY = {
    "/busy": "<script>new SharedWorker('/busy.js').port.onmessage = () => document.write('Tried')</script>",
    "/busy.js": """onconnect = (event) => fetch("/sneaked", { method: "POST" }).catch(() => {}).then(() => {
      new WebSocket("/sneaked").onclose = () => event.ports[0].postMessage(1);
    })""",
}


def test_it_type_checks_and_passes_and_goes_red_when_it_should(project, board):
    scenarios = project.workspace.require(Scenarios)
    scenarios.scenarios = [one for one in scenarios.scenarios if one.requirement in ("B-2", "B-3", "B-5")]
    project.workspace.save(scenarios)

    result = project.surveyor("typescript", "--check", "--json")
    assert result.status == 0, result.out
    statuses = {test["name"].partition(":")[0]: test["status"] for test in result.json["tests"]}
    assert statuses == {"B-2": "passed", "B-3": "known_defect", "B-5": "passed"}
    left = left_behind(project) + result.out + result.err
    assert 'Fill \\"olivia\\"' in left
    assert not [spelling for spelling in spellings(PASSWORD) if spelling in left]
    assert not (project.root / "e2e-ts/package-lock.json").exists()

    shutil.rmtree(project.root / "e2e")
    board.faults |= {"delete unguarded", "revocation mended"}  # The first shows only in the request that is replayed.
    found = play(project, "b-2", "b-3")
    assert "Seen: None of the" in found["B-2"]
    assert "The known defect is gone" in found["B-3"]

    board.received.clear()
    config = json.loads((project.root / "surveyor.yaml").read_text())
    config["target"]["allow_writes"] = []
    (project.root / "surveyor.yaml").write_text(json.dumps(config), encoding="utf-16")
    assert "allow_writes does not name the target" in play(project, "b-5")["B-5"]
    assert writes(board) == [("POST", "/login")]

    # A known defect excuses nothing else, and an origin that is not named is not reached.
    with serve(lambda _: (200, "")) as other, serve(lambda _: (302, "", {"Location": other.url})) as moved:
        (project.root / "surveyor.yaml").write_text(json.dumps(config).replace(board.url, moved.url))
        assert "could not be loaded" in play(project, "b-3")["B-3"]
    assert moved.received
    assert not other.received
    assert "ERR_CONNECTION_REFUSED" in play(project, "b-3")["B-3"]


def test_it_signs_in_to_a_staging_system_and_never_repeats_a_wrong_password(tmp_path, monkeypatch):
    lobby = Lobby("steps", code="boxes")
    monkeypatch.setenv("TEST_TOTP", TOTP)

    def answer(request):
        if request.path in BUSY:
            return 200, BUSY[request.path], {"Content-Type": "text/javascript"} if ".js" in request.path else {}
        return lobby(request) if request.headers["X-Env"] == "staging" else (404, "")

    with serve(answer) as server:
        project = Automated.at(tmp_path, server.url, "")
        staging = {"url": server.url, "headers": {"X-Env": "staging"}, "reset": "echo done >> resets"}
        ann = {"username": "ann", "password_env": "TEST_PASSWORD", "totp_env": "TEST_TOTP"}
        config = {"version": 1, "target": {"url": server.url}, "environments": {"staging": staging}}
        (tmp_path / "surveyor.yaml").write_text(json.dumps(config | {"actors": {"ann": ann}}))
        project.holding({"L-1": GREETED, "L-2": GREETED, "L-3": SHOWN}, {"pages/sign_in.py": TWO_STEPS})

        result = project.surveyor("typescript", "--check", "--env", "staging")
        assert (result.status, lobby.passwords_sent["ann"]) == (0, 1), result.out
        found = play(project, "l-1", "l-2", SURVEYOR_ENV="staging", TEST_PASSWORD="not-it-at-all")
    assert "could not sign in" in found["L-1"]
    assert "could not sign in earlier" in found["L-2"]
    assert "/sneaked" not in {path for _, path in server.received}
    assert lobby.failures["ann"] == 1
    assert (tmp_path / "resets").read_text() == "done\n" * 2


def test_an_ended_session_or_missing_data_is_no_pass_and_no_failure(tmp_path):
    sessions = set()
    door = "<form method=post><input aria-label=Email><input aria-label=Password type=password><button>Sign in</button>"

    def answer(request):
        if request.command == "POST":
            sessions.add(cookie := f"id={len(server.received)}")
            return 303, "", {"Location": "/", "Set-Cookie": cookie}
        if request.path == "/too-late":
            sessions.discard(request.headers.get("Cookie"))
        home = "<a href=/out>Sign out</a>" if request.headers.get("Cookie") in sessions else door
        pages = {"/": (200, home), "/empty": (200, "Nothing<script>fetch('/data')</script>"), "/data": (503, "")}
        return pages.get(request.path, (403, "Forbidden"))

    cases = [("shut", "not "), ("too-late", "not "), ("too-late", ""), ("empty", "not ")]
    with serve(answer) as server:
        project = Automated.at(tmp_path, server.url, "", {"ann": "member"})
        tests = {f"M-{number}": OPENS.format(*case) for number, case in enumerate(cases)}
        project.holding(tests, {"pages/sign_in.py": ONE_STEP})
        result = project.surveyor("typescript", "--check", "--json")
    said = [test["message"] for test in result.json["tests"]]
    assert [test["status"] for test in result.json["tests"]] == ["passed", "failed", "failed", "failed"], said
    assert all("ended during the test" in message for message in said[1:3])
    assert "data could not be loaded (status 503)" in said[3]
