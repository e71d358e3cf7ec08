"""What kind a page is, and its accessibility tree."""

from contextlib import closing

import pytest
from apps.server import serve
from rig import PASSWORD

from surveyor.sensors.browser import chromium
from surveyor.sensors.support import Tab
from surveyor.sensors.support import tab as tabs
from surveyor.sensors.support.settings import Settings
from surveyor.sensors.support.tab import Browsing
from surveyor.sensors.support.trees import tree_of
from surveyor.sensors.support.trouble import Unreachable

FORM = "<h1>Sign in</h1><form><input name=user><input type=password>{}<button>Sign in</button></form>"
NAME = "<h1>{}</h1><form><input type=email name=email><button>Continue</button></form>"
WIDGET = "<div class=h-captcha data-sitekey=k {}></div>"


@pytest.fixture(scope="class")
def show():
    page = []
    with chromium() as browser, serve(lambda request: tuple(page)) as server:
        actors = {"ann": {"username": "ann", "password_env": "TEST_PASSWORD"}}
        with closing(Browsing(browser, Settings.of({"target": {"url": server.url}, "actors": actors}))) as browsing:
            tab = Tab(browsing)

            def show(*answer):
                page[:] = answer
                tab.try_open("")
                return tab

            yield show


class TestPages:
    @pytest.mark.parametrize(
        ("kind", "answer"),
        [
            ("login", (200, FORM.format("<p>Account locked? Ask us.</p>"))),
            ("login", (200, FORM.format("<p>Wrong password. Your account will be locked after 5 tries.</p>"))),
            ("login", (200, FORM.format(WIDGET.format("data-size=invisible")))),
            ("login", (200, NAME.format("Sign in"))),
            ("login", (401, "No", {"WWW-Authenticate": "Basic realm=x"})),
            ("challenge", (200, FORM.format(WIDGET.format("")))),
            ("challenge", (200, FORM.format("<p>This account is locked.</p>"))),
            ("challenge", (503, "<p>Checking your browser before you go on.</p>")),
            ("challenge", (429, "<p>Slow down</p>")),
            ("not_found", (404, "<p>Gone</p>")),
            ("not_found", (200, "<h1>Page not found</h1>")),
            ("error", (403, "<p>No</p>")),
            ("error", (200, "<h1>Something went wrong</h1>")),
            ("ready", (200, NAME.format("Our newsletter"))),
            ("ready", (200, f"<h1>Contact</h1><textarea></textarea>{WIDGET.format('')}")),
            ("ready", (200, "<h1>Audit</h1><p>User bob was locked</p><p>Page not found</p><a href=/x>Log out</a>")),
            ("ready", (200, "<h1>500 orders</h1><label><input type=checkbox name=captcha> Use a CAPTCHA</label>")),
        ],
    )
    def test_a_page_has_a_kind(self, show, kind, answer):
        assert show(*answer).kind() == kind

    def test_a_tree_holds_the_page_and_its_frames_and_no_secret(self, show):
        secrets = ["typed: it's secret", "9021", "cookie-value-of-mine", "stored.Token-value1", "in-a-link"]
        secrets += ["JBSW Y3DP EHPK 3PXP", "ab12" * 10]
        body = f"""<h1>Profile</h1><input type=password aria-label=New value="{secrets[0]}">
        <input aria-label=Code autocomplete=one-time-code value={secrets[1]}><input aria-label=City value=Oslo>
        <p>{secrets[2]} {secrets[3]}</p><a href="/feed?page=2&token={secrets[4]}">Feed</a>
        <p>{secrets[5]}</p><p>{secrets[6]}</p><pre>{PASSWORD.replace("&", "&amp;")}</pre>
        <iframe srcdoc="<button>Inside</button>"></iframe><script>localStorage.auth = "{secrets[3]}"</script>"""
        tree = tree_of(show(200, body, {"Set-Cookie": f"id={secrets[2]}; HttpOnly"}))
        assert [secret for secret in [*secrets, PASSWORD.split()[0], "s secret"] if secret in tree] == []
        assert all(kept in tree for kept in ('heading "Profile"', "Oslo", "page=2", 'button "Inside"'))


def test_a_page_is_read_when_it_is_ready_and_has_timed_out_if_it_never_is(browser, monkeypatch):
    late = "<p>…</p><script>setTimeout(() => document.body.innerHTML = '<main>Here</main>', 800)</script>"
    pages = {"/": late, "/in": FORM.format(""), "/stuck": "<p>Loading</p>"}
    with serve(lambda request: (200, pages.get(request.path, ""))) as server:
        settings = Settings.of({"target": {"url": server.url, "ready": "main"}})
        with closing(Browsing(browser, settings)) as browsing:
            (tab := Tab(browsing)).open("")
            assert tab.probe("page") == "Here"
            monkeypatch.setattr(tabs, "READY_S", 0.1)
            tab.open("in")
            with pytest.raises(Unreachable, match=r"target\.ready"):
                tab.open("stuck")
            assert tab.kind() == "timed_out"
