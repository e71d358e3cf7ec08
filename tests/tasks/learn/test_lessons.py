import subprocess
from datetime import UTC, datetime

import pytest
from apps.parcels import Parcels
from apps.server import serve
from governing import AGENT, commit, governed_project, refused
from rig import Project

from surveyor.core.appmap import AppMap
from surveyor.core.config import load_config
from surveyor.core.governance.actions import Intent
from surveyor.core.knowledge import Knowledge
from surveyor.core.lessons import Learned, Lessons, load_learned
from surveyor.core.results import Run
from surveyor.flows.governing import submit
from surveyor.sensors.support.settings import Settings
from surveyor.tasks.bdd import write_scenarios
from surveyor.tasks.learn.proposing import propose_lessons


@pytest.fixture
def empty(tmp_path):
    return governed_project(tmp_path)


def add(project, *teaching):
    return project.ask("lessons", "add", "So it is.", *teaching).fields["lesson"]["id"]


def teach(project, *teaching):
    project.ask("lessons", "accept", name := add(project, *teaching))
    project.ask("lessons", "promote", name)
    return name


def proposed(run, earlier=None, app=None):
    return propose_lessons(run, earlier, app or AppMap(), Learned(), lambda name: ("", []))


@pytest.mark.sweep
def test_a_lesson_takes_a_requirement_from_unverified_to_verified(project, team_server):
    def verify():
        (verdict,) = project.surveyor("verify", "--only", "B-8", "--json", **team_server).json["requirements"]
        return verdict["determination"], verdict["basis"]

    project.edit("requirements.md", "add an invoice", "create a workspace with a name")
    assert verify() == ("unverified", "no_path")
    (lesson,) = [one for one in project.ask("lessons").fields["lessons"] if one["requirements"] == ["B-8"]]
    assert (lesson["asks"], "project" in lesson["choices"]) == ({"word": "workspace"}, True)
    project.ask("lessons", "accept", lesson["id"], "--means", "project")
    assert load_config(project.root).learned.meanings == {}

    commit(project)
    project.ask("lessons", "promote", lesson["id"])
    diff = subprocess.run(["git", "diff", ".surveyor/learned.yaml"], cwd=project.root, capture_output=True, text=True)
    assert "+    word: workspace\n+    means: project" in diff.stdout
    assert verify() == ("verified", "evidence")
    assert "“workspace” means “project”" in project.workspace.latest_run().requirements[0].reading[0]

    project.ask("lessons", "promote", lesson["id"], "--undo")
    assert project.run("B-8")["B-8"].basis == project.ask("trace").fields["requirements"][-1]["basis"] == "stale"


def test_scenes_rest_on_every_synonym_since_any_may_have_gone_into_them(verified):
    records = (
        Knowledge(meanings={"memo": "task"}),
        verified.workspace.require(AppMap),
        load_config(verified.root).actors,
    )
    scenarios = write_scenarios(verified.review(), *records).scenarios
    assert {(one.origin, *one.meanings) for one in scenarios} == {("requirement",), ("variant", "memo")}


def test_a_lesson_that_the_inbox_has_lost_can_be_taken_back(empty):
    name = teach(empty, "--avoid", "Launch")
    (empty.workspace.root / Lessons.file).unlink()
    assert empty.ask("lessons", "promote", name, "--undo").fields["lesson"]["status"] == "accepted"
    assert load_learned(empty.root).lessons == {}


def test_a_control_to_avoid_is_left_alone_by_tests_that_are_older_than_the_lesson(project, board):
    teach(project, "--avoid", "save")
    verdict = project.run("B-5")["B-5"]
    assert (verdict.basis, "is left alone" in verdict.reason) == ("blocked", True)
    assert ("POST", "/projects/new") not in board.received
    assert Settings.read(project.root / "surveyor.yaml").avoid == ("save",)  # As plain pytest reads it.


def test_a_value_that_exploration_could_not_guess_is_asked_for_and_then_used(tmp_path):
    with serve(Parcels()) as server:
        project = Project.at(tmp_path, server.url, {"P-1": "A visitor can add a parcel."})
        app = project.explore()
        assert app.entities == []
        project.workspace.save(
            proposed(Run(id="1", started=datetime.now(UTC), url="", seed=0, requirements=[]), app=app)
        )
        (lesson,) = project.ask("lessons").fields["lessons"]
        assert (lesson["origin"], lesson["asks"]) == ("exploration", {"field": "Depot", "record": "parcel"})
        project.ask("lessons", "accept", lesson["id"], "--value", "Northgate")
        project.ask("lessons", "promote", lesson["id"])
        assert [entity.name for entity in project.explore().entities] == ["parcel"]


def test_lessons_group_requirements_by_cause_and_outlast_a_partial_run(verified):
    run = verified.workspace.latest_run()
    run.requirements.append(run.requirements[-1].model_copy(update={"id": "B-9"}))
    lessons = proposed(run)
    assert [(one.kind, one.requirements) for one in lessons.lessons] == [
        ("fault", ["B-3"]),
        ("no_path", ["B-8", "B-9"]),
        ("partial", ["B-7"]),
    ]
    run.only, run.requirements = ["B-1"], run.requirements[:1]
    assert proposed(run, lessons) == lessons


def test_what_people_said_outlasts_later_runs(reported):
    first, second, _ = (one["id"] for one in reported.ask("lessons").fields["lessons"])
    reported.ask("lessons", "reject", first, "--reason", "Known")
    reported.ask("lessons", "flag", second, "--reason", "Ask the owner")
    own = add(reported)
    again = proposed(reported.workspace.latest_run(), reported.workspace.load(Lessons))
    said = {one.id: (one.status, one.reason) for one in again.lessons}
    assert [said[name] for name in (first, second, own)] == [
        ("rejected", "Known"), ("flagged", "Ask the owner"), ("proposed", ""),
    ]  # fmt: skip
    assert first not in [one.id for one in again.inbox]


def test_only_an_accepted_lesson_that_teaches_something_is_promoted(empty):
    advice, unweighed = add(empty), add(empty, "--avoid", "Launch")
    empty.ask("lessons", "accept", advice)
    teach(empty, "--word", "memo", "--means", "note")
    empty.ask("lessons", "accept", rival := add(empty, "--word", "Memos", "--means", "page"))
    for name in (advice, unweighed, rival):
        with refused("lesson_not_ready"):
            empty.ask("lessons", "promote", name)
    assert len(load_learned(empty.root).lessons) == 1


def test_an_agent_never_promotes_unasked_and_the_approver_reads_what_it_teaches(tmp_path):
    project = governed_project(tmp_path, {"may": ["safe-write", "code-write"]})
    project.ask("lessons", "accept", name := add(project, "--word", "memo", "--means", "note"))
    request = submit(project.workspace, AGENT, Intent.of("lessons promote", {"name": name}))
    assert (request.state, request.plan.shows) == ("held", ["From now on: “memo” means “note”."])


@pytest.mark.parametrize(
    "teaching",
    [
        ["--word", "memo"],
        ["--word", "memos", "--means", "memo"],
        ["--word", "must not", "--means", "can"],
        ["--word", "can’t delete", "--means", "delete"],
        ["--word", "non-member", "--means", "member"],
        ["--word", "pair", "--means", "three"],
        ["--word", "pair", "--means", "12"],
        ["--avoid", "?!"],
        ["--avoid", "one\ntwo"],
        ["--field", "Password", "--value", "open sesame"],
        ["--field", "Code", "--value", "bot-0123456789abcdefghij"],
    ],
)
def test_a_teaching_that_is_incomplete_unsafe_or_secret_is_refused(tmp_path, teaching):
    with refused("bad_usage"):
        add(project := governed_project(tmp_path, {"may": ["safe-write"]}), *teaching)
    assert project.workspace.load(Lessons) is None
