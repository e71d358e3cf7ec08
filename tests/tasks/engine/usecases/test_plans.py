"""What is planned on the board's map, and what must be refused."""

import ast

import pytest
import yaml

from surveyor.core.appmap import Account, AppMap, Field
from surveyor.core.config import Actor
from surveyor.core.errors import InputError
from surveyor.core.knowledge import Knowledge
from surveyor.core.record import Source
from surveyor.core.requirements import Requirement, Review
from surveyor.core.usecases import Declarations
from surveyor.tasks.automate.source import names_of
from surveyor.tasks.automate.writer import TestFile
from surveyor.tasks.bdd import write_scenarios
from surveyor.tasks.engine.planning import Vocabulary
from surveyor.tasks.engine.usecases import with_use_cases
from surveyor.tasks.review.claims import read_claims

ROLES = {"olivia": "owner", "mateo": "member", "zara": "outsider"}
MADE = "olivia creates a project"
SHARED = [MADE, "olivia invites mateo to the project", "mateo can see the project"]
ACTIONS = """
project:
  create: {http: {request: POST api/projects, json: {name: "{project.Name}", tags: ['"; import os']}}}
  rename: {http: {request: "PUT api/projects/{project.id}", form: {name: "{project.name}"}}}
  archive: {browser: [{open: "{project.address}"}, {fill: Why, with: "it's {actor.username}"}, {click: Archive}]}
"""


@pytest.fixture
def app(verified):
    return verified.workspace.require(AppMap)


@pytest.fixture
def plan(app):
    def planned(*steps, roles=ROLES, tenants=None, **more):
        actors = {
            name: Actor(role=role, username=name, password_env="X", tenant=(tenants or {}).get(name, ""))
            for name, role in roles.items()
        }
        cases = [{"id": "UC", "title": "A case", "steps": list(steps)}] * bool(steps)
        declared = Declarations.model_validate({"use_cases": cases, "actions": yaml.safe_load(ACTIONS)} | more)
        scenarios = with_use_cases([], declared, Vocabulary(app, Knowledge(), actors))
        return {one.requirement.removeprefix("variant-project-"): one for one in scenarios}

    return planned


def calls(scenario, do):
    return [call for step in scenario.steps for call in step.calls if call.do == do]


@pytest.mark.parametrize(
    "steps",
    [
        [*SHARED[:2], "mateo adds a task to the project", "mateo completes the task", "zara cannot add a task"],
        [*SHARED, "mateo cannot change the project", "olivia renames the project", "mateo cannot delete the project"],
        [*SHARED, "mateo cannot invite zara to the project"],
        [f"{MADE} over HTTP", "olivia renames the project over HTTP", "zara cannot rename the project over HTTP"],
        [MADE, MADE, "olivia deletes the second project", "olivia cannot see the second project"],
        [MADE, "olivia archives the project", {"get": "api", "as": "olivia", "lacks": "{project.name}"}],
        [MADE, {"get": "{project.address}", "as": "visitor", "status": ["redirect", 401]}],
    ],
)
def test_every_check_of_a_use_case_has_a_sabotage_and_its_test_is_python(plan, app, steps):
    scenario = plan(*steps)["UC"]
    assert scenario.gap is None
    assert all(step.broken_by for step in scenario.steps if step.role == "then")
    tree = ast.parse(TestFile(scenario, "uc", names_of(app)).source())
    assert not any(isinstance(node, ast.Import) and node.names[0].name == "os" for node in ast.walk(tree))


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        (["nina creates a project"], "Step 1: No actor"),
        (["olivia creates an invoice"], "Step 1: “invoice” matches no kind of record"),
        (["olivia deletes the project"], "No step before has made"),
        ([MADE, "mateo joins the project"], "Step 2: Exploration found no way"),
        ([MADE, "olivia deletes the project over HTTP"], "declares no request"),
        ([*SHARED[:2], "zara cannot see the project"], "No expectation after “olivia invites mateo"),
        ([*SHARED[:2], "mateo creates a project"], "No expectation after “olivia invites mateo"),
        ([MADE, "olivia archives the project", "olivia renames the project"], "No expectation after “olivia archives"),
        ([MADE, "zara cannot delete the project", "olivia renames the project"], "put it last"),
        ([MADE, "zara cannot archive the project"], "cannot tell whether"),
        ([MADE, {"get": "x/{project.colour}", "as": "zara", "status": 403}], "no field “colour”"),
        ([MADE, {"get": "x/{zara.password}", "as": "zara", "status": 403}], "has no value"),
        ([MADE, {"get": "x/{project.id}", "as": "olivia", "status": 403}], "needs `permitted`"),
    ],
)
def test_what_cannot_be_observed_is_not_planned(plan, steps, reason):
    assert reason in plan(*steps)["UC"].gap.reason


def test_a_declared_change_must_carry_the_field_that_is_checked(plan):
    actions = {"project": {"change": {"http": {"request": "PUT x", "form": {"text": "{project.description}"}}}}}
    assert "must send its name" in plan(MADE, "olivia changes the project over HTTP", actions=actions)["UC"].gap.reason


def test_only_a_step_makes_somebody_a_member(plan):
    assert calls(plan(MADE, "mateo cannot add a task to the project")["UC"], "grant") == []


def test_an_invariant_is_checked_for_each_record_after_each_action_or_else_by_itself(plan):
    checks = {"I-1": "zara cannot see any project", "I-2": "olivia can see every task", "I-3": "zara can see a ship"}
    planned = plan(MADE, MADE, invariants=[{"id": n, "title": n, "check": check} for n, check in checks.items()])
    assert [step.about for step in planned["UC"].steps if step.about] == ["I-1"] * 3
    assert ("I-1" in planned, planned["I-2"].steps[-1].about, planned["I-3"].gap.basis) == (False, "I-2", "no_path")


def test_a_use_case_cannot_bear_on_a_requirement_that_is_not_there(plan):
    with pytest.raises(InputError, match="R-9"):
        plan(use_cases=[{"id": "UC", "title": "A case", "steps": [MADE], "requirements": "R-9"}])


def test_variants_say_which_actor_they_lack(plan):
    assert {name: one.gap.basis for name, one in plan().items() if one.gap} == {
        "reader-writes": "no_actor",
        "other-tenant": "no_actor",
    }
    assert all(one.gap for one in plan(roles={"olivia": "owner", "zara": "site administrator"}).values())


def test_a_member_who_is_given_write_access_is_no_reader(plan, app):
    app.entity("project").sharing.level = "write"
    assert "“write” access" in plan(roles=ROLES | {"mateo": "reader"})["reader-writes"].gap.reason
    app.entity("project").sharing.level = "read"
    assert calls(plan()["reader-writes"], "stand_in")[0].args["refused"] == "mateo"


def test_another_tenants_actor_only_ever_tries(plan):
    planned = plan(tenants={"olivia": "a", "zara": "a", "mateo": "b"})
    assert [call.args["refused"] for call in calls(planned["other-tenant"], "stand_in")] == ["mateo"]
    assert {call.args["member"] for one in planned.values() for call in calls(one, "grant")} == {"zara"}


def test_being_seen_before_the_grant_is_a_finding_only_for_a_private_record(plan, app):
    assert len(calls(plan()["grant"], "doubt")) == 1
    form = app.entity("project").create
    form.fields.append(form.fields[0].model_copy(update={"key": "public", "label": "Public", "kind": "checkbox"}))
    form.fields[-1].aliases = []
    scenario = plan()["grant"]
    assert (calls(scenario, "doubt"), calls(scenario, "put")[0].args) == ([], {"key": "public", "value": False})
    assert len(calls(plan(roles={"olivia": "owner", "mateo": "auditor"})["grant"], "doubt")) == 1


def test_a_role_that_a_requirement_only_gives_is_tried_before_and_after(app):
    user = app.entity("project").model_copy(deep=True, update={"name": "user", "aliases": [], "sharing": None})
    user.account, fields = Account(username="name", password="description"), user.edits[0].fields
    fields.append(Field(key="team", label="Team", kind="choice", target=fields[0].target, options=["Editors"]))
    app.entities.append(user)

    def variants(text):
        claims, source = read_claims(text)[0], Source(path="r.md", line=1)
        review = Review(requirements=[Requirement(id="R-1", text=text, source=source, claims=claims)])
        actors = {"olivia": Actor(role="administrator", username="olivia", password_env="X")}
        first, *further = write_scenarios(review, Knowledge(), app, actors).scenarios
        assert first.gap is None
        return [one for one in further if one.area == "Editors"]

    gives = "When an administrator adds a user to the Editors team, that user can add projects"
    (scenario,) = variants(f"{gives}.")
    assert [step.about for step in scenario.steps if step.role == "then"] == [
        "variant-editors-before-role",
        "variant-editors-after-role",
    ]
    assert {call.actor for call in calls(scenario, "update")} == {"olivia"}
    assert variants(f"{gives}; once removed from the team, the user can no longer add them.") == []
