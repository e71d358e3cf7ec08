"""variant-project-outsider-writes: An outsider cannot change a project."""

import pytest

from pages.project import ProjectPages


@pytest.mark.requirement("variant-project-outsider-writes")
def test_outsider_cannot_change_project(scene):
    with scene.given("olivia (owner) is signed in"):
        olivia = scene.actor("olivia")
    with scene.given("olivia has added a project"):
        project = scene.sample("project")
        ProjectPages(olivia).new().fill(project).submit()
        ProjectPages(olivia).confirm(project)
    with scene.given("zara (outsider) is signed in"):
        zara = scene.actor("zara")
    with scene.control("the project is not open to all: zara cannot see it unshared"):
        seen = scene.view_record(zara, project)
        assert not seen.reveals(project)
    with scene.attempt("zara tries to change the Name of the project, in the browser and by sending the request directly"):
        changed_project = scene.changed(project, "name")
        held = scene.hold(olivia, lambda: ProjectPages(olivia).edit(project).fill(changed_project, "name").submit())
        intruder = scene.stand_in(zara, permitted=olivia)
        scene.try_to(lambda: ProjectPages(intruder).edit(project).fill(changed_project, "name").submit())
        scene.send(intruder, held)
    with scene.then("the project has its old Name"):
        seen = ProjectPages(olivia.afresh()).listing()
        assert seen.shows(project, "name")
    with scene.control("the same works for olivia"):
        scene.send(olivia, held)
        seen = ProjectPages(olivia.afresh()).listing()
        assert seen.shows(changed_project, "name")
    with scene.control("the address of the project is known"):
        ProjectPages(olivia).confirm(changed_project)
