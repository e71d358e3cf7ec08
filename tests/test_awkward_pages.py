"""The stages from end to end on pages that are more than links and plain forms."""

import pytest
from apps.journal import ACTORS, Journal
from apps.server import serve
from apps.stall import Stall
from apps.studio import Studio
from rig import Project

pytestmark = pytest.mark.sweep

REQUIREMENTS = {
    "W-1": "A user can add an event with a title and notes.",
    "W-2": "A user can add a venue with a name and a floor plan.",
    "W-3": "A user can set the status of an event to Cancelled.",
    "W-4": "A user can export the list of events as a CSV file.",
    "W-5": "A user can select several events and delete them.",
    "W-6": "The system shall reject an event that has no title.",
}
FAULTS = {"change lost": "W-3", "export empty": "W-4", "only first deleted": "W-5"}


def test_awkward_pages_are_learned_proved_and_seen_to_break(tmp_path):
    with serve(studio := Studio()) as server:
        project = Project.at(tmp_path, server.url, REQUIREMENTS)
        app = project.explore()
        assert {entity.name: entity.needs for entity in app.entities} == {"event": ["venue"], "venue": []}, app.gaps
        assets = project.automate()
        assert {name: asset.reason or asset.state for name, asset in assets.items()} == dict.fromkeys(
            REQUIREMENTS, "proved"
        )
        studio.faults.update(FAULTS)
        for records in studio.records.values():  # As on a fresh system, there is no venue to choose.
            records.clear()
        verdicts = project.run("W-1", *FAULTS.values())
    expected = {"W-1": "verified"} | dict.fromkeys(FAULTS.values(), "failed")
    assert {name: verdict.determination for name, verdict in verdicts.items()} == expected


def test_a_list_behind_an_index_and_a_switch_that_each_actor_has_alone(tmp_path):
    requirements = {
        "J-1": "When a reader stars the author's article, it is listed among their starred articles.",
        "J-2": "A reader can search the articles by title.",
    }
    with serve(Journal()) as server:
        project = Project.at(tmp_path, server.url, requirements, ACTORS)
        app = project.explore()
        (article,) = app.entities
        # The box that only looks for people takes a name, and is no way to share.
        assert article.actions == ["create", "delete", "toggle", "search"], app.gaps
        assert (article.listing.reach[0].text, article.switches[0].personal) == ("report/1", True)
        assert {name: asset.reason or asset.state for name, asset in project.automate().items()} == dict.fromkeys(
            requirements, "proved"
        )


def test_the_habits_of_an_older_console_and_a_button_known_only_by_its_verb(tmp_path):
    requirements = {"S-1": "When a user shelves a ware, it is no longer listed."}
    with serve(stall := Stall()) as server:
        project = Project.at(tmp_path, server.url, requirements)
        (ware,) = project.explore(wanted=requirements.values()).entities
        assert (ware.name, ware.actions) == ("ware", ["create", "update", "delete", "shelve"])
        assert [field.label for field in ware.create.fields] == ["Name", "Unit price", "Fragile"]
        assert (int(stall.wares["1"]["price"]) > 100, stall.wares["2"]) == (True, {})
        assert not any(path.startswith("/auction") for _, path in server.received)
        assert project.automate()["S-1"].state == "proved"
        stall.shelves = False
        assert project.run()["S-1"].determination == "failed"
