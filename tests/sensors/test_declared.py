"""Declared requests and the HTTP oracle, from an actor's tab."""

import json
from contextlib import closing, contextmanager

import pytest
from apps.server import serve, writes

from surveyor.sensors.support import Item, Tab, declared, oracles
from surveyor.sensors.support.settings import Settings
from surveyor.sensors.support.tab import Browsing
from surveyor.sensors.support.trouble import Blocked, Unreachable

TITLE = 'svqabcdefgh "é" & co/1'
ANSWERS = {
    "/book": (200, json.dumps({"title": TITLE})),
    "/crash": (500, ""),
    "/gone": (404, "Nothing"),
    "/private": (302, "", {"Location": "/"}),
    "/others": (200, "<li>Somebody's book <button>Accept</button>"),
}


@contextmanager
def reader(browser, *, may_write=True):
    def answer(request):
        server.last = request
        return ANSWERS.get(request.path, (200, "Home", {"Set-Cookie": "session=ravi; HttpOnly"}))

    with serve(answer) as server:
        settings = Settings.of({"target": {"url": server.url, "allow_writes": [server.url] * may_write}})
        with closing(Browsing(browser, settings)) as browsing:
            yield Tab(browsing, "ravi"), {"book": Item({"title": TITLE}, address=f"{server.url}/books/7/")}, server


def test_a_request_carries_the_session_and_its_values_as_data_and_can_be_swallowed(browser):
    with reader(browser) as (tab, known, server):
        document = json.dumps({"id": "{book.id}", "note": "{actor.username}: {book.title}"})
        declared.send(tab, "PUT {book.address}/tags/{book.title}", known, document=document)
        assert writes(server) == [("PUT", "/books/7/tags/svqabcdefgh%20%22%C3%A9%22%20%26%20co%2F1")]
        assert json.loads(server.last.body) == {"id": 7, "note": f"ravi: {TITLE}"}
        assert server.last.headers["Cookie"] == "session=ravi"
        with tab.holding_writes() as held:
            declared.send(tab, "DELETE {book.address}", known)
        assert (len(held), len(writes(server))) == (1, 1)
        with pytest.raises(Blocked, match="got 404"):
            declared.send(tab, "POST gone", known)
        with pytest.raises(Blocked, match="might change another"):
            declared.follow(tab, known["book"], known, ("open", "others", ""), ("click", "Accept", ""))


def test_no_request_is_sent_where_writes_are_not_allowed(browser):
    with reader(browser, may_write=False) as (tab, known, server):
        with pytest.raises(Blocked, match="allow_writes"):
            declared.send(tab, "POST book", known)
        assert writes(server) == []


def test_the_oracle_tells_content_from_refusal_and_from_blindness(browser):
    with reader(browser) as (tab, known, _):
        assert oracles.answers(tab, "book", known, shows=["{book.title}"])
        assert not oracles.answers(tab, "book", known, lacks=["{book.title}"])
        assert not oracles.answers(tab, "gone", known, lacks=["{book.title}"])
        assert not oracles.answers(tab, "private", known, status=["200"], shows=["Home"])
        assert oracles.answers(tab, "private", known, status=["403", "redirect"])
        with pytest.raises(Unreachable):
            oracles.answers(tab, "crash", known, lacks=["{book.title}"])
        tab.browsing.tampering = "conceal"
        assert not oracles.answers(tab, "book", known, shows=["{book.title}"])
