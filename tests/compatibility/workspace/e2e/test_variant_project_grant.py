"""variant-project-grant: Sharing a project lets nobody else in, and opens no other."""

import pytest

from pages.project import ProjectPages
from support import declared


@pytest.mark.requirement("variant-project-grant")
def test_sharing_project_lets_nobody_else_in_and_opens_no_other(scene):
    with scene.given("mateo (member) is signed in"):
        mateo = scene.actor("mateo")
    with scene.given("olivia (owner) is signed in"):
        olivia = scene.actor("olivia")
    with scene.given("olivia has added a project"):
        project = scene.sample("project")
        ProjectPages(olivia).new().fill(project).submit()
        ProjectPages(olivia).confirm(project)
    with scene.given("olivia has added a second project"):
        second_project = scene.sample("project")
        ProjectPages(olivia).new().fill(second_project).submit()
        ProjectPages(olivia).confirm(second_project)
    with scene.given("zara (outsider) is signed in"):
        zara = scene.actor("zara")
    with scene.then("mateo cannot see the project before it is shared"):
        declared.sustain(scene, "permit")
        scene.doubt("nothing says that the project is closed to mateo, so it counts as open to all if mateo can see it")
        intruder = scene.stand_in(mateo, permitted=olivia)
        seen = scene.view_record(intruder, project)
        assert not seen.reveals(project)
    with scene.when("olivia shares the project with mateo"):
        ProjectPages(olivia).grant(project, mateo)
    with scene.control("mateo can see the project"):
        seen = scene.view_record(mateo, project)
        assert seen.reveals(project)
    with scene.then("zara cannot see the project"):
        declared.sustain(scene, "permit")
        intruder = scene.stand_in(zara, permitted=olivia)
        seen = scene.view_record(intruder, project)
        assert not seen.reveals(project)
    with scene.then("mateo cannot see the second project, as a member of the project"):
        declared.sustain(scene, "permit")
        intruder = scene.stand_in(mateo, permitted=olivia)
        seen = scene.view_record(intruder, second_project)
        assert not seen.reveals(second_project)
    with scene.control("olivia can see the second project"):
        seen = scene.view_record(olivia, second_project)
        assert seen.reveals(second_project)
