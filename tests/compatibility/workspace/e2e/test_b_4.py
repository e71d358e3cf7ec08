"""B-4: An outsider must not be able to see a project."""

import pytest

from pages.project import ProjectPages


@pytest.mark.requirement("B-4")
def test_outsider_must_not_be_able_to_see_project(scene):
    with scene.given("olivia (owner) is signed in"):
        olivia = scene.actor("olivia")
    with scene.given("olivia has added a project"):
        project = scene.sample("project")
        ProjectPages(olivia).new().fill(project).submit()
        ProjectPages(olivia).confirm(project)
    with scene.given("zara (outsider) is signed in"):
        zara = scene.actor("zara")
    with scene.attempt("zara goes straight to the address of the project"):
        intruder = scene.stand_in(zara, permitted=olivia)
        seen = scene.view_record(intruder, project)
    with scene.then("zara sees nothing of it"):
        assert not seen.reveals(project)
    with scene.control("olivia sees it there"):
        seen = scene.view_record(olivia, project)
        assert seen.reveals(project)
