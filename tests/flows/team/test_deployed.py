"""A real Prefect server, SeaweedFS, two workers and a bubblewrap sandbox, on the demo's application."""

import json
import os
import re
import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from contextvars import copy_context
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import httpx
import psutil
import pytest
from rig import PASSWORD, Project
from services import AWS, TOOLS, commit_all, kill, narrowed, prefect_client, seaweed, until, worker

from surveyor.core.config import load_config
from surveyor.core.workspace import Workspace
from surveyor.flows.embedding import LocalServer
from surveyor.sensors.support.secrecy import spellings
from surveyor.sensors.support.steps import Job

IDS = ("B-1", "B-3", "B-5", "B-6")
FOREIGN = """\
import time
from support.writes import Intent

def test_it(scene):
    olivia = scene.actor("olivia")
    olivia.open("projects/1")
    with scene.writes.acting(Intent(page=olivia.page.url, mutating=True, foreign=True)):
        olivia.page.get_by_label("Title").fill("Only once")
        olivia.page.get_by_role("button", name="Add task").click()
    time.sleep(600)
"""


class Hook(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.told.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(204)
        self.end_headers()


@pytest.fixture(scope="module")
def team(verified, running_board, tmp_path_factory):
    from prefect import settings
    from prefect.blocks.notifications import CustomWebhookNotificationBlock

    from surveyor.blocks import Credentials, Target

    folder = tmp_path_factory.mktemp("deployed")
    with ExitStack() as stack:
        stack.callback((server := LocalServer(Workspace(folder), ui=True, schedules=True)).stop)
        store = stack.enter_context(seaweed(tmp_path_factory.mktemp("store")))
        hook = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Hook))
        hook.told = []
        threading.Thread(target=hook.serve_forever, daemon=True).start()
        stack.callback(hook.shutdown)
        server.wait_until_ready()
        environment = AWS | {"PREFECT_API_URL": f"{server.url}/api", "PREFECT_HOME": str(folder / "client")}
        environment |= {"XDG_STATE_HOME": str(folder / "state"), "PATH": f"{os.environ['PATH']}:{TOOLS}"}
        for name, value in environment.items():
            stack.enter_context(pytest.MonkeyPatch.context()).setenv(name, value)
        stack.enter_context(settings.temporary_settings({settings.PREFECT_API_URL: environment["PREFECT_API_URL"]}))
        told = {"subject": "{{subject}}", "body": "{{body}}"}
        CustomWebhookNotificationBlock(name="qa", url=f"http://127.0.0.1:{hook.server_port}/", json_data=told).save(
            "qa"
        )
        Target(credentials=Credentials(variables={"TEST_PASSWORD": PASSWORD, "PATH": "/nowhere"})).save("board")
        project = narrowed(verified.copy(folder), *IDS)
        keys = {"name": "board", "stages": "run", "target": "board", "notify": "custom-webhook/qa", "lost_seconds": 15}
        keys |= {"store": {"url": "s3://evidence/team", "endpoint": store}, "watch": {"seconds": 86_400}}
        project.configure(team=keys | {"schedule": 86_400})
        (project.root / "e2e/test_foreign.py").write_text(FOREIGN)
        (project.root / ".gitignore").write_text("__pycache__/\n")
        commit_all(project.root)
        assert project.ask("deploy").fields["deployments"] == ["board", "board-watch", "board-share"]
        api = stack.enter_context(prefect_client(server.url))
        yield SimpleNamespace(project=project, api=api, hook=hook, server=server, folder=folder)


def runs_of(team, deployment, *states):
    query = {"deployments": {"name": {"any_": [deployment]}}, "sort": "EXPECTED_START_TIME_ASC"}
    query |= {"flow_runs": {"state": {"type": {"any_": states}}}} if states else {}
    return team.api.post("/flow_runs/filter", json=query).json()


def finished(team, run):
    def look():
        found = team.api.get(f"/flow_runs/{run['id']}").json()
        return found["state_type"] in ("COMPLETED", "FAILED", "CRASHED", "CANCELLED") and found

    return until(look, "the end of the flow run")


def verdicts_of(run):
    return {one.id: one.determination for one in run.requirements}


def single_run(verified):
    return {name: found for name, found in verified.first.verdicts.items() if name in IDS}


def test_the_form_has_typed_fields_and_a_target_has_its_limit(team):
    deployment = team.api.get("/deployments/name/surveyor-check/board").json()
    fields = deployment["parameter_openapi_schema"]
    assert fields["properties"]["stages"]["enum"] == ["verify", "run"]
    assert fields["properties"]["shares"]["maximum"] == 64
    assert all(field["description"] for field in fields["properties"].values())
    assert fields["definitions"]["Target"]["block_type_slug"] == "surveyor-target"
    assert deployment["global_concurrency_limit"]["limit"] == 1
    assert str(team.project.root) not in (team.project.root / "prefect.yaml").read_text()


def bring_forward(team):
    """The day's one scheduled run, to a moment from now."""
    deployment = team.api.get("/deployments/name/surveyor-check/board").json()
    (daily,) = deployment["schedules"]
    soon = daily["schedule"] | {"anchor_date": (datetime.now(UTC) + timedelta(seconds=20)).isoformat()}
    team.api.patch(
        f"/deployments/{deployment['id']}/schedules/{daily['id']}", json={"schedule": soon}
    ).raise_for_status()
    team.api.post(f"/deployments/{deployment['id']}/schedule").raise_for_status()


def test_a_worker_in_a_sandbox_takes_a_scheduled_run_which_the_outer_ui_shows(team, verified, browser):
    project = team.project
    project.ask("sandbox", "init")
    project.edit("sandboxes/default.yaml", '"TEST_PASSWORD", ', "")  # The block has it.
    project.edit("sandboxes/default.yaml", "allow: [", f'allow: ["http://127.0.0.1:{team.hook.server_port}", ')
    bring_forward(team)
    try:
        assert project.ask("sandbox", "launch", "--go").fields["launched"]
        run, *_ = until(lambda: runs_of(team, "board", "RUNNING"), "a scheduled run")
        assert not project.ask("sandbox", "launch", "--go").fields["launched"]
        run = finished(team, run)
    finally:
        stopped = project.ask("sandbox", "stop", "--remove")
    assert (run["auto_scheduled"], run["state_name"]) == (True, "GateShut"), run["state"]["message"]
    assert verdicts_of(project.workspace.named_run(*stopped.fields["runs"])) == single_run(verified)

    ((subject, body),) = [one.values() for one in team.hook.told]
    assert "board" in subject and "B-3" in body
    link = next(line for line in body.splitlines() if "X-Amz-Expires=86400" in line)
    assert "B-3" in (report := httpx.get(link, trust_env=False)).text and "html" in report.headers["content-type"]
    assert httpx.get(link.partition("?")[0], trust_env=False).status_code == 403

    page = browser.new_page(viewport={"width": 1300, "height": 1100})
    for tab, expected in (
        ("Task Runs", ["review", "run", "report"]),
        ("Artifacts", ["surveyor-run", "surveyor-report-link"]),
    ):
        page.goto(f"{team.server.url}/runs/flow-run/{run['id']}")
        page.get_by_role("tab", name=tab).or_(page.get_by_text(tab, exact=True)).first.click(timeout=120_000)
        for name in expected:
            page.get_by_text(re.compile(f"^{name}(-[0-9a-f]+)?$")).locator("visible=true").first.wait_for(
                timeout=60_000
            )
        if folder := os.environ.get("SURVEYOR_SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{tab}.png")


@pytest.fixture(scope="module")
def workers(team):
    """Each with a checkout of its own, and no password."""
    with ExitStack() as stack:

        def start(name, limit):
            checkout = Project(shutil.copytree(team.project.root, team.folder / name))
            return checkout, stack.enter_context(worker(checkout, name, {"TEST_PASSWORD": ""}, limit))

        yield start


def test_a_change_starts_one_run_which_is_split_and_outlasts_a_worker(team, workers, verified):
    project = team.project
    project.configure(team=json.loads((project.root / "surveyor.yaml").read_text())["team"] | {"shares": 2})
    first, _ = workers("first", 1)
    assert project.ask("watch").fields["changed"] == []
    commit_all(project.root)
    seen = team.api.get("/variables/name/surveyor_watch_board").json()
    assert project.ask("watch").fields["changed"] == ["git"]
    assert project.ask("watch").fields["changed"] == []
    for behind in (first, first):  # A checkout that lags has nothing to tell.
        assert behind.ask("watch").fields["changed"] == []
    # As if that watcher had died before it noted the change.
    team.api.patch("/variables/name/surveyor_watch_board", json={"value": seen["value"]}).raise_for_status()
    assert project.ask("watch").fields["changed"] == ["git"]

    (run,) = until(lambda: runs_of(team, "board", "RUNNING"), "the trigger")
    others = [workers(name, 1)[1] for name in ("second", "third")]

    def is_testing(process):
        with suppress(psutil.Error):
            return any("chrom" in one.name() for one in psutil.Process(process.pid).children(recursive=True))

    kill(until(lambda: next(filter(is_testing, others), None), "a worker with a share"))
    run = finished(team, run)
    assert (run["parameters"]["cause"], run["state_name"]) == ("git changed", "GateShut"), run["state"]["message"]
    assert [one["id"] for one in runs_of(team, "board") if one["parameters"].get("cause")] == [run["id"]]
    assert len(runs_of(team, "board-share", "CRASHED")) == 1

    (name,) = project.ask("store", "pull").fields["runs"]
    merged = project.workspace.named_run(name)
    assert verdicts_of(merged) == single_run(verified) and merged == first.workspace.latest_run()
    assert len(merged.evidence) > 20 and project.ask("evidence", "--check").status == 0


def test_a_write_that_a_lost_worker_had_begun_is_in_doubt_and_never_sent_again(team, board):
    from surveyor.core.naming import slug_of
    from surveyor.flows.team.project import store_of
    from surveyor.flows.team.splitting import Split

    project, test = team.project, "e2e/test_foreign.py::test_it"
    config = load_config(project.root)
    config.receipts.ephemeral = True

    def run():
        return list(Split(2, "pool", "board")(project.root, config, {test: [Job(), Job()]}, on_trouble=True))

    def sent():
        return board.received.count(("POST", "/projects/1/tasks"))

    with ThreadPoolExecutor() as pool:
        outcomes = pool.submit(copy_context().run, run)
        until(lambda: sent() or outcomes.done(), "the write")
        (share,) = runs_of(team, "board-share", "RUNNING")
        kill(psutil.Process(int(share["infrastructure_pid"].rpartition(":")[2])))
        assert [one.status for one in outcomes.result()] == ["in_doubt"]
    assert board.projects[1].tasks.popitem()[1].title == "Only once"  # Other tests share the board.
    assert "/projects/1/tasks" in project.ask("receipts").lines[0]
    assert sent() == 1 and store_of(config).shelf.names(f"doubts/{slug_of(board.url)}")


def test_no_secret_is_in_prefect_s_database_or_shown_by_its_api(team):
    with closing(sqlite3.connect(team.server.home / "prefect.db")) as database:
        stored = "\n".join(database.iterdump())
    assert "git changed" in stored
    stored += team.api.post("/block_documents/filter", json={"include_secrets": False}).text
    assert not [
        one for secret in (PASSWORD, AWS["AWS_SECRET_ACCESS_KEY"]) for one in spellings(secret) if one in stored
    ]
