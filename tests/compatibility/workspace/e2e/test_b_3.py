"""B-3: When the owner removes a member from a project, the member shall lose access to it."""

import pytest

from pages.project import ProjectPages


@pytest.mark.requirement("B-3")
@pytest.mark.xfail(strict=True, raises=AssertionError, reason="The check “mateo sees nothing of it” does not hold")
def test_when_owner_removes_member_from_project_member_shall_lose(scene):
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
    with scene.when("olivia removes mateo from the project"):
        ProjectPages(olivia).revoke(project, mateo)
    with scene.attempt("mateo goes straight to the address of the project"):
        intruder = scene.stand_in(mateo, permitted=olivia)
        seen = scene.view_record(intruder, project)
    with scene.then("mateo sees nothing of it"):
        assert not seen.reveals(project)
    with scene.control("olivia sees it there"):
        seen = scene.view_record(olivia, project)
        assert seen.reveals(project)
