import json
import shutil
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from apps.server import serve
from governing import AGENT, LEAD, ME, NOTE, TOKENS, all_files, commit, governed_project, last_ending, refused, trails
from rig import PASSWORD

from surveyor.core.errors import SurveyorError
from surveyor.core.files import write_text
from surveyor.core.governance import requests as store
from surveyor.core.governance.actions import Intent
from surveyor.core.governance.policy import POLICY_FILE, Caller
from surveyor.core.governance.requests import Requests
from surveyor.flows.governing import decide, governed, submit
from surveyor.flows.mission import Mission

ASKS = {"asks": ["safe-write", "code-write", "execute-tests"]}
RUN = Intent(action="run")


def go(project, intent=NOTE, caller=ME, **options):
    with governed(project.workspace, caller, intent, **options) as grant:
        return grant


def approved(project, intent=NOTE, caller=ME):
    return decide(project.workspace, LEAD, submit(project.workspace, caller, intent).id, approve=True).id


@pytest.fixture
def asking(tmp_path):
    return governed_project(tmp_path, ASKS)


def test_without_a_policy_a_typed_command_is_its_own_approval_and_is_audited(tmp_path):
    project = governed_project(tmp_path)
    go(project, Intent(action="clean"))
    (trail,) = trails(project)
    steps = ["intent", "plan", "permission", "approval", "execution", "validation", "ended"]
    assert [event.event for event in trail.events] == steps
    assert (trail.told("approval"), trail.told("ended")["outcome"]) == ({"by": "itself"}, "done")


def test_without_a_policy_an_agent_waits_for_whoever_is_at_the_machine(tmp_path):
    project = governed_project(tmp_path)
    request = submit(project.workspace, AGENT, NOTE)
    assert request.state == "held"
    decide(project.workspace, ME, request.id, approve=True)
    assert go(project, caller=AGENT, request=request.id)
    with refused("not_permitted"):
        submit(project.workspace, AGENT, Intent.of("login", {"actor": "ann"}))


def test_reading_needs_nothing_and_a_command_in_the_wrong_folder_leaves_nothing(tmp_path):
    project = governed_project(tmp_path / "project", {}, users={})
    assert go(project, Intent(action="status")) is None
    with refused("not_permitted"):
        go(project)
    shutil.rmtree(project.root)
    project.root.mkdir()
    with refused("config_missing"):
        go(project, RUN)
    go(project, Intent(action="decide"))
    assert list(project.root.iterdir()) == []


@pytest.mark.parametrize(
    ("action", "arguments", "target", "levels"),
    [
        ("run", {}, {}, "safe-write execute-tests"),
        ("heal", {"apply": True}, {}, "safe-write code-write execute-tests"),
        ("heal", {"paths": ["requirements.md"]}, {}, "safe-write execute-tests external-network"),
        ("run", {"url": "https://staging.example.test/"}, {}, "safe-write execute-tests external-network"),
        ("run", {}, {"allow_reads": ["https://*.example.test"]}, "safe-write execute-tests external-network"),
        ("run", {}, {"reset": "true"}, "safe-write execute-tests destructive"),
        ("report", {}, {"reset": "true", "allow_reads": ["https://cdn.example.test"]}, "safe-write"),
        ("clean", {}, {}, "safe-write execute-tests destructive"),
        ("clean", {"dry_run": True}, {}, "safe-write execute-tests"),
        ("receipts", {"supersede": "x", "check": True}, {}, "safe-write execute-tests admin"),
    ],
)
def test_levels_follow_from_the_action_and_the_configuration(tmp_path, action, arguments, target, levels):
    project = governed_project(tmp_path)
    config = json.loads((tmp_path / "surveyor.yaml").read_text())
    (tmp_path / "surveyor.yaml").write_text(json.dumps(config | {"target": config["target"] | target}))
    assert go(project, Intent.of(action, arguments)).plan.levels == levels.split()


def test_a_held_action_changes_nothing_and_its_approval_is_used_once(asking):
    before = all_files(asking)
    with refused("approval_needed") as first:
        go(asking)
    with refused("approval_needed") as second:
        go(asking)
    name = first.value.details["request"]
    assert (second.value.then, all_files(asking)) == (f"surveyor approve {name}", before)
    assert last_ending(asking) == {"outcome": "held", "code": "approval_needed", "request": name}
    decide(asking.workspace, LEAD, name, approve=True)
    assert go(asking)
    assert trails(asking)[-1].told("approval") == {"request": name, "by": "lea (command)"}
    with refused("request_used"):
        go(asking, request=name)
    with refused("approval_needed"):
        go(asking)


def test_an_approval_is_for_one_caller_and_one_set_of_arguments(asking):
    name, other = approved(asking), Intent.of("journal", {"note": "Something else"})
    for changed in ({"intent": other}, {"caller": AGENT}):
        with refused("approval_needed"):
            go(asking, **changed)
        with refused("plan_changed"):
            go(asking, **changed, request=name)


@pytest.mark.parametrize(
    "path", ["requirements.md", "surveyor.yaml", POLICY_FILE, "e2e/test_new.py", ".surveyor/appmap.json"]
)
def test_an_approval_lapses_when_what_the_plan_rests_on_changes(asking, path):
    name = approved(asking, RUN)
    (file := asking.root / path).parent.mkdir(exist_ok=True)
    with file.open("a") as opened:
        opened.write("\n")
    with refused("plan_changed") as caught:
        go(asking, RUN, request=name)
    assert path.removesuffix("/test_new.py") in caught.value.message


def test_requests_and_approvals_expire(asking, monkeypatch):
    name, undecided = approved(asking), submit(asking.workspace, ME, RUN).id
    later = store.now() + timedelta(minutes=61)
    monkeypatch.setattr(store, "now", lambda: later)
    with refused("request_expired"):
        go(asking, request=name)
    with refused("request_expired"):
        decide(asking.workspace, LEAD, undecided, approve=True)


def test_a_rejection_stands(asking):
    name = submit(asking.workspace, ME, NOTE).id
    decide(asking.workspace, LEAD, name, approve=False, reason="Not today")
    with refused("request_rejected"):
        decide(asking.workspace, LEAD, name, approve=True)
    with refused("request_rejected") as caught:
        go(asking, request=name)
    assert "Not today" in caught.value.message


def test_only_another_person_with_the_right_role_decides(tmp_path):
    project = governed_project(tmp_path, ASKS | {"approves": ["safe-write"]}, agent="")
    note, run = (submit(project.workspace, ME, intent).id for intent in (NOTE, RUN))
    peer = Caller(channel="command", name="pat")
    for caller, name, code in [
        (ME, note, "own_request"),
        (Caller(channel="http", name=ME.name), note, "own_request"),
        (AGENT, note, "own_request"),
        (peer, run, "not_permitted"),
    ]:
        with refused(code):
            decide(project.workspace, caller, name, approve=True)
        assert last_ending(project)["code"] == code
    with refused("not_permitted"):
        decide(project.workspace, peer, run, approve=False)
    assert decide(project.workspace, peer, note, approve=True).state == "ready"
    assert decide(project.workspace, ME, run, approve=False).state == "rejected"


def edit(project, name, file, change):
    path = Requests(project.workspace).folder(name) / file
    change(content := json.loads(path.read_text()))
    path.write_text(json.dumps(content))


@pytest.mark.parametrize(
    ("file", "change", "code"),
    [
        ("asking.json", lambda it: it["plan"]["intent"].update(action="clean"), "request_edited"),
        ("asking.json", lambda it: it.pop("caller"), "request_edited"),
        ("asking.json", lambda it: it.update(id="0" * 10), "request_edited"),
        ("decision.json", lambda it: it.update(digest="0" * 64), "request_edited"),
        ("decision.json", lambda it: it.update(request="0" * 10), "request_edited"),
        ("decision.json", lambda it: it["by"].update(name="pat"), "not_permitted"),
    ],
)
def test_an_edited_request_is_refused(asking, file, change, code):
    edit(asking, name := approved(asking), file, change)
    with refused(code):
        go(asking, request=name)
    assert last_ending(asking)["code"] == code


def test_a_request_cannot_say_that_it_needs_no_approval(asking):
    edit(asking, name := submit(asking.workspace, ME, NOTE).id, "asking.json", lambda it: it.update(needs=[]))
    with refused("plan_changed"):
        go(asking, request=name)


def test_of_two_racing_uses_one_goes_ahead(asking):
    request, requests, gate = Requests(asking.workspace).load(approved(asking)), Requests(asking.workspace), Barrier(2)

    def use(_):
        gate.wait()
        try:
            with requests.using(request, "audit"):
                return "done"
        except SurveyorError as error:
            return error.code

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(use, range(2))) == ["done", "request_used"]


def test_an_approval_is_not_spent_on_a_busy_workspace(asking):
    name = approved(asking)
    with asking.workspace.exclusive(), ThreadPoolExecutor(1) as pool, refused("workspace_busy"):
        pool.submit(go, asking).result()
    assert go(asking, request=name)


def test_one_caller_cannot_pile_up_requests(asking, monkeypatch):
    monkeypatch.setattr(store, "MAX_WAITING", 1)
    submit(asking.workspace, AGENT, NOTE)
    with refused("too_many_requests"):
        submit(asking.workspace, AGENT, RUN)
    assert submit(asking.workspace, ME, RUN).state == "held"


@pytest.mark.parametrize("deleted", [False, True])
def test_a_committed_policy_cannot_be_edited_or_deleted_away(asking, deleted):
    commit(asking)
    (asking.root / POLICY_FILE).unlink() if deleted else asking.edit(POLICY_FILE, "asks", "may")
    with refused("policy_uncommitted"):
        go(asking)
    commit(asking)
    assert go(asking)


def test_a_path_may_leave_the_project_only_without_a_policy(tmp_path):
    export = Intent.of("trace", {"exports": ["link/matrix.csv"]})
    for project in (lone := governed_project(tmp_path / "a"), team := governed_project(tmp_path / "b", ASKS)):
        (project.root / "link").symlink_to(tmp_path)
    assert go(lone, export)
    with refused("outside_workspace"):
        go(team, export)


def test_an_action_cannot_grow_on_its_way(tmp_path):
    project = governed_project(tmp_path, {"may": ["safe-write", "execute-tests"]})
    with governed(project.workspace, ME, RUN) as grant:
        assert go(project, Intent(action="report")) is grant
        for intent in (Intent(action="verify"), Intent.of("run", {"url": "http://127.0.0.1:8/"})):
            with refused("outside_plan"):
                go(project, intent)


def test_a_change_outside_the_plan_is_rolled_back_and_kept_aside(tmp_path):
    project = governed_project(tmp_path)
    before = (tmp_path / "requirements.md").read_text()
    with refused("outside_plan") as caught, governed(project.workspace, ME, NOTE) as grant:
        (tmp_path / "requirements.md").write_text("Nothing is required.")
        (tmp_path / ".surveyor/lessons.json").write_text("{}")
    assert (caught.value.details["paths"], (tmp_path / "requirements.md").read_text()) == (["requirements.md"], before)
    assert (tmp_path / ".surveyor/backups" / grant.audit / "requirements.md").read_text() == "Nothing is required."
    validation = {"changed": [".surveyor/lessons.json"], "rolled_back": ["requirements.md"]}
    assert trails(project)[-1].told("validation") == validation


def test_tests_may_leave_reports_for_a_lone_developer_and_what_a_policy_names(tmp_path):
    team = governed_project(tmp_path / "team", {"may": ASKS["asks"]}, may_change=["/out/"])
    for project, stray in ((governed_project(tmp_path / "lone"), "out/a.csv"), (team, "e2e/junit.xml")):
        with refused("outside_plan") as caught, governed(project.workspace, ME, RUN):
            for name in ("out/a.csv", "e2e/junit.xml"):
                write_text(project.root / name, "")
        assert caught.value.details["paths"] == [stray]


def test_an_argument_cannot_pass_for_a_line_of_the_plan(asking):
    plan = submit(asking.workspace, ME, Intent.of("journal", {"note": "a\nLevels: none\u202e"})).plan
    assert plan.title == "journal note='a\\nLevels: none\\u202e'"


def test_an_action_is_stopped_at_the_policy_s_time_limit(tmp_path):
    project = governed_project(tmp_path, {"may": ["safe-write"]}, action_minutes=0.002)
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        with refused("time_limit"), governed(project.workspace, ME, NOTE):
            time.sleep(20)
    finally:
        assert signal.signal(signal.SIGINT, usual) == signal.SIG_IGN


def test_no_secret_reaches_a_request_or_the_audit(tmp_path):
    project = governed_project(tmp_path, ASKS)
    project.edit("surveyor.yaml", '"actors": {}', '"actors": {"a": {"username": "a", "password_env": "TEST_PASSWORD"}}')
    told = Intent.of("journal", {"note": f"{PASSWORD} {TOKENS['BOT_TOKEN']}"})
    form = Intent.of(
        "plan", {"form": "/?key=hidden-1", "values": ["Salary=hidden-2"], "url": "http://127.0.0.1/hidden"}
    )
    for intent in (told, form):
        with refused("approval_needed") as caught:
            go(project, intent)
        decide(project.workspace, LEAD, caught.value.details["request"], approve=True, reason=PASSWORD)
    with refused("bad_usage"):
        submit(project.workspace, AGENT, Intent.of("journal", {"note": TOKENS["BOT_TOKEN"]}))
    kept = b"".join(path.read_bytes() for path in project.workspace.root.rglob("*.json*"))
    assert (b"[secret]" in kept, [word for word in (b"tr0ub4dor", b"bot-0123", b"hidden") if word in kept]) == (
        True,
        [],
    )


def test_a_remote_caller_cannot_have_a_guess_at_a_password_confirmed(tmp_path):
    project = governed_project(tmp_path, ASKS)
    project.edit("surveyor.yaml", '"actors": {}', '"actors": {"a": {"username": "a", "password_env": "TEST_PASSWORD"}}')
    guesses = Intent.of("run", {"only": ["wrong", PASSWORD]})
    assert submit(project.workspace, AGENT, guesses).plan.intent.arguments == guesses.arguments


def test_a_private_argument_is_bound_although_it_is_not_shown(asking):
    first, second = (Intent.of("plan", {"form": address}) for address in ("/a", "/b"))
    with refused("approval_needed") as caught:
        go(asking, first)
    decide(asking.workspace, LEAD, caught.value.details["request"], approve=True)
    with refused("approval_needed"):
        go(asking, second)
    assert go(asking, first)


@pytest.mark.parametrize("deleted", [".git/index", POLICY_FILE])
def test_a_checkout_that_git_cannot_read_holds_back_only_a_project_with_a_policy(tmp_path, monkeypatch, deleted):
    lone, team = governed_project(tmp_path / "lone"), governed_project(tmp_path / "team", {"may": ["safe-write"]})
    commit(lone), commit(team)
    (team.root / deleted).unlink()
    monkeypatch.setenv("PATH", str(tmp_path))
    assert go(lone)
    with refused("git_unusable"):
        go(team)


def test_the_application_is_not_opened_or_reset_unless_the_plan_says_so(tmp_path):
    with serve(lambda request: (200, "")) as server:
        project = governed_project(tmp_path, url=server.url)
        project.edit("surveyor.yaml", '"url"', '"reset": "touch wiped", "command_timeout": 1, "url"')
        for intent, reset in ((NOTE, False), (Intent.of("clean", {"dry_run": True}), True)):
            with (
                refused("outside_plan"),
                governed(project.workspace, ME, intent),
                Mission(tmp_path).application(reset=reset),
            ):
                pass
    assert server.received == []


def test_where_writes_cannot_be_followed_a_policy_compares_the_project_and_spares_other_callers(tmp_path):
    def check(project):
        with governed(project.workspace, ME, Intent.of("typescript", {"check": True})), ThreadPoolExecutor(1) as pool:
            subprocess.run(["touch", "made"], cwd=project.root, check=True)
            pool.submit(submit, project.workspace, AGENT, NOTE).result()

    check(governed_project(tmp_path / "lone"))
    with refused("outside_plan") as caught:
        check(governed_project(tmp_path / "team", {"may": [*ASKS["asks"], "external-network"]}))
    assert (caught.value.details["paths"], (tmp_path / "lone/made").exists()) == (["made"], True)


def test_a_model_elsewhere_takes_the_network(tmp_path):
    project = governed_project(tmp_path)
    project.edit("surveyor.yaml", '"actors"', '"model": {"url": "https://m.example.test", "name": "m"}, "actors"')
    assert "external-network" in go(project, Intent(action="propose")).plan.levels


def test_a_request_is_decided_once_with_a_bounded_reason_and_named_only_by_its_id(asking):
    requests, name = Requests(asking.workspace), submit(asking.workspace, AGENT, NOTE).id
    with refused("bad_usage"):
        decide(asking.workspace, LEAD, name, approve=True, reason="x" * 2001)
    with refused("unknown_request"):
        requests.load(f"../requests/{name}")
    decision = decide(asking.workspace, LEAD, name, approve=False).decision
    with refused("request_rejected"):
        requests.decide(decision.model_copy(update={"approved": True}))
