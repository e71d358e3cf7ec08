import time
from contextlib import closing, contextmanager

import pytest
from apps.server import serve

from surveyor.sensors.support import FIRST_OPTION, Item, Tab
from surveyor.sensors.support.fields import enter
from surveyor.sensors.support.listing import Listing
from surveyor.sensors.support.settings import Settings
from surveyor.sensors.support.tab import Browsing
from surveyor.sensors.support.trouble import Blocked, Lost, Unreachable
from surveyor.sensors.support.turns import Turns
from surveyor.sensors.support.views import PATIENCE_S, View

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


@pytest.mark.parametrize(
    ("address", "words"),
    [("?page=2", "2"), ("?from=1", "next >>"), ("?from=1", "Next 50"), ("things?offset=1", "← Older entries")],
)
def test_a_record_on_a_later_page_is_not_absent(showing, address, words):
    def answer(request):
        first = f"<li>A</ul><a href={address}>{words}</a>"
        return 200, "<ul id=things>" + (f"<li>{MARKER}" if "?" in request.path else first)

    with showing(answer) as tab:
        assert (listing(tab).lacks(ITEM), listing(tab).shows(ITEM)) == (False, True)


@pytest.mark.parametrize("count", ["1–2 of 3", "Showing 1 to 2 of 1,200 entries", "1..2 out of 3", "(1-2/3)"])
def test_a_list_that_goes_on_out_of_reach_says_nothing(showing, count):
    with showing(page(f"<ul id=things><li>A<li>B</ul>{count}")) as tab, pytest.raises(Blocked, match="2 of its"):
        listing(tab).lacks(ITEM)


def test_a_count_of_all_its_rows_or_of_something_else_lets_a_list_end(showing):
    with showing(page("<ul id=things><li>A<li>B</ul><p>1-2 of 2<p>News: 1-5 of 40<p>Due 1-2/2031")) as tab:
        assert listing(tab).lacks(ITEM)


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


SIGN_IN = "<form><input name=user><input type=password><input type=submit value=Login></form>"


def test_a_sign_in_form_beside_the_content_is_no_refusal(showing):
    content = "<h1>Reports</h1><p>One<p>Two<p>Three<p>Four"
    with showing(page(f"<nav>{SIGN_IN}</nav>{content}")) as tab:
        assert (View(tab).refuses(), View(tab).is_screen("Reports")) == (False, True)
    with showing(page(f"<aside>{SIGN_IN}</aside><h1>Welcome</h1>")) as tab:
        assert View(tab).refuses()


def test_a_link_to_the_sign_in_form_is_not_the_form(showing):
    link = "<h1>Goodbye</h1><a href=/in>Sign in</a>"
    with showing(page(link)) as tab:
        assert (View(tab).asks_to_sign_in(), View(tab).shows_sign_in_form()) == (True, False)
    with showing(page(link, 404)) as tab, pytest.raises(Lost):
        View(tab).asks_to_sign_in()


def test_the_line_that_heads_a_list_of_choices_is_not_chosen(showing):
    with showing(page("<select><option value=-1>- no selection -<option value=1>Urgent</select>")) as tab:
        assert enter(tab, tab.page.locator("select"), FIRST_OPTION).label == "Urgent"


def test_an_alert_can_object_but_asks_for_no_confirmation(showing):
    with showing(page("""<button onclick="alert('A name is required')">Save</button>""")) as tab:
        tab.click(tab.page.locator("button"))
        assert (View(tab).objects("name"), View(tab).asks_for_confirmation()) == (True, False)


def test_no_message_is_expected_for_a_value_that_the_field_would_not_take(showing):
    with showing(page("<input maxlength=3><button>Save</button>")) as tab:
        enter(tab, tab.page.locator("input"), "abcd")
        tab.click(tab.page.locator("button"))
        with pytest.raises(Blocked, match="so long a value"):
            View(tab).objects()


def test_a_heading_or_a_row_on_the_next_page_is_no_objection(showing):
    rows = "<tr><td>Must do<td>today" * 12
    saved = f"<h3>By approval required</h3><table><thead><th>Name</thead>{rows}</table><p>Name is too long"
    with showing(lambda request: (200, saved if "saved" in request.path else "<a href=saved>Save</a>")) as tab:
        tab.click(tab.page.locator("a"))
        assert tab.objections() == ["Name is too long"]


def test_a_message_in_other_words_settles_nothing(showing):
    with showing(page("""<button onclick="alert('A name is required')">Save</button>""")) as tab:
        tab.click(tab.page.locator("button"))
        with pytest.raises(Blocked, match="a person must judge"):
            View(tab).objects("too long")


def test_an_error_page_that_repeats_the_address_reveals_nothing(showing):
    with showing(lambda request: (404, f"<p>There is no {request.path}")) as tab:
        tab.try_open(MARKER)
        assert not View(tab).reveals(ITEM)


def test_a_list_that_opens_without_the_record_is_not_a_refusal(showing):
    with showing(page("<h1>Things</h1><p>None yet")) as tab, pytest.raises(Blocked, match="the list opens"):
        View(tab).require_refusal()


def test_an_option_is_not_shown_by_the_list_that_offers_it(showing):
    with showing(page("<p>Priority: low. Highway</p><select><option>low<option>high</select>")) as tab:
        assert (View(tab).says_word("low"), View(tab).says_word("high")) == (True, False)


def test_a_record_is_offered_only_among_the_options(showing):
    with showing(
        page(f"{MARKER}<select id=a><option>x</select><select id=b><option>x<option>{MARKER}</select>")
    ) as tab:
        assert [View(tab).offers(tab.page.locator(control), ITEM) for control in ("#a", "#b")] == [False, True]


def test_a_page_that_shows_a_record_is_not_thereby_its_own(showing):
    with showing(page(MARKER)) as tab:
        tab.open("thing?id=1&saved=yes")
        there = [Item(ITEM.values, address=tab.page.url.replace("1&saved=yes", number)) for number in "12"]
        assert [View(tab).is_on(item) for item in there] == [True, False]


def test_what_is_still_on_its_way_is_not_taken_for_missing(showing):
    def answer(request):
        if request.path == "/slow":
            time.sleep(2 * PATIENCE_S)
            return 200, MARKER
        return 200, "<p>History</p>"

    with showing(answer) as tab:
        tab.page.evaluate("void fetch('/slow').then(reply => reply.text()).then(text => document.body.append(text))")
        assert View(tab).says(MARKER)


def test_a_row_that_another_test_moves_to_an_earlier_page_is_not_absent(showing, tmp_path):
    rows = ["Another test's", MARKER, "Last"]

    def answer(request):
        if "?" in request.path and len(rows) == 3:
            del rows[0]
        return 200, "<ul id=things><li>" + (rows[1] if "?" in request.path else f"{rows[0]}</ul><a href=?page=2>2</a>")

    with showing(answer) as tab:
        tab.browsing.bounds.turns = Turns(str(tmp_path / "turns"))
        assert not listing(tab).lacks(ITEM)


def test_only_a_page_that_came_after_the_last_write_stands_in_for_a_load(showing):
    loads = []

    def answer(request):
        loads.append(request.path)
        return 200, "<p>Things"

    with showing(answer) as tab:
        tab.open("things")
        with tab.taking_arrival():
            tab.open("things")
            assert loads.count("/things") == 1
            tab.open("things")
        tab.page.evaluate("fetch('/save', { method: 'POST' }).catch(() => null)")
        with tab.taking_arrival():
            tab.open("things")
    assert loads.count("/things") == 3
