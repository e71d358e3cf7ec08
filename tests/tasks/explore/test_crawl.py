"""Large applications and endless ones. The usual length of a crawl is cut to four pages here."""

import time

import pytest
from apps.server import serve
from apps.warren import Warren
from rig import Project

from surveyor.core.config import load_config
from surveyor.core.findings import Findings
from surveyor.interfaces.finding import of_exploring
from surveyor.sensors.support.settings import Settings
from surveyor.tasks.explore import crawl, explore
from surveyor.tasks.explore.hunting import hunt


@pytest.fixture(autouse=True)
def short(monkeypatch):
    monkeypatch.setattr(crawl, "_FIRST_PAGES", 4)


def test_a_wide_crawl_goes_on_and_deeper_and_a_usual_one_keeps_what_is_wanted_of_it(tmp_path):
    with serve(warren := Warren(7, branches=(1, 1))) as server:
        wide = (project := Project.at(tmp_path, server.url, "")).explore(wide=True)
        *rooms, deepest = warren.rooms.values()
        usual = project.explore(anew=True, wanted=[f"A clerk can open {deepest.name}."])
    assert ([f"/{screen.address}" for screen in wide.screens], wide.gaps) == (list(warren.rooms), [])
    assert [f"/{screen.address}" for screen in usual.screens] == [room.path for room in (*rooms[:4], deepest)]


def test_pages_without_end_are_left_when_they_show_nothing_new(tmp_path):
    def calendar(request):
        return 200, f"<h1>Calendar</h1><a href={request.path}soon/>New day</a> <a href={request.path}late/>New week</a>"

    with serve(calendar) as server:
        app = Project.at(tmp_path, server.url, "").explore(wide=True)
    assert (len(app.screens), app.gaps) == (4, ["As visitor, the crawl stopped with links left to follow."])


def test_a_budget_that_runs_out_names_what_was_not_reached(tmp_path, monkeypatch):
    def spending_all_at(words):
        def progress(line):
            if words in line:
                monkeypatch.setattr(time, "monotonic", lambda clock=time.monotonic: clock() + 1000)

        return progress

    with serve(warren := Warren(9, branches=(8, 8), forms=2)) as server:
        config = load_config(Project.at(tmp_path, server.url, "").root)
        home, first, *rest = paths = list(warren.rooms)
        app = explore(config, None, spending_all_at(first), wide=True)
        done, _ = hunt(config, app, Findings(), spending_all_at("trying to"), budget=300)
    reply = of_exploring(app, Settings.of(config.model_dump()), [], done)
    left = {one["part"]: [url.removeprefix(server.url) for url in one["urls"]] for one in reply.fields["unreached"]}
    assert (left["the crawl"], left["learning forms"], reply.fields["complete"]) == (rest, [first], False)
    assert set(left["links, searches and views"]) == set(left["accessibility"]) == {home, first}
    named = ", ".join(path[1:] for path in paths[2:7])
    assert f"warning The time ran out with 7 pages left for the crawl as visitor: {named} and 2 more." in reply.lines
