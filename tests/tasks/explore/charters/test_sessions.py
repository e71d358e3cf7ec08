"""Suggestions, coverage and ideas, from observations that are given."""

import pytest
from apps.attic import attic_map
from rig import Project

from surveyor.core.charters import Charter
from surveyor.core.ideas import Idea, Ideas, Origin
from surveyor.core.observations import Observation
from surveyor.flows.background import background_of
from surveyor.flows.mission import Mission
from surveyor.sensors.notebook import Notebook
from surveyor.sensors.recordings import Recording
from surveyor.tasks.explore.charters import run_recorded, suggest

REQUIREMENTS = """\
## Storage
- A-1: A porter can add a box with a name, and it appears in the list of boxes.
- A-2: The system shall reject a box that has no name.
- A-3: An auditor must not be able to delete a box.
- A-4: A porter can delete a box.
## Contents
- A-5: A porter can add a thing to a box.
- A-6: The boxing day banner shall be red.
"""


@pytest.fixture
def project(tmp_path):
    project = Project.at(tmp_path, "http://127.0.0.1:9", REQUIREMENTS, {"ada": "auditor", "ben": "porter"})
    project.workspace.save(attic_map())
    return project


def session_of(project, criteria=(), actor="ben", *, host="http://staging.test", number=7, name="storage"):
    def call(path, status=200, method="GET", **more):
        url = host + path
        return {
            "type": "network_request",
            "url": url,
            "status": status,
            "method": method,
            "resource": "document",
        } | more

    events = [
        call("/boxes/new", text="New box"),
        call("/boxes/new", method="POST", objection="A name is required"),
        {"type": "fill", "text": "Name"},
        {"type": "click", "text": "Save"},
        call("/boxes/new", 303, "POST", redirect=f"{host}/boxes"),
        call("/boxes", text="Boxes"),
        call(f"/boxes/{number}/delete", 303, "POST", redirect=f"{host}/boxes"),
        call("/keepers", 403),
        call(f"/boxes/{number}/things", 500, "POST"),
        call("/help/opening-hours", text="Opening hours"),
    ]
    notebook = Notebook()
    for at, event in enumerate(events):
        notebook.add(Observation(at=at * number, **event))
    charter = Charter(name=name, mission="Look", area="Boxes", criteria=list(criteria))
    recording = Recording("a.har", notebook.close(), [])
    return run_recorded(project.workspace, charter, background_of(Mission(project.root)), recording, actor)


def test_a_charter_is_suggested_from_the_areas_requirements_and_the_map(project):
    charter = suggest("storage", background_of(Mission(project.root)))
    assert (charter.covers, charter.actors) == (["box"], ["ben", "ada", "visitor"])
    assert [criterion.requirement for criterion in charter.criteria] == ["A-1", "A-2", "A-3", "A-4"]
    assert charter.risks[0] == "Somebody who may not is able to delete a box (A-3)"


def test_an_area_without_requirements_gets_its_criteria_from_the_map(project):
    criteria = suggest("Keepers", background_of(Mission(project.root))).criteria
    assert "Somebody can delete a keeper." in [criterion.text for criterion in criteria]


COVERAGE = {
    "A porter can add a box with a name.": "observed",
    "Boxes can be created and removed.": "observed",
    "The system shall reject a box that has no name.": "observed",
    "A porter must not see the keepers.": "observed",
    "The opening hours are shown.": "observed",
    "An auditor can add a box.": "partial",
    "A porter can add a box with a colour.": "partial",
    "A porter can rename a box.": "partial",
    "A porter can export the boxes.": "partial",
    "A porter must not add a box.": "partial",
    "The system shall reject a box whose name is longer than 20 letters.": "partial",
    "A porter can see the keepers.": "unobserved",
    "A porter can add a thing to a box.": "unobserved",
    "A porter can add an invoice with a name.": "unobserved",
    "A user can sign in.": "unobserved",
    "Der Benutzer kann Kisten anlegen.": "unobserved",
}


def test_a_criterion_is_observed_by_its_meaning_and_not_by_shared_words(project):
    coverage = session_of(project, COVERAGE).coverage
    assert {one.criterion: one.status for one in coverage} == COVERAGE
    assert all(bool(one.shown_by) == (one.status != "unobserved") for one in coverage)
    assert coverage[6].missing == ["anything about “colour”"]


@pytest.mark.parametrize(
    ("actor", "criterion", "found"),
    [
        ("ada", "An auditor must not be able to delete a box.", True),
        ("ben", "An auditor must not be able to delete a box.", False),
        ("ada", "An auditor must not be able to delete a sealed box.", False),
    ],
)
def test_a_write_that_a_criterion_plainly_forbids_is_an_anomaly(project, actor, criterion, found):
    assert ("auth-mismatch" in [one.category for one in session_of(project, [criterion], actor).anomalies]) == found


def test_ideas_are_tied_to_the_requirements_that_mean_the_same(project):
    ideas = map(Ideas(project.workspace).load, session_of(project, ["A porter can rename a box."]).ideas)
    assert {idea.title: (idea.type, *idea.requirements) for idea in ideas} == {
        "Check that one can add a box, and that it lasts": ("happy", "A-1"),
        "Check that one can delete a box, and that it lasts": ("happy", "A-4"),
        "Check that one can open the boxes": ("happy",),
        "Try empty, very long and unusual values in Name when adding a box": ("edge", "A-2"),
        "Try by hand: A porter can rename a box.": ("edge",),
        "Check that bad input is rejected with a reason when adding a box, and that nothing is kept": (
            "negative",
            "A-2",
        ),
        "Check that POST /boxes/*/things ends well, or says what went wrong": ("negative", "A-5"),
    }


def test_ideas_stay_the_same_and_an_edited_one_is_never_overwritten(project):
    first = session_of(project)
    path = Ideas(project.workspace).path(first.ideas[0])
    project.edit(path, "status: proposed", "status: rejected")
    before = project.files()
    second = session_of(project, host="https://other.test:8443", number=12)
    assert (second.ideas, second.kept, project.files()) == (first.ideas, first.ideas[:1], before)


def test_an_idea_that_was_seeded_from_a_requirement_keeps_that_origin(project):
    store, name = Ideas(project.workspace), session_of(project).ideas[0]
    (project.root / store.path(name)).unlink()
    store.add([Idea(id=name, type="edge", title="Seeded", origins=[Origin(kind="requirement", name="A-6")])])
    session_of(project)
    idea = store.load(name)
    assert (idea.title, idea.requirements[0], [o.kind for o in idea.origins]) == (
        "Seeded",
        "A-6",
        ["requirement", "charter"],
    )


def test_the_markdown_keeps_peoples_text_as_text(project):
    session = session_of(project, ["A <img src=x> | box"])
    text = (project.workspace.run_folder(session.id) / "session.md").read_text()
    assert r"A \<img src=x\> \| box" in text
    assert "It verifies no requirement." in text
