"""A proved suite against an application that has been redesigned, or broken, or both."""

import subprocess
from functools import partial

import pytest
import yaml
from apps.larder import Larder
from apps.server import serve
from rig import Project, quiet

from surveyor.core.assets import Assets
from surveyor.core.config import load_config
from surveyor.core.scenarios import Scenarios
from surveyor.flows.healing import relearn
from surveyor.flows.mission import Mission
from surveyor.tasks.automate.page_objects import locator, page_files
from surveyor.tasks.heal.own import Means, heal
from surveyor.tasks.run import run_suite

REQUIREMENTS = {
    "P-1": "A user can add a jar with a label, and it appears in the list of jars.",
    "P-2": "A user can change the label of a jar.",
    "P-3": "A user can delete a jar.",
    "P-4": "A user can search the jars by label.",
}
PAGE = "e2e/pages/jar.py"
PROPOSAL = ".surveyor/repairs.yaml"


@pytest.fixture(scope="module")
def proved(tmp_path_factory):
    with serve(larder := Larder()) as server:
        project = Project.at(tmp_path_factory.mktemp("larder"), server.url, REQUIREMENTS)
        project.workspace.prepare()
        project.workspace.save(project.review())
        project.explore()
        assert {asset.state for asset in project.automate().values()} == {"proved"}
        yield project, larder


@pytest.fixture
def larder(proved):
    yield proved[1]
    proved[1].changes.clear()


@pytest.fixture
def suite(proved, tmp_path):
    return proved[0].copy(tmp_path)


def healed(project, *only, **options):
    """The run's verdicts, and what healing makes of them."""
    workspace, config = project.workspace, load_config(project.root)
    records = project.review(), workspace.require(Scenarios), workspace.require(Assets)
    run = run_suite(workspace, config, *records, quiet, only=only)
    means = Means(partial(relearn, Mission(project.root)), page_files, locator)
    return {one.id: one for one in run.requirements}, heal(workspace, config, run, means, quiet, **options)


def assertions(project):
    return {name: text for name, text in project.files().items() if name.startswith("e2e/test_")}


@pytest.mark.sweep
def test_a_proposal_is_reviewed_and_applied_and_a_defect_behind_the_redesign_stays_red(suite, larder, team_server):
    for step in (
        ["init", "-q"],
        ["add", "-A"],
        ["-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "-qm."],
    ):
        subprocess.run(["git", *step], cwd=suite.root, check=True)
    larder.changes.update({"button renamed", "delete moved", "edit lost"})
    tests, page = assertions(suite), (suite.root / PAGE).read_text()

    proposed = suite.surveyor("heal", "--json", **team_server)
    assert (proposed.status, (suite.root / PAGE).read_text()) == (1, page)
    button, route = proposed.json["repairs"]
    assert '+            send=lambda: self.tab.click(self.page.get_by_role("button", name="Keep"' in button["diff"]
    assert ('name="Save"' in button["finding"], len(button["tests"]), len(route["tests"])) == (True, 3, 1)
    (unrepaired,), (question,) = proposed.json["unrepaired"], proposed.json["questions"]
    assert (unrepaired["test"].partition("::")[0], unrepaired["obstacle"]) == ("e2e/test_p_2.py", "meaning")
    assert (question["requirement"], question["case"]) == ("P-2", "semantic_change")

    reviewed = yaml.safe_load((suite.root / PROPOSAL).read_text())
    del reviewed["repairs"][route["id"]]
    (suite.root / PROPOSAL).write_text(yaml.safe_dump(reviewed))
    assert suite.surveyor("decide", question["id"], "defect", "--reason", "Edits must be kept").status == 0
    applied = suite.surveyor("heal", "--apply", PROPOSAL, "--json", **team_server)
    assert (applied.json["applied"], applied.json["written"], assertions(suite)) == (1, [PAGE], tests)
    assert "P-2" not in [one["requirement"] for one in applied.json["questions"]]
    assert suite.surveyor("heal", "--apply", PROPOSAL, "--json", **team_server).code == "stale_proposal"

    assets = {asset.requirement: asset for asset in suite.workspace.require(Assets).assets}
    assert [one.repair for one in assets["P-1"].lineage.adaptations] == [button["id"]]
    assert assets["P-2"].lineage.adaptations == assets["P-3"].lineage.adaptations == []
    assert suite.run("P-1")["P-1"].determination == "verified"


def test_a_removed_feature_and_two_equal_candidates_get_no_repair(suite, larder):
    larder.changes.update({"delete removed", "two searches", "edit lost once"})
    before = suite.files()
    verdicts, healing = healed(suite, "P-2", "P-3", "P-4", before_writing=lambda: "")
    assert {name: (one.determination, one.change) for name, one in verdicts.items()} == {
        "P-2": ("unverified", "flaky"),
        "P-3": ("unverified", "undetermined"),
        "P-4": ("unverified", "implementation"),
    }
    assert [one.obstacle for one in healing.proposal.unrepaired] == ["removed", "ambiguous"]
    assert [one.case for one in healing.proposal.questions] == ["semantic_change", "ambiguous_verdict"]
    assert (healing.written, suite.files()) == ([], before)


@pytest.mark.sweep
def test_in_a_page_object_that_a_person_edited_only_the_locator_changes(suite, larder):
    page = suite.root / PAGE
    edited = (page.read_text() + "\n# Ours: café\n").replace("\n", "\r\n")
    page.write_bytes(edited.replace('name="Delete"', 'name="Throw out"', 1).encode())
    _, healing = healed(suite, "P-3", before_writing=lambda: "")
    assert (healing.written, page.read_bytes()) == ([PAGE], edited.encode())
