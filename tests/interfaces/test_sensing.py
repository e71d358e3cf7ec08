"""A project that has a command and nothing else, through the command line."""

import pytest
from depots import Sensed

from surveyor.core.errors import SurveyorError
from surveyor.core.governance.actions import Intent
from surveyor.core.governance.policy import Caller, NoPolicy
from surveyor.flows.governing.planning import make_plan


@pytest.fixture(scope="module")
def smoked(tmp_path_factory, team_server):
    project = Sensed.of(tmp_path_factory.mktemp("smoke"), {"command": ["git", "--version"]})
    project.first = project.surveyor("verify", "--json", SURVEYOR_CHROMIUM="/none", **team_server)
    return project


def code_of(project, *arguments):
    with pytest.raises(SurveyorError) as refusal:
        project.ask(*arguments)
    return refusal.value.code


def test_git_is_verified_with_no_browser_and_no_requirements(smoked):
    document = smoked.first.json
    assert (smoked.first.status, document["ok"], document["requirements"], document["next"]) == (
        0,
        True,
        [],
        "surveyor run",
    )
    assert [(one["id"], one["determination"]) for one in document["checks"]] == [("target.command", "verified")]
    assert 'tests="1" failures="0" errors="0"' in (smoked.root / document["report"]["junit"]).read_text()
    assert not (smoked.root / "e2e").exists()


def test_the_other_commands_make_sense_of_it(smoked, tmp_path):
    project = Sensed(smoked.copy(tmp_path).root)
    assert [project.ask(name).status for name in ("gate", "status", "doctor", "findings")] == [0, 0, 0, 0]
    assert project.ask("web", "--export", "site").status == 0
    assert {code_of(project, *one) for one in (["explore"], ["heal"], ["clean"], ["run", "--url", "http://a/"])} == {
        "no_pages"
    }
    project.configure(components={"db": {"command": ["true"]}})
    assert "The run has no verdict on db.command." in project.ask("gate").fields["reasons"]


def test_true_is_unverified_and_shuts_the_gate(smoked, tmp_path, team_server):
    project = Sensed(smoked.copy(tmp_path).root)
    project.configure(target={"command": ["true"]})
    done = project.surveyor("verify", **team_server)
    assert (done.status, done.out.splitlines()[-1]) == (1, "NEXT: surveyor run --only target.command")
    assert project.ask("gate").status == 1
    # The gate works the verdict out again, so a record that is sealed anew over a false one does not pass.
    run = project.workspace.latest_run()
    run.checks[0].determination = "verified"
    project.workspace.save(run, run.id)
    assert any("does not follow" in reason for reason in project.ask("gate").fields["reasons"])


def test_a_diagnosis_is_in_the_json_and_the_reports_and_changes_no_verdict(smoked, tmp_path, team_server):
    project, gone = Sensed(smoked.copy(tmp_path).root), {"command": ["./<gone>"], "terminal": {"command": ["./<gone>"]}}
    deaf = {"terminal": {"command": ["sh", "-c", "echo ready; sleep 600"], "random_keys": 1, "patience": 0.3}}
    project.configure(components={"db": gone, "app": gone | {"depends_on": ["db"]}, "lone": deaf})
    done = project.surveyor("run", "--json", **team_server)
    assert (done.status, done.code) == (2, "program_missing")
    assert [one["determination"] for one in done.json["checks"]] == ["verified", *["unverified"] * 4, "failed"]
    assert [
        (one["component"], one["failure_class"], one["calibration"]["level"]) for one in done.json["diagnoses"]
    ] == [
        ("db", "command_resolution", "high"),
        ("app", "command_resolution", "high"),
    ]
    assert [(one["upstream"], one["level"]) for one in done.json["propagation"]] == [("db", "low")]
    assert [one["component"] for one in done.json["symptoms"]] == ["lone"]
    for kind in ("html", "markdown"):
        text = (project.root / done.json["report"][kind]).read_text()
        assert ("command resolution" in text, "may have spread" in text, "<gone>" in text) == (True, True, False)
    (finding,) = done.json["findings"]
    assert (finding["kind"], project.ask("replay", finding["id"]).fields["result"]) == ("hang", "reproduced")


@pytest.mark.parametrize(
    ("target", "code"),
    [
        ({"command": ["no-such-program"]}, "program_missing"),
        ({"sensors": {"nobody": {}}}, "unknown_sensor"),
        ({"api": {"url": "http://127.0.0.1:9/", "contract": "surveyor.yaml"}}, "contract_invalid"),
    ],
)
def test_bad_input_is_refused_before_anything_runs(tmp_path, target, code):
    assert code_of(project := Sensed.of(tmp_path, target), "verify") == code
    assert not project.workspace.run_ids()


def test_the_plan_shows_each_command_and_each_origin(tmp_path):
    api = {"api": {"url": "http://127.0.0.1:9/v1"}, "allow_writes": ["http://127.0.0.1:9"]}
    project = Sensed.of(tmp_path, {"command": ["git", "a b\nLevels: none"]}, components={"api": api})
    plan = make_plan(project.workspace, Intent(action="run"), NoPolicy.make(), Caller.at_this_machine("command"))
    assert (plan.reads, plan.writes, "execute-tests" in plan.levels) == (["http://127.0.0.1:9"],) * 2 + (True,)
    assert plan.shows[0] == r"It runs, for target: git 'a b\nLevels: none'"
