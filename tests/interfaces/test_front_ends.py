"""The command line, flows, HTTP and MCP are held to the same policy."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, contextmanager
from contextvars import copy_context
from functools import partial

import anyio
import httpx
import pytest
from apps.server import serve
from governing import LEAD, all_files, api, commit, governed_project, last_ending, refused, set_policy, trails
from mcp import Client

from surveyor.core.errors import SurveyorError
from surveyor.core.governance.policy import POLICY_FILE
from surveyor.core.governance.requests import Requests
from surveyor.flows.governing import decide
from surveyor.interfaces.cli import invoke
from surveyor.interfaces.remote.tools import tools_for

ALL = ["safe-write", "code-write", "execute-tests"]


@pytest.fixture
def flows(team_server, monkeypatch):
    from prefect import settings

    from surveyor.flows import pipeline

    monkeypatch.setenv("PREFECT_API_URL", url := team_server["PREFECT_API_URL"])
    with settings.temporary_settings(
        {settings.PREFECT_API_URL: url, settings.PREFECT_HOME: team_server["PREFECT_HOME"]}
    ):
        yield pipeline


def code_of(work):
    with pytest.raises(SurveyorError) as caught:
        work()
    return caught.value.code


def by_command(project):
    with chdir(project.root):
        return code_of(lambda: invoke(["verify"]))


def by_http(project):
    with api(project) as client:
        answer = client.post("/v1/requests", json={"action": "verify"})
        answer = client.post(f"/v1/requests/{answer.json()['id']}/execute") if answer.is_success else answer
        return answer.json()["error"]["code"]


def by_mcp(project):
    async def call():
        async with Client(tools_for(project.workspace)) as client:
            return await client.call_tool("verify", {})

    answer = anyio.run(call)
    if answer.is_error:
        return json.loads(answer.content[0].text)["error"]["code"]
    return {"held": "approval_needed"}[answer.structured_content["state"]]


def resetting(project):
    project.edit("surveyor.yaml", '"url"', '"reset": "touch wiped", "url"')


def reading_elsewhere(project):
    project.edit("surveyor.yaml", '"url"', '"allow_reads": "https://cdn.example.test", "url"')


def loosened(project):
    commit(project)
    set_policy(project, {"may": ALL})


@pytest.mark.parametrize(
    ("role", "change", "code"),
    [
        ({}, None, "not_permitted"),
        ({"may": ["safe-write", "execute-tests"]}, None, "not_permitted"),
        ({"may": ALL[:2], "asks": ALL[2:]}, None, "approval_needed"),
        ({"may": ALL}, resetting, "not_permitted"),
        ({"may": ALL}, reading_elsewhere, "not_permitted"),
        ({"may": ALL}, lambda project: project.edit(POLICY_FILE, "}}", "}"), "policy_invalid"),
        ({}, loosened, "policy_uncommitted"),
    ],
)
def test_each_front_end_refuses_the_same_things_with_nothing_done(tmp_path, flows, role, change, code):
    with serve(lambda request: (200, "")) as target:
        project = governed_project(tmp_path, role, target.url)
        change and change(project)
        before = all_files(project)
        for front_end in (by_command, lambda it: code_of(lambda: flows.verify(str(it.root))), by_http, by_mcp):
            audited = {trail.id for trail in trails(project)}
            assert front_end(project) == code
            new = [event.details for trail in trails(project) if trail.id not in audited for event in trail.events]
            assert any(one.get("code") == code or one.get("outcome") == "held" for one in new)
    assert (all_files(project), target.received) == (before, [])


def test_every_flow_goes_through_the_pipeline(tmp_path, flows):
    from prefect import Flow

    from surveyor.flows import assessing, exploratory, healing, hunting

    project = governed_project(tmp_path, {})
    modules = (flows, assessing, exploratory, healing, hunting)
    found = {one for module in modules for one in vars(module).values() if type(one) is Flow}
    assert len(found) == 8
    for flow in found:
        required = dict.fromkeys(flow.parameters.required, "review")
        assert code_of(lambda: flow.fn(project=str(project.root), **required)) == "not_permitted"  # noqa: B023


def test_the_flow_of_deployments_fails_without_the_right_and_for_another_project(tmp_path, flows):
    from surveyor.flows import check

    governed_project(tmp_path, {})
    with chdir(tmp_path):
        states = [check(project=name, return_state=True) for name in ("", "other")]
    assert [state.message.partition(":")[0] for state in states if state.is_failed()] == [
        "not_permitted",
        "wrong_project",
    ]


def test_a_deployed_run_has_the_role_of_deployments_and_not_that_of_the_worker_s_account(tmp_path, flows):
    from prefect import get_client
    from prefect.flow_engine import run_flow

    governed_project(tmp_path, {"may": ALL})
    with get_client(sync_client=True) as client:
        run = client.create_flow_run_from_deployment(client.create_deployment(client.create_flow(flows.verify), "d"))
    with refused("not_permitted") as caught:
        run_flow(flows.verify, run, {"project": str(tmp_path)})
    assert "(deployment) no role" in caught.value.message


def test_commands_that_are_listed_as_read_only_change_nothing(tmp_path):
    project = governed_project(tmp_path, {})
    before = all_files(project)
    lines = "status|next|journal|policy|requests|audit --check|findings|questions|explain R-1|trace|usecases|receipts"
    with chdir(tmp_path):
        for line in [*lines.split("|"), "charter list", "review requirements.md", "ingest requirements.md", "skill"]:
            assert invoke(line.split()).status == 0
    assert (all_files(project), trails(project)) == (before, [])


def test_doctor_does_not_open_the_application_for_a_role_that_may_not(tmp_path):
    with serve(lambda request: (200, "")) as target:
        done = governed_project(tmp_path, {}, target.url).surveyor("doctor", "--json")
    checks = {check["name"]: check["detail"] for check in done.json["checks"]}
    assert (checks["target"][:10], target.received, "receipts" in checks) == ("Not tried.", [], True)


def resume(prefect, run, **form):
    prefect.post(f"/flow_runs/{run}/resume", json={"run_input": form}).raise_for_status()


@contextmanager
def paused(project, flows, api_url):
    """Yields the running flow's future, and a function that fills in the UI's form."""
    with ThreadPoolExecutor(1) as pool, httpx.Client(base_url=api_url, trust_env=False) as prefect:
        future = pool.submit(copy_context().run, flows.one_stage, "review", str(project.root))
        while not future.done():
            found = prefect.post("/flow_runs/filter", json={"flow_runs": {"state": {"type": {"any_": ["PAUSED"]}}}})
            for run in found.json():
                key = run["state"]["state_details"]["run_input_keyset"]["description"]
                if (told := prefect.get(f"/flow_runs/{run['id']}/input/{key}")).is_success:
                    assert "Levels:  safe-write" in told.text
                    yield future, partial(resume, prefect, run["id"])
                    return
            time.sleep(0.1)
        future.result()


def test_a_held_flow_pauses_for_the_prefect_ui_or_the_command_line(tmp_path, flows, team_server):
    project = governed_project(tmp_path, {"asks": ALL}, prefect_ui="lead", approval_minutes=1)
    url = team_server["PREFECT_API_URL"]
    with paused(project, flows, url) as (future, answer), refused("request_rejected"):
        answer(name="Lea")
        future.result()
    assert not (project.workspace.root / "review.json").exists()
    with paused(project, flows, url) as (future, answer):
        answer(approve=True, name="Lea")
        assert future.result().requirements[0].id == "R-1"
    assert (trails(project)[-1].told("approval")["by"], last_ending(project)["outcome"]) == ("Lea (prefect-ui)", "done")
    with paused(project, flows, url) as (future, _):
        decide(project.workspace, LEAD, Requests(project.workspace).all()[-1].id, approve=True)
        assert future.result().requirements
