"""What a plan lets an action reach and change, what it shows an approver, and what it rests on."""

import json

import pytest
from governing import AGENT, ME, governed_project, refused

from surveyor.core.acts import Act, Fingerprint, save_act
from surveyor.core.assessments.settings import MIRROR_URL_VARIABLE
from surveyor.core.files import write_text
from surveyor.core.governance.actions import Intent
from surveyor.core.governance.policy import NoPolicy
from surveyor.flows.governing.masking import secrets_of
from surveyor.flows.governing.planning import make_plan
from surveyor.tasks.learn.inbox import Inbox

URL, API, MODEL = (f"http://127.0.0.1:{port}" for port in (9, 8, 7))


@pytest.fixture
def project(tmp_path):
    return governed_project(tmp_path / "project")


def plan(project, action, caller=ME, environment=None, **arguments):
    return make_plan(project.workspace, Intent.of(action, arguments, environment), NoPolicy.make(), caller)


@pytest.mark.parametrize(
    ("action", "reads", "writes"),
    [
        ("run", [API, URL], [URL]),
        ("verify", [MODEL, API, URL], [URL]),
        ("login", [API, URL], []),
        ("report", [], []),
    ],
)
def test_it_reaches_only_what_the_action_needs(project, action, reads, writes):
    project.configure(model={"url": MODEL, "name": "m"}, components={"shop": {"url": URL, "api": {"url": API}}})
    made = plan(project, action)
    assert (made.reads, made.writes, "/e2e/**/*.xml" in made.may_change) == (reads, writes, bool(writes))


def test_it_is_for_one_environment_and_tells_its_flags(project):
    project.configure(environments={"staging": {"url": API}})
    made = plan(project, "run", environment="staging", headed=True)
    assert (made.title, made.reads) == ("run headed env=staging", [API])


def test_an_environment_that_a_variable_chose_is_named_in_it(project, monkeypatch):
    project.configure(environments={"staging": {"url": API}})
    monkeypatch.setenv("SURVEYOR_ENV", "staging")
    assert plan(project, "run").intent.environment == "staging"


def test_an_action_on_pages_is_refused_where_there_are_none(project):
    project.configure(target={"command": ["true"]})
    with refused("no_pages"):
        plan(project, "explore")
    assert (plan(project, "run").reads, plan(project, "plan").reads) == ([], [])


@pytest.mark.parametrize(("action", "runs"), [("run", True), ("share", True), ("explore", False), ("clean", False)])
def test_it_shows_each_program_that_will_run(project, action, runs):
    components = {
        "tool": {"terminal": {"command": ["a\nb"], "random_keys": 5}, "sensors": {"own": {}}},
        "calm": {"terminal": {"command": ["c"]}},
    }
    project.configure(components=components)
    lines = [
        r"It runs, for tool: 'a\nb'",
        "It gives the program of tool the arguments that the requirements name",
        "It types random keys into tool",
        "It runs the sensor own on tool",
        "It runs, for calm: c",
        "It gives the program of calm the arguments that the requirements name",
    ]
    assert ((made := plan(project, action)).shows, made.opaque) == (lines * runs, runs)


@pytest.mark.parametrize(
    ("action", "path", "lapses"),
    [
        ("run", "e2e/pages/new.py", True),
        ("run", "e2e/__pycache__/new.pyc", False),
        ("run", ".surveyor/triage.yaml", True),
        ("run", "contract.yaml", True),
        ("run", "notes.md", False),
        ("report", "e2e/pages/new.py", False),
    ],
)
def test_it_rests_on_what_decides_the_action(project, action, path, lapses):
    apis = {"shop": {"contract": "contract.yaml"}, "bank": {"contract": f"{API}/api.json"}, "mail": {}}
    project.configure(components={name: {"url": API, "api": api} for name, api in apis.items()})
    before = plan(project, action)
    write_text(project.root / path, "")
    assert (plan(project, action).digest != before.digest) == lapses
    assert [name for name in before.rests_on if not name or name.startswith("http")] == []


def test_a_file_that_is_renamed_is_a_change(project):
    write_text(project.root / "e2e/notes.txt", "")
    before = plan(project, "run")
    (project.root / "e2e/notes.txt").rename(project.root / "e2e/conftest.py")
    assert plan(project, "run").difference_from(before) == "e2e"


def test_an_export_may_change_the_one_file_that_it_names(project):
    made = plan(project, "trace", AGENT, exports=["out/a *.csv"])
    assert made.may_change[0] == r"/out/a\ \*.csv"


@pytest.mark.parametrize(
    ("name", "run", "apply", "is_own", "may_edit"),
    [
        ("repairs.yaml", "1", True, False, False),
        ("repairs.yml", "1", False, False, False),
        ("repairs.yaml", "", False, True, False),
        ("test_own.py", "", True, True, True),
    ],
)
def test_repairs_to_a_projects_own_tests_need_the_network_and_may_edit_its_code(
    project, name, run, apply, is_own, may_edit
):
    write_text(project.root / name, json.dumps({"version": 1, "run": run}))
    made = plan(project, "heal", paths=[name], apply=apply)
    assert ("external-network" in made.levels, "*.py" in made.may_change) == (is_own, may_edit)


def test_an_approver_reads_the_steps_that_are_vouched_for(project):
    path, text = (
        "e2e/features/proposed/r_1.feature",
        'Feature: F\n  @R-1 @proposed\n  Scenario: S\n    Then I see "Notes"\n',
    )
    write_text(project.root / path, text)
    made = plan(project, "vouch", requirement="R-1")
    assert (made.shows[1:], path in made.rests_on) == ([path, *text.splitlines()], True)


def test_an_approver_reads_the_form_that_is_submitted(project):
    blank, words = (
        Fingerprint(parts={}),
        ("project", "target", "environment", "actor", "username", "method", "action", "check"),
    )
    act = Act(
        id="20301231T235959000-0a1b",
        form="/new",
        entries=[],
        control="Save",
        blank=blank,
        filled=blank,
        **dict.fromkeys(words, ""),
    )
    save_act(project.workspace, act)
    made = plan(project, "apply", plan=act.id)
    assert (made.shows, f".surveyor/plans/{act.id}.json" in made.rests_on) == (act.described, True)


def test_an_approver_reads_the_lesson_that_is_promoted(project):
    inbox = Inbox.of(project.workspace)
    name = inbox.add("Memos are notes", {"word": "memo", "means": "note"}, ["R-1"], "ann").id
    with refused("lesson_not_ready"):
        plan(project, "lessons promote", name=name)
    assert plan(project, "lessons promote", name=name, undo=True).shows == []
    inbox.weigh(name, "accepted", "", "ann", {})
    assert plan(project, "lessons promote", name=name).shows[0] == "From now on: “memo” means “note”."


@pytest.mark.parametrize(
    ("variable", "value", "caller", "is_hidden"),
    [
        ("MODEL_KEY", "abcdefgh", ME, True),
        ("MODEL_KEY", "abcdefg", ME, False),
        (MIRROR_URL_VARIABLE, "a1" * 10, AGENT, True),
        (MIRROR_URL_VARIABLE, "a1" * 9 + "a", AGENT, False),
    ],
)
def test_a_key_is_kept_out_unless_it_is_a_plain_word_or_could_be_guessed(
    project, monkeypatch, variable, value, caller, is_hidden
):
    project.configure(model={"url": MODEL, "name": "m", "key_env": "MODEL_KEY"})
    monkeypatch.setenv(variable, value)
    assert (secrets_of(project.root, NoPolicy.make(), caller).scrub(value) != value) == is_hidden


def test_a_command_is_shown_in_its_own_letters(project):
    project.configure(target={"command": ["größe"]})
    assert plan(project, "run").shows[0] == "It runs, for target: 'größe'"


def test_only_a_file_that_is_given_to_heal_is_read_as_repairs(project):
    write_text(project.root / "openapi.yaml", "openapi: 3.1.0")
    assert plan(project, "ingest", paths=["openapi.yaml"]).levels == []
