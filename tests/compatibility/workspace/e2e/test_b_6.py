"""B-6: The system shall reject a project that has no name."""

import pytest

from pages.project import ProjectPages


@pytest.mark.requirement("B-6")
def test_system_shall_reject_project_that_has_no_name(scene):
    with scene.given("olivia (owner) is signed in"):
        olivia = scene.actor("olivia")
    with scene.given("olivia has added a project"):
        project = scene.sample("project")
        ProjectPages(olivia).new().fill(project).submit()
        ProjectPages(olivia).confirm(project)
    with scene.attempt("olivia tries to add a project whose Name is empty"):
        invalid_project = scene.sample("project")
        invalid_project = scene.spoiled(invalid_project, {"name": ""})
        ProjectPages(olivia).new().fill(invalid_project).submit()
    with scene.then("the list has the project, and nothing new"):
        seen = ProjectPages(olivia.afresh()).listing()
        seen.still_shows(project)
        assert seen.lacks(invalid_project, "description")
