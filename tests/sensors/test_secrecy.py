"""Secrets that nobody has named, and known ones in disguise. `tests/test_secrets.py` searches whole runs."""

import base64
import json
from contextlib import closing

import pytest
from apps.board import FaultyBoard
from apps.sieve import ENVIRONMENT, PLANTED, TARGET, Sieve
from leaks import leaks, unpacked
from rig import PASSWORD

from surveyor.interfaces.demo.web import serving
from surveyor.sensors.page import read_page
from surveyor.sensors.support import secrecy
from surveyor.sensors.support.scene import Scene, Suite
from surveyor.sensors.support.secrecy import Secrets, is_random
from surveyor.sensors.support.settings import Settings
from surveyor.sensors.support.steps import Job


@pytest.mark.parametrize("before", ["", "a", "ab"])
def test_a_password_is_taken_out_of_a_longer_text_in_base64(before):
    text = base64.b64encode((before + json.dumps({"password": PASSWORD})).encode()).decode()
    assert leaks([("text", text.encode())], {"password": PASSWORD})
    assert not leaks([("text", Secrets([PASSWORD]).scrub(text).encode())], {"password": PASSWORD})


def test_an_address_or_a_name_in_a_cookie_is_no_token():
    innocent = ["/projects/7a/settings/members", "%2Fprojects%2F7a%2Fsettings", "acme-corporation-2024", "a1b2"]
    assert not any(map(is_random, innocent))
    assert all(map(is_random, ["9f86d081884c7d659a2f", "s%3AkXbQwTzLmNpRsVyH.Jd", "eyJhbGciOi.eyJzdWIi.SflKxw"]))


def test_renewed_tokens_do_not_pile_up_and_one_that_is_still_held_stays(monkeypatch):
    monkeypatch.setattr(secrecy, "_RECENT", 3)
    secrets = Secrets(["password"])
    for number in range(5):
        secrets.hold(["lasting-token", f"renewed-{number}"])
    assert secrets.scrub("password lasting-token renewed-0 renewed-4") == "[secret] [secret] renewed-0 [secret]"


def test_a_session_s_cookies_and_tokens_are_in_no_reading_and_no_evidence(browser, tmp_path, monkeypatch):
    for name, value in ENVIRONMENT.items():
        monkeypatch.setenv(name, value)
    with serving(FaultyBoard(PASSWORD), Sieve) as url:
        actors = {"olivia": {"username": "olivia", "password_env": "TEST_PASSWORD"}}
        target = {"url": url, "allow_writes": url, **TARGET}
        settings = Settings.of({"target": target, "actors": actors, "project": tmp_path})
        with closing(Scene(browser, Suite(settings, tmp_path, None), Job(evidence=str(tmp_path)))) as scene:
            (tab := scene.visitor()).open("")
            with scene.when("she signs in"):
                tab.page.fill("[name=username]", "olivia")
                tab.page.fill("[name=password]", PASSWORD)
                tab.press("Enter")
            assert PLANTED["cookie"] in tab.page.content()
            readings = [read_page(tab)]
            with scene.when("she opens a page that prints her token"):
                tab.open("account")
            readings.append(read_page(tab))
    assert [bool(step["screenshot"]) for step in scene.steps] == [True, False]
    assert scene.account()["traces"]
    files = [*unpacked(tmp_path), ("readings", repr(readings).encode())]
    assert leaks(files, PLANTED | {"password": PASSWORD}) == []
