"""The stages from end to end on applications built unlike the demo: first as they should be, then with faults."""

import pytest
from apps import checklist, shelf
from apps.server import serve
from rig import PASSWORD, Project

pytestmark = pytest.mark.sweep

SHELF = {
    "S-1": "A librarian can add a book with a title, and it is shown in the list of books.",
    "S-2": "A reader must not be able to edit a book.",
    "S-3": "The system shall refuse a book whose title is already used, and show an error message.",
    "S-4": "When a librarian deletes a book, the system shall ask for confirmation and remove it from the list.",
    "S-5": "A reader can search the books by title.",
    "S-6": "When a librarian deactivates an account, that user cannot log in.",
    "S-7": "A reader must not see the list of accounts.",
    "S-8": "When a reader logs out, they are taken to the login page.",
    "S-10": "When a librarian creates an account, that user can log in.",
    "S-11": "After logging out, a reader must log in again to see the list of books.",
    "S-9": "A book title longer than 30 characters must be rejected.",
}
CHECKLIST = {
    "C-1": "A user can add a parcel by pressing Enter, and it appears at the end of the list.",
    "C-2": "A user can rename a parcel.",
    "C-3": "The Open filter shall show only the parcels that are not done.",
    "C-4": 'The counter shall show how many parcels are open, as in "2 to go".',
    "C-5": "Clear done shall remove all done parcels and keep the open ones.",
    "C-6": "When a user presses Escape while editing a parcel, the system shall discard the change.",
    "C-7": "While there are no parcels, the counter shall be hidden.",
    "C-8": "When a user ticks a parcel, the system shall move it to the end of the list.",
}
CASES = {
    "shelf": (
        lambda: shelf.Shelf(PASSWORD),
        SHELF,
        shelf.ACTORS,
        {"S-9"},
        {"api unguarded": "S-2", "inactive may sign in": "S-6"},
        {},
    ),
    "checklist": (
        checklist.Checklist,
        CHECKLIST,
        {},
        {"C-8"},
        {"rename not stored": "C-2", "filter idle": "C-3", "counts all": "C-4"},
        {"removal not stored": "C-7"},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_what_is_met_is_proved_and_what_then_breaks_fails(case, tmp_path):
    make, requirements, actors, unmet, faults, obstacles = CASES[case]
    with serve(application := make()) as server:
        project = Project.at(tmp_path, server.url, requirements, actors)
        project.explore()
        states = {name: asset.state for name, asset in project.automate().items()}
        assert states == {name: "red" if name in unmet else "proved" for name in requirements}
        application.faults.update(faults, obstacles)
        verdicts = project.run()
    broken = unmet | set(faults.values())
    expected = {name: "failed" if name in broken else "verified" for name in requirements}
    expected |= dict.fromkeys(obstacles.values(), "unverified")  # These faults only spoil the scene.
    assert {name: verdict.determination for name, verdict in verdicts.items()} == expected
