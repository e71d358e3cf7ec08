"""INV-1: Outsiders see nothing (revision 22af22a8)"""

import pytest

from pages.project import ProjectPages
from support import declared


@pytest.mark.requirement("INV-1")
def test_outsiders_see_nothing_revision_22af22a8(scene):
    with scene.given("olivia (owner) is signed in"):
        olivia = scene.actor("olivia")
    with scene.given("olivia has added a project"):
        project = scene.sample("project")
        ProjectPages(olivia).new().fill(project).submit()
        ProjectPages(olivia).confirm(project)
    with scene.given("zara (outsider) is signed in"):
        zara = scene.actor("zara")
    with scene.then("zara cannot see the project (invariant INV-1)"):
        declared.sustain(scene, "permit")
        intruder = scene.stand_in(zara, permitted=olivia)
        seen = scene.view_record(intruder, project)
        assert not seen.reveals(project)
    with scene.control("olivia can see the project"):
        seen = scene.view_record(olivia, project)
        assert seen.reveals(project)
