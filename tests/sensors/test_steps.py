"""Only an assertion in a `then`, after actions that went as they were learned, can fail a requirement."""

from contextlib import closing

import pytest
from apps.server import serve

from surveyor.sensors.support import Tab
from surveyor.sensors.support.settings import Settings
from surveyor.sensors.support.steps import Job, Steps
from surveyor.sensors.support.trouble import Blocked
from surveyor.sensors.support.views import View


@pytest.fixture
def steps(browser):
    def answer(request):
        return (500, "Oops") if request.command == "POST" else (200, "<form method=post><button>Save</button></form>")

    with serve(answer) as server:
        settings = Settings.of({"target": {"url": server.url, "allow_writes": [server.url]}})
        with closing(Steps(browser, settings, Job())) as opened:
            yield opened


@pytest.mark.parametrize(("role", "raised"), [("given", Blocked), ("control", Blocked), ("then", AssertionError)])
def test_what_a_failed_assertion_means_depends_on_its_step(steps, role, raised):
    with pytest.raises(raised, match="it is so"), getattr(steps, role)("it is so"):
        raise AssertionError


def test_a_check_after_an_action_that_went_astray_fails_nothing(steps):
    with steps.when("ann saves"):
        steps.doubt("the form has a new field")
    with pytest.raises(Blocked, match="a new field"), steps.then("it is listed"):
        raise AssertionError


def test_an_attempt_that_crashes_the_application_was_not_refused(steps):
    (tab := Tab(steps)).open("")
    with pytest.raises(Blocked, match="a crash"), steps.attempt("ann saves"):
        tab.click(tab.page.locator("button"))


@pytest.mark.parametrize(("notice", "raised"), [("That key opens nothing", Blocked), ("Saved", AssertionError)])
def test_a_notice_in_unknown_words_is_not_the_lack_of_an_error_message(steps, notice, raised):
    (tab := Tab(steps)).open("")
    tab.page.set_content(f"<p role=alert></p><button onclick='this.previousSibling.append(`{notice}`)'>Go</button>")
    tab.click(tab.page.locator("button"))
    with pytest.raises(raised), steps.then("an error is shown"):
        assert View(tab).objects()
