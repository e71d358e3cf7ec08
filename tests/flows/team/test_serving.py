import json
import os
import signal
import subprocess

import pytest
from governing import governed_project, refused, set_policy
from rig import SURVEYOR
from services import free_ports, kill, narrowed, prefect_client, started, until

from surveyor.core.workspace import Workspace
from surveyor.flows.embedding import LocalServer


def test_what_needs_a_server_or_a_right_says_so(tmp_path, monkeypatch):
    monkeypatch.delenv("PREFECT_API_URL", raising=False)
    project = governed_project(tmp_path)
    for command, code in (("deploy", "server_missing"), ("watch", "server_missing"), ("store push", "store_missing")):
        with refused(code):
            project.ask(*command.split())
    with refused("bad_usage"):
        project.ask("serve", "--schedule", "often")
    project.configure(team={"repository": "https://example.test/shop.git", "schedule": "0 3 * * *"})
    project.ask("deploy", "--dry-run")
    project.edit("prefect.yaml", "cron: 0 3", "cron: 0 4")
    assert "has been edited" in project.ask("deploy", "--dry-run").lines[0]
    assert all(words in (tmp_path / "prefect.yaml").read_text() for words in ("cron: 0 4", "git_clone", "CI: "))
    set_policy(project, {"may": ["safe-write", "code-write", "execute-tests"]})
    for command in ("deploy", "serve"):
        with refused("not_permitted"):
            project.ask(command)


@pytest.mark.sweep
def test_one_command_serves_a_schedule_and_answers_a_change(project, tmp_path):
    narrowed(project, "B-1").configure(team={"name": "board", "stages": "run", "watch": {"seconds": 15}})
    (port,) = free_ports(1)
    command = [SURVEYOR, "serve", "--port", str(port), "--schedule", "45", "--json"]

    def completed(is_meant):
        query = {
            "flows": {"name": {"any_": ["surveyor-check"]}},
            "flow_runs": {"state": {"type": {"any_": ["COMPLETED"]}}},
        }
        with prefect_client(f"http://127.0.0.1:{port}") as api:
            return list(filter(is_meant, api.post("/flow_runs/filter", json=query).json()))

    with started(command, tmp_path / "log", cwd=project.root) as process:
        until(lambda: completed(lambda run: run["auto_scheduled"]), "a scheduled run")
        project.edit("requirements.md", "## Access", "## Getting in")
        until(
            lambda: completed(lambda run: run["parameters"].get("cause") == "requirements changed"), "a triggered run"
        )
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0
    assert len(project.workspace.run_ids()) >= 2


@pytest.mark.sweep
def test_a_server_that_goes_away_takes_no_result_with_it(project, board, tmp_path):
    narrowed(project, "B-5")
    (server := LocalServer(Workspace(tmp_path))).wait_until_ready()
    environment = os.environ | {"PREFECT_API_URL": f"{server.url}/api", "PREFECT_HOME": str(tmp_path / "client")}
    environment |= {"PREFECT_CLIENT_MAX_RETRIES": "0"}
    with subprocess.Popen(
        [SURVEYOR, "run", "--json"], cwd=project.root, env=environment, stdout=subprocess.PIPE
    ) as run:
        until(lambda: ("POST", "/projects/new") in board.received, "the test")
        kill(server._process)
        assert json.loads(run.communicate(timeout=600)[0])["error"]["code"] == "prefect_unreachable"
    assert project.ask("gate").status == 0
