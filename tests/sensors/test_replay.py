from contextlib import closing

import pytest
from apps.server import serve

from surveyor.sensors.support import Tab
from surveyor.sensors.support.replay import HeldWrite
from surveyor.sensors.support.settings import Settings
from surveyor.sensors.support.tab import Browsing
from surveyor.sensors.support.trouble import Blocked

TOKEN = "0123456789abcdefXYZ"


def bodies_sent(browser, page, headers):
    bodies = []

    def answer(request):
        bodies.extend([request.body] * (request.command == "POST"))
        return 200, page, headers

    with serve(answer) as server:
        settings = Settings.of({"target": {"url": server.url, "allow_writes": [server.url]}})
        with closing(Browsing(browser, settings)) as browsing:
            write = HeldWrite(f"{server.url}/save", "POST", {}, "name=x&%40csrf=of-another-actor", server.url)
            write.send_as(Tab(browsing, "ravi"), "")
    return bodies


@pytest.mark.parametrize(
    ("page", "headers"),
    [
        (f"<input type=hidden name=@csrf value={TOKEN}>", {}),
        (f"<script>window.config = {{csrfToken: '{TOKEN}'}}</script>", {}),
        ("<h1>Home</h1>", {"Set-Cookie": f"_csrf={TOKEN}; HttpOnly"}),
    ],
)
def test_a_request_is_sent_with_the_actors_own_token(browser, page, headers):
    assert bodies_sent(browser, page, headers) == [f"name=x&%40csrf={TOKEN}"]


def test_a_request_that_would_fail_for_want_of_a_token_is_no_attempt(browser):
    with pytest.raises(Blocked, match="forgery token"):
        bodies_sent(browser, "<h1>Home</h1>", {})
