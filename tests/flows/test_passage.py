"""Who is let through at each step of the pipeline, and what the audit then says."""

import subprocess
from contextlib import nullcontext

import pytest
from governing import AGENT, LEAD, ME, NOTE, governed_project, last_ending, refused, trails

from surveyor.core.errors import InputError, SurveyorError
from surveyor.core.files import write_text
from surveyor.core.governance.actions import Intent
from surveyor.core.governance.policy import LEVELS, Caller
from surveyor.flows.governing import MAX_REASON, audit_refusal, decide, governed, require_granted, submit

ASKS = {"asks": ["safe-write", "code-write", "execute-tests"]}
RUN, VERIFY, CLEAN = Intent(action="run"), Intent(action="verify"), Intent(action="clean")
LOOP, BOT = Caller(channel="continuous", name=ME.name), Caller(channel="http", name="bot")


def go(project, intent=NOTE, caller=ME, **options):
    with governed(project.workspace, caller, intent, **options) as grant:
        return grant


def held(project, *arguments, **options):
    """The request, if the action has to wait."""
    try:
        go(project, *arguments, **options)
    except SurveyorError as error:
        assert error.code == "approval_needed"
        return error.details["request"]
    return None


@pytest.mark.parametrize(
    ("role", "intent", "mode", "needs"),
    [
        (None, RUN, 0, ["safe-write", "execute-tests"]),
        (None, RUN, 1, ["execute-tests"]),
        (None, VERIFY, 2, ["code-write"]),
        (None, VERIFY, 3, []),
        (None, CLEAN, 4, ["destructive"]),
        ({"may": ["safe-write"], "asks": ["execute-tests"]}, RUN, 4, ["execute-tests"]),
    ],
)
def test_the_loops_mode_only_takes_away(tmp_path, role, intent, mode, needs):
    project = governed_project(tmp_path, role)
    assert bool(held(project, intent, LOOP, mode=mode)) == bool(needs)
    told = {"role": "member" if role else "owner", "needs_approval": needs} | ({"mode": mode} if mode else {})
    assert trails(project)[-1].told("permission") == told


@pytest.mark.parametrize(
    ("role", "channel", "may_approve"),
    [
        ({"may": ["safe-write"]}, "continuous", True),
        (ASKS, "continuous", False),
        ({"may": ["safe-write"]}, "flow", False),
    ],
)
def test_one_may_approve_ones_own_loop_in_what_one_could_do_by_hand(tmp_path, role, channel, may_approve):
    project = governed_project(tmp_path, role | {"approves": ["safe-write"]}, agent="")
    name = held(project, NOTE, Caller(channel=channel, name=ME.name), mode=0)
    if may_approve:
        assert decide(project.workspace, ME, name, approve=True).state == "ready"
    else:
        with refused("own_request") as caught:
            decide(project.workspace, ME, name, approve=True)
        assert caught.value.details == {"request": name}


def test_an_agent_is_another_person_whatever_it_is_called(tmp_path):
    project = governed_project(tmp_path)
    name = held(project, NOTE, Caller(channel="mcp", name=ME.name))
    assert decide(project.workspace, ME, name, approve=True).state == "ready"


@pytest.mark.parametrize(("channel", "waits"), [("command", False), ("console", False), ("flow", True), ("mcp", True)])
def test_a_personal_action_waits_unless_a_person_asks_whatever_the_role_may(tmp_path, channel, waits):
    project, caller = governed_project(tmp_path, {"may": list(LEVELS)}), Caller(channel=channel, name="ann")
    assert (bool(held(project, Intent(action="dismiss"), caller)), held(project, NOTE, caller)) == (waits, None)


def test_a_refusal_names_the_role_and_what_it_lacks(tmp_path):
    project = governed_project(tmp_path, ASKS)
    with refused("not_permitted") as caught:
        go(project, CLEAN)
    assert (caught.value.details, last_ending(project)["outcome"]) == (
        {"levels": ["destructive"], "role": "member"},
        "refused",
    )
    with refused("not_permitted") as caught:
        decide(project.workspace, BOT, name := held(project), approve=True)
    assert caught.value.details == {"request": name, "levels": ["safe-write"]}


def test_a_request_that_needs_no_approval_is_still_used_once_and_for_its_own_plan(tmp_path):
    project = governed_project(tmp_path, {"may": ["safe-write"]})
    request = submit(project.workspace, BOT, NOTE)
    assert last_ending(project) == {"outcome": "planned", "request": request.id}
    with refused("plan_changed") as caught:
        go(project, Intent(action="report"), BOT, request=request.id)
    assert caught.value.details == {"request": request.id}
    go(project, NOTE, BOT, request=request.id)
    assert trails(project)[-1].told("approval") == {"request": request.id, "by": "none is needed"}
    with refused("request_used"):
        go(project, NOTE, BOT, request=request.id)


def test_a_caller_that_can_wait_goes_on_once_it_is_approved(tmp_path):
    project, waited = governed_project(tmp_path, ASKS), []

    def approve(request, policy):
        waited.append(decide(project.workspace, LEAD, request.id, approve=True))

    assert go(project, wait=approve)
    approve(submit(project.workspace, ME, NOTE), None)
    assert (bool(go(project, wait=approve)), len(waited)) == (True, 2)
    with refused("approval_needed"):
        go(project, wait=lambda request, policy: None)


@pytest.mark.parametrize(
    ("approve", "action", "outcome"), [(True, "approve", "approved"), (False, "reject", "rejected")]
)
def test_the_audit_tells_who_decided_what_and_why(tmp_path, approve, action, outcome):
    project, reason = governed_project(tmp_path, ASKS), "x" * MAX_REASON
    plan = (request := submit(project.workspace, AGENT, RUN)).plan
    assert last_ending(project) == {"outcome": "held", "request": request.id}
    decide(project.workspace, LEAD, request.id, approve=approve, reason=reason)
    trail = trails(project)[-1]
    arguments = {"request": request.id, "reason": reason}
    assert trail.told("intent") == {"caller": str(LEAD), "action": action, "arguments": arguments}
    assert trail.told("plan") == {
        key: getattr(plan, key) for key in ("digest", "levels", "reads", "writes", "may_change")
    }
    assert (trail.told("approval")["approved"], trail.told("ended")) == (
        approve,
        {"outcome": outcome, "request": request.id},
    )


@pytest.mark.parametrize(
    ("error", "ending"),
    [
        (None, {"outcome": "done", "status": 1}),
        (SurveyorError("cannot_write", ""), {"outcome": "failed", "code": "cannot_write"}),
        (KeyError(), {"outcome": "failed", "code": "internal_error"}),
        (SystemExit(), {"outcome": "failed", "code": "interrupted"}),
    ],
)
def test_the_audit_tells_how_an_action_ended(tmp_path, error, ending):
    project = governed_project(tmp_path, {"may": ["safe-write"]})
    with pytest.raises(type(error)) if error else nullcontext(), governed(project.workspace, ME, NOTE) as grant:
        grant.status = 1
        if error:
            raise error
    (trail,) = trails(project)
    assert (trail.told("approval"), trail.told("execution")) == ({"by": "none is needed"}, {"minutes": 120})
    assert trail.told("ended") == ending


def test_what_a_front_end_turns_away_is_audited_too(tmp_path):
    audit_refusal(
        (project := governed_project(tmp_path)).workspace, BOT, "\udcff" + "x" * 300, InputError("bad_usage", "")
    )
    (trail,) = trails(project)
    assert trail.told("intent") == {"caller": str(BOT), "action": "\\udcff" + "x" * 199, "arguments": {}}
    assert trail.told("ended") == {"outcome": "refused", "code": "bad_usage"}


def test_a_lone_developer_has_no_time_limit_and_local_files_are_not_told(tmp_path):
    project = governed_project(tmp_path)
    local = [f".surveyor/{folder}/file" for folder in ("cache", "prefect", "receipts", "sessions")]
    with refused("outside_plan"), governed(project.workspace, ME, NOTE):
        for name in (*local, ".surveyor/journal/draft.tmp", "stray"):
            write_text(tmp_path / name, "")
    (trail,) = trails(project)
    assert (trail.told("execution"), trail.told("validation")["changed"]) == ({"minutes": None}, [])
    assert (tmp_path / ".surveyor/backups/.gitignore").read_text() == "*\n"


def test_a_grant_is_for_one_project(tmp_path):
    lone, team = governed_project(tmp_path / "lone"), governed_project(tmp_path / "team", ASKS)
    with governed(lone.workspace, ME, NOTE):
        assert held(team)


def test_an_action_gains_no_writes_on_its_way(tmp_path):
    project = governed_project(tmp_path)
    target = {"url": "http://127.0.0.1:9/"}
    project.configure(target=target, environments={"open": target | {"allow_writes": ["http://127.0.0.1:9"]}})
    with governed(project.workspace, ME, RUN), refused("outside_plan"):
        go(project, Intent(action="run", environment="open"))


def test_a_plan_that_reaches_or_resets_the_application_lets_it_be_reached_or_reset(tmp_path):
    project = governed_project(tmp_path)
    require_granted(project.workspace, resets=True)
    for intent, resets in ((RUN, False), (CLEAN, True)):
        with governed(project.workspace, ME, intent):
            require_granted(project.workspace, resets=resets)
    assert [trail.told("ended")["outcome"] for trail in trails(project)] == ["done", "done"]


def test_a_flow_within_a_command_has_the_commands_writes(tmp_path):
    with governed((project := governed_project(tmp_path)).workspace, ME, VERIFY) as grant:
        assert (go(project, RUN), bool(grant.plan.writes)) == (grant, True)


def test_where_writes_can_be_followed_another_programs_file_is_left_alone(tmp_path):
    with governed(governed_project(tmp_path, {"may": ["safe-write"]}).workspace, ME, NOTE):
        subprocess.run(["touch", "notes.txt"], cwd=tmp_path, check=True)
    assert (tmp_path / "notes.txt").exists()


def test_no_audit_has_an_end_and_no_beginning(tmp_path):
    with refused("not_permitted"):
        submit((project := governed_project(tmp_path)).workspace, BOT, Intent(action="format-disk"))
    assert [trail for trail in trails(project) if not trail.told("intent")] == []
