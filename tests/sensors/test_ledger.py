"""Which writes are the same act, and what each answer settles. `test_writes.py` has them from a real browser."""

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from surveyor.sensors.support import receipts as store
from surveyor.sensors.support.items import Sampler
from surveyor.sensors.support.secrecy import Secrets
from surveyor.sensors.support.sending import Outgoing
from surveyor.sensors.support.settings import Settings
from surveyor.sensors.support.trouble import Blocked, InDoubt
from surveyor.sensors.support.writes import Intent, Writes

URL = "http://127.0.0.1:1"


@pytest.fixture
def sampler():
    return Sampler(lambda secret: None)


@pytest.fixture
def marker(sampler):
    return sampler.item({"name": "{marker}"}, ["name"])["name"]


@pytest.fixture
def opened(tmp_path, sampler, monkeypatch):
    """Gives the writes of one more browser in the same project."""
    monkeypatch.setattr(store, "under_ci", lambda: False)
    made = []

    def writes(project=tmp_path, **receipts):
        settings = Settings.of({"target": {"url": URL}, "project": project, "receipts": receipts})
        made.append(Writes(settings, Secrets(["open-sesame"]), sampler))
        return made[-1]

    yield writes
    for one in made:
        one.close()


@pytest.fixture
def writes(opened):
    return opened()


def request(path="/save", body="", kind="fetch", method="POST", at=URL):
    return Outgoing(method, at + path, {}, body.encode(), kind)


def send(writes, outgoing=None, status=200, failure="", **intent):
    """Gives whether it was let go."""
    with writes.acting(Intent(**intent)):
        sent = writes.admit("1", outgoing or request())
    writes.answered("1", status, failure)
    return sent


def states(writes):
    return sorted("in doubt" if one.in_doubt else one.state for one in writes.receipts.all())


@pytest.mark.parametrize(
    ("status", "failure", "state"),
    [
        (200, "", "applied"),
        (303, "", "applied"),
        (307, "", "failed"),
        (308, "", "failed"),
        (400, "", "failed"),
        (502, "", "in doubt"),
        (0, "ConnectionReset", "in doubt"),
        (0, "ConnectionRefused", "in doubt"),
        (0, "NeverConnected", "failed"),
        (0, "Aborted", "unknown"),
    ],
)
def test_only_the_applications_own_answer_settles_a_write_that_left(writes, status, failure, state):
    send(writes, status=status, failure=failure)
    assert (states(writes), writes.waiting) == ([state], False)
    assert [type(one) for one in writes.trouble] == [InDoubt] * (state == "in doubt")


@pytest.mark.parametrize(
    ("second", "foreign", "same_browser", "is_blocked"),
    [
        (request("/save?b", "other"), True, False, True),
        (request("/other"), True, True, False),
        (request(method="PUT"), True, True, False),
        (request(at="http://127.0.0.1:2"), True, True, False),
        (request(body="a=1&token=bbbbbbbbbbbbbbbb"), False, True, True),
        (request(body="a=1&token=bbbbbbbbbbbbbbbb"), False, False, False),
        (request(body="a=2&token=aaaaaaaaaaaaaaaa"), False, True, False),
        (request("/save?b", "a=1&token=aaaaaaaaaaaaaaaa"), False, True, False),
        (request("/other", "a=1&token=aaaaaaaaaaaaaaaa"), False, True, False),
    ],
)
def test_a_doubt_blocks_the_same_act(opened, writes, second, foreign, same_browser, is_blocked):
    send(writes, request(body="a=1&token=aaaaaaaaaaaaaaaa"), 502, foreign=foreign)
    later = writes if same_browser else opened()
    later.trouble.clear()
    assert (send(later, second, foreign=foreign), len(later.trouble)) == (not is_blocked, is_blocked)


def test_a_write_that_carries_a_marker_is_for_that_sample_whatever_else_it_holds(writes, marker):
    send(writes, request(body=f"a={marker}"), 502, foreign=True)
    assert not send(writes, request(body=f"b={marker.upper()}"))
    assert send(writes, request(body="a=svqaaaaaaaa"), foreign=True)
    assert (writes.for_samples, writes.for_others) == (2, 0)
    assert (writes.is_sample_in(f"A {marker}"), writes.is_sample_in("A svqaaaaaaaa")) == (True, False)


def test_a_marker_tells_only_of_the_first_write_that_may_have_carried_it(writes, marker):
    for status in (307, 200, 201):
        send(writes, request(body=f"{marker} svqaaaaaaaa"), status)
    told = {one.detail[-3:]: one.markers for one in writes.receipts.all()}
    assert told == {"307": [marker], "200": [marker], "201": []}


@pytest.mark.parametrize(
    ("outgoing", "is_beacon"),
    [
        (request(kind="ping"), True),
        (request(kind="cspviolationreport"), True),
        (request("/analytics"), True),
        (request("/settings/analytics", kind="document"), False),
        (request("/bottles/rum", method="DELETE"), False),
    ],
)
def test_a_beacon_raises_no_doubt_and_an_action_is_none_whatever_its_address(writes, outgoing, is_beacon):
    send(writes, outgoing, 502, foreign=True)
    assert (send(writes, outgoing, foreign=True), writes.may_repeat) == (is_beacon, is_beacon)


def test_what_a_page_sends_of_itself_is_told_and_raises_no_doubt(writes):
    writes.admit("idle", request("/idle"))
    with writes.acting(Intent(causes=lambda one: not one.url.endswith("/other"))):
        with writes.reading():
            writes.admit("loading", request("/loading"))
        with writes.checking():
            writes.admit("checking", request("/checking"))
        writes.admit("other", request("/other"))
        writes.admit("own", request("/own"))
        writes.left_page()
        writes.admit("next", request("/next"))
        writes.admit("onward", request("/onward", kind="document"))
        with writes.acting(Intent(causes=lambda one: False)):
            writes.admit("again", request("/again"))
    writes.admit("after", request("/after", kind="document"))
    assert writes.unasked == [f"POST /{one}" for one in ("idle", "loading", "checking", "other", "next", "after")]
    writes.close()
    assert sorted(one.act for one in writes.receipts.in_doubt()) == ["POST /again", "POST /onward"]


def test_leaving_a_page_cuts_off_its_requests_but_not_the_form_that_it_sent(writes):
    with writes.acting(Intent()):
        writes.admit("script", request("/script"))
        writes.admit("form", request("/form", kind="document"))
    writes.left_page()
    assert writes.waiting
    writes.give_up()
    assert ([one.act for one in writes.receipts.in_doubt()], writes.waiting) == (["POST /form"], False)
    writes.answered("script", 200, "")
    assert states(writes) == ["applied", "in doubt"]


def test_the_requests_of_an_act_that_has_its_own_receipt_raise_no_second_doubt(writes):
    send(writes, status=502, has_receipt=True)
    assert (states(writes), writes.trouble) == (["unknown"], [])


def test_a_check_may_click_and_may_not_write(writes):
    with writes.checking():
        with writes.checking(), writes.acting(Intent()):
            pass
        with pytest.raises(Blocked), writes.acting(Intent(mutating=True)):
            pass
    assert send(writes, mutating=True)


@pytest.mark.parametrize(
    ("sent", "may_repeat"),
    [
        ("", True),
        ("sample sample", True),
        ("other", False),
        ("unasked", False),
        ("unasked sample", True),
        ("other sample", False),
    ],
)
def test_only_reads_and_the_making_of_samples_are_repeated_unasked(writes, sent, may_repeat):
    for one in sent.split():
        send(writes, foreign=one == "other", causes=lambda _, one=one: one != "unasked")
    assert (writes.may_repeat, writes.for_others) == (may_repeat, sent.count("other"))


def test_a_receipt_names_the_act_and_its_page_without_a_secret_or_a_key(writes):
    send(writes, request(f"/reset/{'a1' * 16}/open-sesame"), page=f"{URL}/form?token=abc123", foreign=True)
    send(writes, request(at="http://127.0.0.1:2"))
    other, own = sorted(writes.receipts.all(), key=lambda one: one.foreign)
    assert (own.act, own.foreign, other.act) == ("POST /reset/…/[secret]", True, "POST http://127.0.0.1:2/save")
    assert (own.page.startswith(f"{URL}/form"), "abc123" in own.page) == (True, False)
    writes.admit("long", request("/x" * 1000))
    assert ("", len("POST ") + 500) in [(one.page, len(one.act)) for one in writes.receipts.all()]


def test_a_write_does_not_leave_without_its_receipt(opened, tmp_path):
    (tmp_path / "file").touch()
    writes = opened(store="file")
    assert (send(writes), [type(one) for one in writes.trouble]) == (False, [Blocked])


def test_without_a_project_receipts_last_as_long_as_the_browser(opened, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(store, "under_ci", lambda: True)
    writes = opened(".")
    assert send(writes, foreign=True)
    writes.close()
    assert (list(tmp_path.iterdir()), writes.receipts.folder.exists()) == ([], False)


def test_a_browser_that_has_written_prunes_and_one_that_has_read_leaves_nothing(opened, writes, tmp_path, monkeypatch):
    monkeypatch.setattr(store, "KEPT", 1)
    opened().close()
    assert list(tmp_path.iterdir()) == []
    send(writes), send(writes), writes.close()
    assert states(writes) == ["applied"]


def over_socket(writes, error=None, page="/", **intent):
    with writes.acting(Intent(page=URL + page, **intent)), writes.over_socket():
        if error:
            raise error


@pytest.mark.parametrize(
    ("error", "mutating", "state"),
    [(PlaywrightTimeout(""), True, "failed"), (OSError(), True, "in doubt"), (OSError(), False, "unknown")],
)
def test_an_act_over_a_socket_is_in_doubt_if_it_was_interrupted(writes, error, mutating, state):
    with pytest.raises(type(error)):
        over_socket(writes, error, mutating=mutating)
    with writes.over_socket():
        assert states(writes) == sorted([state, "attempting"])
    assert (states(writes), writes.may_repeat) == (sorted([state, "applied"]), True)
    assert len(writes.trouble) == (state == "in doubt")


def test_a_doubt_over_a_socket_blocks_acts_on_that_page_for_anothers_record_in_any_browser(opened, writes):
    for foreign in (False, True):
        with pytest.raises(OSError):
            over_socket(writes, OSError(), mutating=True, foreign=foreign)
    over_socket(later := opened(), mutating=True)
    over_socket(later, foreign=True)
    assert later.may_repeat
    with pytest.raises(InDoubt, match="was not sent"):
        over_socket(later, mutating=True, foreign=True)
    over_socket(later, page="/other", mutating=True, foreign=True)
    over_socket(later, mutating=True)
    assert (later.may_repeat, later.for_others) == (False, 1)
