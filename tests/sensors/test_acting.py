"""Binding a written step's words to one control."""

import json

import pytest
from apps.memos import Memos
from apps.server import serve

from surveyor.sensors.browser import chromium
from surveyor.sensors.support.acting import Play
from surveyor.sensors.support.scene import Scene, Suite
from surveyor.sensors.support.settings import Settings
from surveyor.sensors.support.steps import Job
from surveyor.sensors.support.trouble import Blocked, Lost


@pytest.fixture
def stage(tmp_path):
    (tmp_path / "steps.json").write_text(json.dumps({"templates": {"name": "{marker}"}, "avoid": ["pay"]}))
    with serve(Memos()) as server, chromium() as browser:
        settings = Settings.of({"target": {"url": server.url, "allow_writes": [server.url]}})
        scene = Scene(browser, Suite(settings, tmp_path, None), Job())
        scene.find_ms = 300
        play, tab = Play(scene, str(tmp_path / "steps")), scene.visitor()
        with scene.when("the test runs"):
            play.go(tab, "/widgets")
        yield play, tab
        scene.close()


def test_controls_are_found_by_what_a_person_would_call_them(stage):
    play, tab = stage
    for method, options, said in [
        (play.fill, {"name": "Nickname", "value": "{name}"}, "nick {name}"),
        (play.fill, {"name": "a note", "value": "b", "within": "frame", "holding": "Notes"}, "note b"),
        (play.fill, {"name": "Quantity", "value": "3"}, "quantity 3"),
        (play.click, {"name": "Remove", "within": "row", "holding": "Pears"}, "pears go"),
        (play.click, {"name": "Remove", "nth": 1}, "apples go"),
        (play.choose, {"name": "Size", "value": "large"}, "size Large"),
        (play.choose, {"name": "Colour", "value": "Teal"}, "teal it is"),
        (play.upload, {"name": "Picture", "file": "{name}.txt"}, "file {name}.txt"),
        (lambda tab, **it: [play.click(tab, **it) for _ in range(2)], {"name": "Archive"}, "archived"),
    ]:
        method(tab, **options)
        assert tab.page.inner_text("output") == play.values.of(said)
    assert play.sees(tab, "Framed words")
    assert play.holds(tab, name="Size", value="Large")
    play.click(tab, name="Export")
    assert play.downloads(tab, "*.csv", "Welcome")
    assert not play.downloads(tab, "*.pdf")


def test_what_a_page_shows_and_never_stored_is_not_entered_again_for_the_fresh_look(stage):
    play, tab = stage
    play.fill(tab, name="Keepsake", value="{name}")
    play.press(tab, "enter")
    assert play.tells(tab, "{name}")
    assert not play.sees(tab, "{name}")


def test_nothing_is_guessed(stage):
    play, tab = stage
    with pytest.raises(Lost, match=r"2 things fit control “Remove”: .*Apples.*Pears.*Say which"):
        play.click(tab, name="Remove")
    with pytest.raises(Lost, match=r"no control “Star” .* The nearest: “Unstar”"):
        play.click(tab, name="Star")
    with pytest.raises(Lost, match="has no option “Huge”"):
        play.choose(tab, name="Size", value="Huge")
    with pytest.raises(Blocked, match="left alone"):
        play.click(tab, name="now")
    with pytest.raises(Blocked, match="nobody has seen “Plums”"):
        play.sees(tab, "Plums", negated=True)
    with pytest.raises(Blocked, match="no file"):
        play.upload(tab, name="Picture", file="../support/words.json")
    assert tab.page.inner_text("output") == ""
