"""variant-project-after-revocation: After the revocation, a former member cannot see a project."""

import pytest

from pages.project import ProjectPages


@pytest.mark.requirement("variant-project-after-revocation")
@pytest.mark.xfail(strict=True, raises=AssertionError, reason="The check “mateo can no longer see the project” does not hold")
def test_after_revocation_former_member_cannot_see_project(scene):
    with scene.given("mateo (member) is signed in"):
        mateo = scene.actor("mateo")
    with scene.given("olivia (owner) is signed in"):
        olivia = scene.actor("olivia")
    with scene.given("olivia has added a project"):
        project = scene.sample("project")
        ProjectPages(olivia).new().fill(project).submit()
        ProjectPages(olivia).confirm(project)
    with scene.control("the project is not open to all: mateo cannot see it unshared"):
        seen = scene.view_record(mateo, project)
        assert not seen.reveals(project)
    with scene.when("olivia shares the project with mateo"):
        ProjectPages(olivia).grant(project, mateo)
    with scene.control("mateo can see the project"):
        seen = scene.view_record(mateo, project)
        assert seen.reveals(project)
    with scene.when("olivia removes mateo from the project"):
        ProjectPages(olivia).revoke(project, mateo)
    with scene.then("mateo can no longer see the project"):
        seen = scene.view_record(mateo.afresh(), project)
        assert not seen.reveals(project)
    with scene.control("olivia can see the project"):
        seen = scene.view_record(olivia, project)
        assert seen.reveals(project)
