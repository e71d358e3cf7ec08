"""B-2: A member must not be able to delete a project."""

import pytest

from pages.project import ProjectPages


@pytest.mark.requirement("B-2")
def test_member_must_not_be_able_to_delete_project(scene):
    with scene.given("olivia (owner) is signed in"):
        olivia = scene.actor("olivia")
    with scene.given("olivia has added a project"):
        project = scene.sample("project")
        ProjectPages(olivia).new().fill(project).submit()
        ProjectPages(olivia).confirm(project)
    with scene.given("mateo (member) is signed in"):
        mateo = scene.actor("mateo")
    with scene.given("the project is shared with mateo, who can see it"):
        ProjectPages(olivia).grant(project, mateo)
        seen = scene.view_record(mateo, project)
        assert seen.reveals(project)
    with scene.given("olivia has added a second project"):
        second_project = scene.sample("project")
        ProjectPages(olivia).new().fill(second_project).submit()
        ProjectPages(olivia).confirm(second_project)
    with scene.attempt("mateo tries to delete the project, in the browser and by sending the request directly"):
        held = scene.hold(olivia, lambda: ProjectPages(olivia).delete(project))
        intruder = scene.stand_in(mateo, permitted=olivia)
        scene.try_to(lambda: ProjectPages(intruder).delete(project))
        scene.send(intruder, held)
    with scene.then("the list still has the project"):
        seen = ProjectPages(olivia.afresh()).listing()
        assert seen.shows(project)
    with scene.control("the same works for olivia"):
        scene.send(olivia, held)
        seen = ProjectPages(olivia.afresh()).listing()
        seen.still_shows(second_project)
        assert seen.lacks(project)
