"""Which sentences get a scenario on the demo's map, and which must be refused."""

import ast

import pytest
from gherkin.parser import Parser

from surveyor.core.appmap import AppMap
from surveyor.core.config import load_config
from surveyor.core.knowledge import Fact, Knowledge
from surveyor.core.record import Source
from surveyor.core.requirements import Requirement, Review
from surveyor.tasks.automate.source import names_of
from surveyor.tasks.automate.writer import TestFile
from surveyor.tasks.bdd import write_scenarios
from surveyor.tasks.review.claims import read_claims

SOURCE = Source(path="r.md", line=1)


@pytest.fixture
def app(verified):
    return verified.workspace.require(AppMap)


@pytest.fixture
def plan(verified, app):
    def planned(text, *facts, name="R-1"):
        claims, leftover = read_claims(text)
        review = Review(requirements=[Requirement(id=name, text=text, source=SOURCE, claims=claims, leftover=leftover)])
        return write_scenarios(review, Knowledge(facts=list(facts)), app, load_config(verified.root).actors)

    return planned


@pytest.mark.parametrize(
    "text",
    [
        "The owner can rename a project, and the list shows the new name.",
        "The owner can add, rename and delete a project.",
        "A member can add a task to a project.",
        "When a member completes a task, it is marked as done.",
        "The name of a project must not be longer than 60 characters.",
        "When the owner creates a project without a name, the system shall reject it and show an error message.",
        "Only the owner can change the description of a project.",
        "When the owner shares a project with a member, the member can see the project while the outsider cannot.",
        "A project shall be hidden from the outsider and from visitors.",
        "When a visitor opens a project, the system shall redirect them to the sign-in page.",
        "If a member tries to delete a project, the system shall refuse the request.",
        "After the owner signs out, the system shall ask for a login.",
        "Visitors are redirected to the sign-in page.",
        "The description of a project is optional.",
        "A project's page shows its name and description.",
        "A sign-in with an unknown username is refused with an error message.",
        "Given I am signed in as the owner, when I add a project, then I see it in the list.",
    ],
)
def test_every_check_of_a_scenario_has_a_sabotage_and_compiles(plan, app, text):
    scenario = plan(text).scenarios[0]
    assert scenario.gap is None
    checks = [step for step in scenario.steps if step.role == "then"]
    assert checks
    assert all(step.broken_by for step in checks)
    source = TestFile(scenario, "r_1", names_of(app)).source()
    assert sum(isinstance(node, ast.Assert) for node in ast.walk(ast.parse(source))) >= len(checks)


@pytest.mark.parametrize(
    ("text", "basis", "words"),
    [
        ("The owner can delete a project and its backups are shredded.", "partial", "its backups are shredded"),
        ("The owner can delete an overdue project.", "no_path", "an overdue project"),
        ("The owner can delete a project template.", "no_path", "a project template"),
        ("The owner can create a project with a name and a budget.", "no_path", "a budget"),
        ("The owner can archive a project.", "no_path", "archive"),
        ("The owner can create a project by pressing Enter.", "no_path", "Enter"),
        ("The owner can delete a project in the basement.", "partial", "the basement"),
        ("The owner can create a project, and it appears in the list of tasks.", "no_path", "tasks"),
        ("The owner can sign in with an email address and a password.", "partial", "email address"),
        ("The owner can create another user's project.", "no_path", "another user's project"),
        (
            "When the owner renames a project, the system shall show its name.",
            "partial",
            "the system shall show its name",
        ),
        ('When the owner opens a project, the page shows "Tasks" after a reload.', "partial", "after a reload"),
        ("When the owner deletes a project, it is kept.", "partial", "it is kept"),
        ("An auditor can see a project.", "no_actor", "An auditor"),
        ("A user must not be able to delete a project.", "no_actor", "A user"),
        ("When the owner deletes a project", "partial", "When the owner deletes a project"),
        ("The system shall show an error message.", "partial", "The system shall show an error message"),
    ],
)
def test_a_weak_match_is_no_match(plan, text, basis, words):
    scenario = plan(text).scenarios[0]
    assert (scenario.steps, scenario.gap.basis, scenario.gap.words) == ([], basis, words)


@pytest.mark.parametrize(
    ("text", "intruder", "cause"),
    [
        ("When the owner removes a member from a project, they cannot see it.", "mateo", "removes mateo"),
        ("When the owner removes a member from a project, that user cannot see it.", "mateo", "removes mateo"),
        ("After signing out, the owner cannot add a project.", "newcomer", "olivia signs out"),
    ],
)
def test_a_denial_after_a_change_of_rights_is_about_whoever_lost_them(plan, text, intruder, cause):
    steps = plan(text).scenarios[0].steps
    (stand_in,) = [call for step in steps for call in step.calls if call.do == "stand_in"]
    (check,) = [step for step in steps if step.role == "then"]
    assert stand_in.args["refused"] == intruder
    assert cause in steps[check.broken_by.step].text


def test_a_refusal_is_not_tested_unless_the_sentence_asks_for_one(plan):
    scenario = plan("When the owner creates a task with a title longer than 9 characters, it is saved.").scenarios[0]
    assert (scenario.steps, scenario.gap.reason) == ([], "The sentence doesn't say that this is refused.")


def test_an_error_message_is_looked_for_before_another_step_replaces_the_page(plan):
    steps = plan("A project name longer than 60 characters is rejected with an error message.").scenarios[0].steps
    roles = [step.role for step in steps]
    assert [call.do for call in steps[roles.index("attempt") + 1].calls] == ["objects"]


def test_the_projects_glossary_supplies_synonyms(plan):
    text = "The owner can delete a workspace."
    assert plan(text).scenarios[0].gap
    assert plan(text, Fact(kind="term", name="project", synonyms=["workspace"], source=SOURCE)).scenarios[0].steps


@pytest.mark.parametrize("text", ["The owner can delete a project.", '@tag | """ <b> # Scenario: must be odd'])
def test_the_official_parser_reads_each_scenario_with_its_tag(plan, text):
    (feature,) = plan(text, name="R 1@x").features.values()
    (child,) = Parser().parse(feature)["feature"]["children"]
    assert (child["scenario"]["name"], child["scenario"]["tags"][0]["name"]) == (text, "@req:R_1_x")
    assert child["scenario"]["steps"]
