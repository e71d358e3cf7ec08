"""Each way in, against a server that counts passwords and locks accounts."""

import json
import os
import stat
import subprocess
import sys
import time
from contextlib import ExitStack, closing

import pytest
from apps.lobby import MENUS, TOTP, Lobby, Provider
from apps.server import serve
from rig import PASSWORD, Project, quiet

from surveyor.core.config import load_config
from surveyor.core.errors import SurveyorError
from surveyor.sensors.browser import chromium
from surveyor.sensors.support import Scene
from surveyor.sensors.support.scene import Suite
from surveyor.sensors.support.settings import Settings
from surveyor.sensors.support.steps import Job
from surveyor.sensors.support.tab import Browsing
from surveyor.sensors.support.trouble import Blocked
from surveyor.tasks.explore.door import learn_sign_out, sign_everyone_in
from surveyor.tasks.explore.entrance import LiveSignIn, find_sign_in
from surveyor.tasks.explore.expedition import Expedition
from surveyor.tasks.explore.live import LivePages
from surveyor.tasks.explore.login import save_login

ANN = {"role": "member", "username": "ann", "password_env": "TEST_PASSWORD"}
BOB = ANN | {"role": "warden", "username": "bob"}


class Site:
    """A lobby and a project for it. It allows no writes, since signing in needs none."""

    def __init__(self, stack, root, lobby, actors, requirements="", **target):
        self.lobby, self.url, self._stack = lobby, stack.enter_context(serve(lobby)).url, stack
        self.project = Project.at(root, self.url, requirements)
        config = {"version": 1, "target": {"url": self.url, **target}, "actors": actors}
        (root / "surveyor.yaml").write_text(json.dumps(config))

    def browsing(self, browser):
        settings = Settings.of(load_config(self.project.root).model_dump())
        return self._stack.enter_context(closing(Browsing(browser, settings)))

    def enter(self, browser):
        expedition = Expedition(self.browsing(browser), load_config(self.project.root), quiet, time.monotonic() + 60)
        sign_everyone_in(expedition, find_sign_in(expedition.browsing))
        return expedition

    def scene(self, browser):
        learned = self.enter(browser).sign_in
        suite = Suite(self.browsing(browser).settings, self.project.root, lambda tab: LiveSignIn(tab, learned))
        return self._stack.enter_context(closing(Scene(browser, suite, Job())))


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setenv("TEST_TOTP", TOTP)
    with ExitStack() as stack:
        yield lambda *given, **target: Site(stack, tmp_path, *given, **target)


class TestInOneBrowser:
    @pytest.fixture(scope="class")
    @classmethod
    def browser(cls):
        with chromium() as launched:
            yield launched

    @pytest.mark.parametrize(
        ("lobby", "more"),
        [
            (Lobby("dialog"), {}),
            (Lobby("forbidden"), {}),
            (Lobby("further"), {"fields": {"company": "Acme", "Region": "South"}}),
            (Lobby("steps", code="boxes"), {"totp_env": "TEST_TOTP"}),
            (Lobby("basic"), {}),
            (Lobby("localStorage"), {}),
            (Lobby("sessionStorage"), {}),
        ],
        ids=lambda given: getattr(given, "door", ""),
    )
    def test_an_actor_gets_in_and_stays_in_a_new_context(self, browser, site, lobby, more):
        expedition = site(lobby, {"ann": ANN | more}).enter(browser)
        assert LiveSignIn(expedition.tabs["ann"].afresh(), expedition.sign_in).signed_in()
        assert not LiveSignIn(expedition.tabs["visitor"], expedition.sign_in).signed_in()
        assert lobby.failures["ann"] == 0

    @pytest.mark.parametrize("door", MENUS)
    def test_the_way_out_is_found_in_a_menu_and_serves_another_actor(self, browser, site, door):
        expedition = site(lobby := Lobby(door), {"ann": ANN, "bob": BOB}).enter(browser)
        LivePages(expedition.tabs["bob"]).follow(learn_sign_out(expedition, expedition.sign_in).moves)
        assert list(lobby.sessions.values()) == ["ann"]

    @pytest.mark.parametrize("door", ["steps", "basic"])
    def test_a_wrong_password_is_an_error_and_is_sent_once(self, browser, site, monkeypatch, door):
        monkeypatch.setenv("TEST_PASSWORD", "not-it-at-all")
        with pytest.raises(SurveyorError) as raised:
            site(lobby := Lobby(door), {"ann": ANN}).enter(browser)
        assert (raised.value.code, lobby.failures["ann"]) == ("sign_in_refused", 1)

    def test_a_wrong_totp_secret_is_named(self, browser, site, monkeypatch):
        monkeypatch.setenv("TEST_TOTP", TOTP.replace("JBSW", "AAAA").replace("period=2", "period=1"))
        with pytest.raises(SurveyorError, match=r"Invalid code.*the secret in TEST_TOTP"):
            site(lobby := Lobby(code="field"), {"ann": ANN | {"totp_env": "TEST_TOTP"}}).enter(browser)
        assert lobby.passwords_sent["ann"] == 1

    @pytest.mark.parametrize(
        ("lobby", "says", "sent"),
        [(Lobby("captcha"), "CAPTCHA", 0), (Lobby("wall"), "CAPTCHA", 0), (Lobby(code="field"), "totp_env", 1)],
        ids=["captcha", "wall", "code"],
    )
    def test_what_only_a_person_can_clear_bars_the_actor(self, browser, site, lobby, says, sent):
        expedition = site(lobby, {"ann": ANN}).enter(browser)
        assert says in expedition.sign_in.barred["ann"]
        assert (list(expedition.tabs), lobby.passwords_sent["ann"]) == (["visitor"], sent)

    def test_no_wrong_password_follows_a_warning(self, browser, site):
        (lobby := Lobby()).warns = True
        scene = site(lobby, {"ann": ANN}).scene(browser)
        scene.door(scene.visitor()).sign_in(scene.mistyped(scene.credentials("ann"), "password"))
        with pytest.raises(Blocked, match="could lock"):
            scene.mistyped(scene.credentials("ann"), "password")

    def test_a_captcha_in_place_of_a_page_is_no_refusal(self, browser, site):
        scene = site(Lobby("wall"), {}).scene(browser)
        with pytest.raises(Blocked, match="CAPTCHA"), scene.then("the visitor is turned away"):
            assert scene.view(scene.visitor(), "rota").refuses()

    def test_a_saved_session_is_private_is_not_ended_and_says_when_it_has_expired(self, browser, site):
        with serve(provider := Provider()) as service:
            lobby = Lobby("provider", provider=service.url)
            one = site(lobby, {"ann": {"username": "ann", "sign_in": "saved"}}, allow_reads=[service.url])
            with pytest.raises(SurveyorError, match="Nothing was saved"):
                save_login(one.browsing(browser), "ann", timeout=0.5)
            provider.site, provider.person = one.url, "ann"
            path = save_login(one.browsing(browser), "ann", timeout=30)
            provider.person = ""
            assert stat.S_IMODE(path.stat().st_mode) == 0o600
            subprocess.run(["git", "init", "-q"], cwd=one.project.root, check=True)
            subprocess.run(["git", "check-ignore", "-q", path], cwd=one.project.root, check=True)
            scene = one.scene(browser)
            ann = scene.actor("ann")
            assert "Hello, ann" in ann.probe("page")
            with pytest.raises(Blocked, match="all tests share"):
                scene.door(ann).sign_out()
            with pytest.raises(Blocked, match="needs a password"):
                scene.credentials("ann")
            lobby.sessions.clear()
            assert "has expired. Run `surveyor login ann`" in one.enter(browser).sign_in.barred["ann"]


@pytest.mark.sweep
def test_a_locked_actor_costs_only_their_own_requirements_and_plain_pytest_signs_in_too(site):
    (lobby := Lobby("steps", code="field")).failures["bob"] = 3
    actors = {"bob": BOB, "ann": ANN | {"totp_env": "TEST_TOTP"}}
    project = site(lobby, actors, {"L-1": "A member can sign in.", "L-2": "A warden can sign in."}).project
    project.explore()
    project.automate()
    verdicts = project.run()
    assert verdicts["L-1"].determination == "verified"
    assert (verdicts["L-2"].determination, verdicts["L-2"].basis) == ("unverified", "blocked")
    assert "locked" in verdicts["L-2"].reason
    assert lobby.passwords_sent["bob"] == 1

    # The file's own target is now somewhere else, and the variable chooses the lobby.
    config = json.loads((path := project.root / "surveyor.yaml").read_text())
    with serve(lambda request: (500, "")) as other:
        path.write_text(json.dumps(config | {"target": {"url": other.url}, "environments": {"qa": config["target"]}}))
        command, environment = [sys.executable, "-m", "pytest", "-q", "e2e"], os.environ | {"SURVEYOR_ENV": "qa"}
        done = subprocess.run(command, cwd=project.root, env=environment, capture_output=True, text=True)
    assert "1 passed" in done.stdout, done.stdout
    assert len(set(lobby.used_codes)) == len(lobby.used_codes)

    trees = list(project.workspace.root.rglob("*.aria.yaml"))
    assert {tree.parent.name for tree in trees} == {"screens", "l_1"}
    written = "".join(tree.read_text() for tree in trees)
    assert "Hello, ann" in written
    assert not any(secret in written for secret in (PASSWORD, *lobby.sessions, *dict(lobby.used_codes).values()))


WAYS = """<form><label><input type=radio name=way checked>Anonymous</label>
<label><input type=radio name=way onclick="more.hidden = false">Local account</label>
<p id=more hidden><label>Username <input name=u></label> <label>Password <input type=password name=p></label></p>
<button>Sign in</button></form>"""


def test_a_form_that_first_asks_how_to_sign_in_is_found(site, browser):
    found = find_sign_in(site(lambda request: (200, WAYS), {"ann": ANN}).browsing(browser))
    assert (found.reach[-1].target.name, found.username.words) == ("Local account", "Username")


KEYHOLE = "<form><label>Key <input type=password name=key></label><button>Enter</button></form>"
NAMED = "<form><label>Username <input name=u></label><input type=password name=p><button>Sign in</button></form>"


@pytest.mark.parametrize(("link", "is_by_key"), [("", True), ("<a href=/in>Sign in</a>", False)])
def test_a_form_for_a_key_alone_is_the_way_in_if_none_asks_for_a_name(site, browser, link, is_by_key):
    one = site(lambda request: (200, NAMED if request.path == "/in" else link + KEYHOLE), {"ann": ANN})
    assert find_sign_in(one.browsing(browser)).is_by_key == is_by_key


def test_doctor_warns_where_a_sign_in_is_asked_for_and_nobody_could(site):
    checks = (
        site(lambda request: (200, NAMED), {}, {"R-1": "A clerk can sign in."}).project.ask("doctor").fields["checks"]
    )
    assert (checks[-1]["name"], checks[-1]["status"]) == ("first page", "warning")
    assert "no actors" in checks[-1]["detail"]


class Turnstile:
    """Its first page is the sign-in form, and ends the session of whoever opens it."""

    FORM = "<form method=post><input name=username><input type=password name=p><button>Log in</button></form>"
    inside = False

    def __call__(self, request):
        if request.path == "/":
            self.inside = request.command == "POST"
            return (303, "", {"Location": "/main", "Set-Cookie": "s=1"}) if self.inside else (200, self.FORM)
        welcome = self.inside and "Cookie" in request.headers
        return (
            (200, f"<h1>{request.path}</h1><a href=/>Home</a> <a href=/more>More</a>") if welcome else (200, self.FORM)
        )


def test_a_first_page_that_ends_the_session_is_not_opened_by_a_user(site):
    screens = site(Turnstile(), {"ann": ANN}).project.explore().screens
    assert {screen.address: screen.actors for screen in screens} == {"main": ["ann"], "more": ["ann"]}
