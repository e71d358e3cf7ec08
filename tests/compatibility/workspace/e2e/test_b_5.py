"""B-5: The owner can create a project with a name, and it appears in the list of projects."""

import pytest

from pages.project import ProjectPages


@pytest.mark.requirement("B-5")
def test_owner_can_create_project_with_name_and_it_appears_in_list_of(scene):
    with scene.given("olivia (owner) is signed in"):
        olivia = scene.actor("olivia")
    with scene.when("olivia adds a project"):
        project = scene.sample("project")
        ProjectPages(olivia).new().fill(project).submit()
    with scene.then("the list has the project, with its Name"):
        seen = ProjectPages(olivia.afresh()).listing()
        assert seen.shows(project, "name")
