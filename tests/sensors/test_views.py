from contextlib import closing, contextmanager

import pytest
from apps.server import serve

from surveyor.sensors.support import Item, Tab
from surveyor.sensors.support.listing import Listing
from surveyor.sensors.support.settings import Settings
from surveyor.sensors.support.tab import Browsing
from surveyor.sensors.support.trouble import Blocked, Lost, Unreachable
from surveyor.sensors.support.views import View

MARKER = "svqabcdefgh"
ITEM = Item({"name": MARKER})


@pytest.fixture
def showing(browser):
    @contextmanager
    def opened(answer):
        with (
            serve(answer) as server,
            closing(Browsing(browser, Settings.of({"target": {"url": server.url}}))) as browsing,
        ):
            (tab := Tab(browsing)).try_open("")
            yield tab

    return opened


def page(body, status=200):
    return lambda request: (status, f"<title>Things</title>{body}")


def listing(tab):
    return Listing(tab, "#things > li", "Things")


def test_a_success_message_is_no_evidence(showing):
    with showing(page(f"<p>{MARKER} was added</p><ul id=things><li>Other</li></ul>")) as tab:
        assert not listing(tab).shows(ITEM)


def test_a_record_on_a_later_page_is_not_absent(showing):
    def answer(request):
        return (
            200,
            f"<ul id=things><li>{MARKER}"
            if "page=2" in request.path
            else "<ul id=things><li>A</ul><a href=?page=2>2</a>",
        )

    with showing(answer) as tab:
        assert (listing(tab).lacks(ITEM), listing(tab).shows(ITEM)) == (False, True)


def test_a_list_without_end_says_nothing(showing):
    def answer(request):
        return 200, f"<ul id=things><li>{request.path}</ul><a rel=next href={request.path}x>Next</a>"

    with showing(answer) as tab, pytest.raises(Blocked, match="more than 25 pages"):
        listing(tab).lacks(ITEM)


def test_rows_that_have_moved_are_not_a_missing_record(showing):
    with showing(page(f"<table><tr><td>{MARKER}")) as tab, pytest.raises(Lost):
        listing(tab).shows(ITEM)


def test_an_action_on_all_rows_stops_at_somebody_elses_record(showing):
    with showing(page(f"<ul id=things><li>{MARKER}<li>Real")) as tab, pytest.raises(Blocked):
        listing(tab).require_only_samples()


def test_a_crash_is_not_a_refusal(showing):
    with showing(page("Oops", 500)) as tab, pytest.raises(Unreachable):
        View(tab).reveals(ITEM)


def test_a_page_that_opens_under_another_heading_is_not_a_refusal(showing):
    with showing(page("<h1>Accounts, read only</h1>")) as tab, pytest.raises(Lost):
        View(tab).is_screen("Manage accounts")


def test_an_open_shadow_root_is_read(showing):
    with showing(page(f"<div><template shadowrootmode=open><p>{MARKER}</p></template></div>")) as tab:
        assert View(tab).reveals(ITEM)


def test_a_read_is_tried_again_after_passing_trouble(showing):
    statuses = iter([503, 200])
    with showing(lambda request: (next(statuses, 404), "<p>Here")) as tab:
        assert (tab.traffic.status, tab.browsing.retries) == (200, 1)


@pytest.mark.parametrize("entry", ["http://h/app/", "http://h/app", "http://h/app/index.php?x=1"])
@pytest.mark.parametrize(
    "url", ["http://h/app/a/", "http://h/app/a?b=c#/d", "http://h/other", "http://h/app/#/x", "http://h/app/a:b"]
)
def test_addresses_follow_the_target_to_another_deployment(entry, url):
    address = Settings.of({"target": {"url": entry}}).relative(url)
    moved = Settings.of({"target": {"url": entry.replace("http://h", "https://staging:8443")}})
    assert moved.absolute(address) == url.replace("http://h", "https://staging:8443")
