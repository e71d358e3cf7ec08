"""Written steps from the feature file to the verdict, on an application that says "saved" whatever it does."""

import pytest
from apps.memos import ACTORS, Memos
from apps.server import serve, writes
from rig import Project, quiet

from surveyor.core.assets import Assets
from surveyor.core.config import load_config
from surveyor.core.knowledge import Knowledge
from surveyor.core.scenarios import Scenarios
from surveyor.tasks.bdd import write_scenarios
from surveyor.tasks.engine.steps import read_written
from surveyor.tasks.run import run_suite

SAVING = """Given I am signed in as the editor
    When I fill in "Title" with "{title}"
    And I press "Save\""""
FEATURE = f"""Feature: Memos
  @W-1
  Scenario: A memo is kept
    {SAVING}
    Then I see "{{title}}"
  @W-2
  Scenario: Nothing that was stored is looked at
    {SAVING}
    Then I see "was saved"
    And I see "Memos"
  @W-3
  Scenario: A reader writes nothing
    When rob tries to fill in "Title" with "{{title}}"
    And he tries to press "Save"
    Then ann does not see "{{title}}" in the list
  @W-4 @proposed
  Scenario: Drafts are the editor's
    Then rob cannot open "/drafts"
  @W-5
  Scenario: A slip in the address
    Then rob cannot open "/darfts"
  @W-6
  Scenario: The next page is no evidence either
    When ann goes to "/drafts"
    And she fills in "Title" with "{{title}}"
    And she presses "Save"
    Then she sees "Welcome"
"""
IDS = [f"W-{number}" for number in range(1, 7)]
PATH = "e2e/features/memos.feature"


@pytest.fixture(scope="module")
def site():
    with serve(memos := Memos()) as server:
        server.faults = memos.faults
        yield server


@pytest.fixture(scope="module")
def proved(site, tmp_path_factory):
    folder, requirements = tmp_path_factory.mktemp("written"), dict.fromkeys(IDS, "Memos are whispered.")
    app = Project.at(folder, site.url, requirements, ACTORS, allow_writes=[]).explore()
    project = Project.at(folder, site.url, requirements, ACTORS)
    (folder / PATH).parent.mkdir(parents=True)
    (folder / PATH).write_text(FEATURE)
    written, actors = read_written(project.workspace, IDS), load_config(folder).actors
    project.assets = project.automate(
        scenarios=write_scenarios(project.review(), Knowledge(), app, actors, written=written)
    )
    return project


@pytest.fixture
def project(proved, site, tmp_path):
    site.faults.clear()
    site.received.clear()
    return proved.copy(tmp_path)


def test_each_scenario_gets_the_sabotage_that_it_needs(proved):
    found = {name: (asset.state, [proof.sabotage for proof in asset.proofs]) for name, asset in proved.assets.items()}
    assert found == {
        "W-1": ("proved", ["swallow"]),
        "W-2": ("unproved", []),
        "W-3": ("proved", ["permit"]),
        "W-4": ("proved", ["permit"]),
        "W-5": ("blocked", []),
        "W-6": ("unproved", []),
    }
    assert "a message is no evidence" in proved.assets["W-2"].reason
    assert "no other actor is let through" in proved.assets["W-5"].reason


def test_a_persons_steps_verify_and_a_proposal_waits(project):
    verdicts = project.run("W-1", "W-4")
    assert [(one.determination, one.basis) for one in verdicts.values()] == [
        ("verified", "authored"),
        ("unverified", "proposed"),
    ]


def test_faults_behind_a_good_face_are_caught_and_a_proposal_never_judges(project, site):
    site.faults.update(["forgetful", "open_door"])
    verdicts = project.run("W-1", "W-3", "W-4")
    assert [one.determination for one in verdicts.values()] == ["failed", "failed", "unverified"]


def test_writes_obey_allow_writes(project, site):
    project.edit("surveyor.yaml", f'"allow_writes": ["{site.url}"]', '"allow_writes": []')
    verdict = project.run("W-1")["W-1"]
    assert (verdict.basis, "allow_writes" in verdict.reason) == ("blocked", True)
    assert writes(site) == [("POST", "/login")]


def test_editing_the_steps_makes_the_proof_stale_and_a_comment_does_not(project):
    project.edit(PATH, 'Then I see "{title}"', 'Then I see "{title}" in the list')
    project.edit(PATH, "  @W-3\n", "  # A comment.\n  @W-3\n")
    workspace = project.workspace
    assets = workspace.require(Assets).as_of(read_written(workspace, IDS))
    assert [asset.requirement for asset in assets.assets if asset.state == "stale"] == ["W-1"]
    records = project.review(), workspace.require(Scenarios), assets
    (verdict,) = run_suite(workspace, load_config(project.root), *records, quiet, only=["W-1"]).requirements
    assert (verdict.determination, verdict.basis) == ("unverified", "stale")


def test_steps_do_not_speak_for_a_reworded_requirement(project):
    scenarios = project.workspace.require(Scenarios)
    scenarios.scenarios[0].text = "Memos are shouted."
    asset = project.automate("W-1", scenarios=scenarios)["W-1"]
    assert (asset.state, PATH in asset.reason) == ("stale", True)
