import codecs
import json
import zipfile

import pytest
from apps.bazaar import SESSION, Bazaar
from apps.server import serve
from rig import PASSWORD

from surveyor.core.errors import InputError
from surveyor.sensors import recordings
from surveyor.sensors.browser import chromium
from surveyor.sensors.recordings import read_recording
from surveyor.sensors.redaction import Redactor
from surveyor.sensors.support.secrecy import spellings
from surveyor.tasks.explore.charters.anomalies import classify


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """One session, as Playwright itself records it in both formats."""
    folder = tmp_path_factory.mktemp("recorded")
    with serve(Bazaar(PASSWORD)) as server, chromium() as browser:
        context = browser.new_context(record_har_path=folder / "session.har")
        context.tracing.start(screenshots=True, snapshots=True)
        page = context.new_page()
        page.goto(server.url)
        page.get_by_label("Username").fill("ann")
        page.locator("[name=p]").fill(PASSWORD)
        page.evaluate("console.error('cannot check ' + document.forms[0].p.value)")
        page.get_by_role("button", name="Log in").click()
        page.get_by_role("link", name="Orders").click()
        with page.expect_response("**/rates*"):
            page.get_by_text("Refunds").click()
        page.go_back()
        page.get_by_text("Old ones").click()
        page.screenshot()
        context.tracing.stop(path=folder / "trace.zip")
        context.close()
    return folder


def faults(recording):
    found = classify(recording.observations, slow_after_ms=60_000)
    return [(one.severity, one.key) for one in found if one.category in ("broken-link", "unexpected-state")]


def test_a_trace_and_a_har_of_one_session_show_the_same_faults(recorded):
    trace, har = read_recording(recorded / "trace.zip"), read_recording(recorded / "session.har")
    assert faults(trace) == faults(har) == [("high", "GET /api/rates"), ("medium", "GET /orders/old")]
    assert {seen.type for seen in har.observations} == {"page_load", "network_request"}
    acts = [seen.text for seen in trace.observations if seen.type in ("click", "fill")]
    assert acts == ["Username", "[name=p]", "Log in", "Orders", "Refunds", "Old ones"]
    assert len({seen.type for seen in trace.observations}) == 6


@pytest.mark.parametrize("name", ["trace.zip", "session.har"])
def test_no_secret_of_a_recording_reaches_an_observation(recorded, name):
    text = " ".join(seen.model_dump_json() for seen in read_recording(recorded / name).observations)
    assert [secret for secret in (*spellings(PASSWORD), SESSION, "t0k3n") if secret in text] == []


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("https://ann:pw@a.test/x?page=2&q=red+shoes&next=/home/", "https://a.test/x?page=2&q=red+shoes&next=/home/"),
        ("https://a.test/cb?code=123456&api_key=abc&p=hunter22", "https://a.test/cb?code=*&api_key=*&p=*"),
        ("https://a.test/#access_token=abc", "https://a.test/#access_token=*"),
        ("https://a.test/#/reset/ab12cd34?k=v", "https://a.test/#/reset/*?k=v"),
        ("https://a.test/x;jsessionid=AB12/y", "https://a.test/x/y"),
        ("https://a.test/f/9f8e7d6c5b4a39281706f5e4", "https://a.test/f/*"),
        ("https://a.test/blog/ten-best-brooms-of-2031", "https://a.test/blog/ten-best-brooms-of-2031"),
        ('bad {"password": "open sesame", "id": 3}', 'bad {"password": *, "id": 3}'),
        ("sent Bearer abc.DEF.ghi to https://a.test/?token=x", "sent Bearer * to https://a.test/?token=*"),
        ("expired: eyJhbGci.eyJzdWIi.c2ln", "expired: *"),
        ("the pin4 is wrong, says https://a.test/pin4", "the * is wrong, says https://a.test/pin4"),
        ("Basic settings of the author: none", "Basic settings of the author: none"),
    ],
)
def test_what_has_the_name_or_shape_of_a_secret_is_masked(text, masked):
    redactor = Redactor()
    redactor.password("pin4")
    assert redactor.text(text) == masked.replace("*", "[secret]")


def har(**entry):
    usual = {"startedDateTime": "2031-01-01T10:00:00Z", "request": {"method": "GET", "url": "https://a.test/é"}}
    answer = {"time": None, "response": {"status": 200, "content": {"mimeType": "text/html"}}}
    return json.dumps({"log": {"entries": [usual | answer | entry]}}, ensure_ascii=False, indent=1)


def zipped(path, name, text):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return path.read_bytes()


def test_a_har_reads_the_same_however_it_was_saved(tmp_path):
    path, text = tmp_path / "a.har", har()
    forms = [text.encode(), codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(), text.encode("utf-16")]
    for data in [*forms, zipped(path, "har.har", text)]:
        path.write_bytes(data)
        assert [(seen.type, seen.url) for seen in read_recording(path).observations] == [
            ("page_load", "https://a.test/é")
        ]


@pytest.mark.parametrize(
    ("content", "code", "cause"),
    [
        (lambda _: b"", "unsupported_format", "neither a HAR"),
        (lambda _: b"<html>", "unsupported_format", "neither a HAR"),
        (lambda _: b'{"log": []}', "unsupported_format", "neither a HAR"),
        (lambda _: b'{"log": {"entries": []}}', "empty_recording", "no request"),
        (lambda _: har()[:90].encode(), "unreadable_file", "cut short at line"),
        (lambda _: b'{"a":' * 1900, "unreadable_file", "nested too deeply|cut short"),
        (lambda _: har(request={"method": "GET"}).encode(), "unreadable_file", r"entries\[0\].request.url is missing"),
        (lambda _: har(startedDateTime="today").encode(), "unreadable_file", "startedDateTime is not valid"),
        (lambda _: b" " * 10_001, "file_too_large", "over 10,000 bytes"),
        (lambda path: zipped(path, "a.trace", "\n" * 10_001), "file_too_large", "when unpacked"),
        (lambda path: zipped(path, "a.har", " " * 10_001), "file_too_large", "when unpacked"),
        (lambda path: zipped(path, "a.trace", "{}\n{")[:-30], "unreadable_file", "damaged"),
        (lambda path: zipped(path, "a.trace", "{}\n{"), "unreadable_file", "line 2 of a.trace"),
        (lambda path: zipped(path, "a.txt", ""), "unsupported_format", "neither a Playwright trace"),
    ],
)
def test_what_cannot_be_read_is_refused_for_its_own_reason(tmp_path, monkeypatch, content, code, cause):
    monkeypatch.setattr(recordings, "MAX_HAR_BYTES", 10_000)
    monkeypatch.setattr(recordings, "MAX_UNPACKED_BYTES", 10_000)
    (path := tmp_path / "recording").write_bytes(content(path))
    with pytest.raises(InputError, match=cause) as refusal:
        read_recording(path)
    assert refusal.value.code == code
